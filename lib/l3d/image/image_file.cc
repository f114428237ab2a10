#include <l3d/error.h>
#include <l3d/files.h>
#include <l3d/image/image_file.h>

#include <algorithm>
#include <memory>

#include "l3d/image/codecs/decoder.h"
#include "l3d/image/codecs/encoders.h"
#include "l3d/image/codecs/orientation.h"

namespace l3d {
namespace {

std::unique_ptr<codecs::decoder> open_image(std::span<const std::byte> bytes) {
  using namespace codecs;
  for (const auto open : {open_png, open_jpeg, open_webp, open_gif, open_bmp, open_pnm, open_tga}) {
    if (auto opened = open({reinterpret_cast<const char*>(bytes.data()), bytes.size()})) return opened;
  }
  throw error{bytes.empty() ? "the file is empty" : "it is not PNG, JPEG, WebP, GIF, BMP, TGA or PNM"};
}

}  // namespace

image load_image(const std::filesystem::path& file) {
  const std::string bytes = read_file(file);
  return decode_image(std::as_bytes(std::span{bytes}), file.string(), exif_orientation::follow);
}

image decode_image(std::span<const std::byte> bytes, const std::string& name, exif_orientation orientation) try {
  const std::unique_ptr<codecs::decoder> file = open_image(bytes);
  const rectangle stated = file->bounds();
  if (stated.empty()) throw error{"it has no pixels"};
  if (std::max(stated.width, stated.height) > image::max_side) {
    throw error{"an image may be at most " + std::to_string(image::max_side) + " pixels a side"};
  }
  image picture = file->decode();
  if (orientation == exif_orientation::ignore) return picture;
  return codecs::upright(std::move(picture), file->exif());
} catch (const error& cause) {
  throw error{name + ": not a readable image (" + cause.what() + ")"};
}

std::optional<rectangle> encoded_bounds(std::span<const std::byte> bytes) try {
  const rectangle stated = open_image(bytes)->bounds();
  if (stated.empty()) return std::nullopt;
  return stated;
} catch (const error&) {
  return std::nullopt;
}

void require_picture_name(const std::filesystem::path& file) {
  const std::string ending = lower_case_extension(file);
  if (ending == ".png" || ending == ".jpg" || ending == ".jpeg") return;
  throw error{file.string() + ": a picture's name must end in .png, .jpg or .jpeg"};
}

void save_image(const image& picture, const std::filesystem::path& file) {
  require_picture_name(file);
  if (picture.mode() == color_mode::indexed) return save_image(picture.to_true_color(), file);
  if (lower_case_extension(file) != ".png") return write_file(file, codecs::encode_jpeg(picture.true_pixels()));
  const codecs::png_channels channels = is_opaque(picture) ? codecs::png_channels::rgb : codecs::png_channels::rgba;
  write_file(file, codecs::encode_png(picture.true_pixels(), channels));
}

void save_gray_image(pixel_view<const std::uint16_t> levels, const std::filesystem::path& file) {
  write_file(file, codecs::encode_gray_png(levels));
}

bool is_opaque(const image& picture) {
  for (int y = 0; y < picture.height(); ++y) {
    if (std::ranges::min(picture.true_pixels().row(y)) < black.packed()) return false;
  }
  return true;
}

}  // namespace l3d
