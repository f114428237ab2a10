#include <l3d/error.h>
#include <l3d/files.h>
#include <l3d/image/image_file.h>
#include <png.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include <climits>
#include <memory>
#include <vector>

namespace l3d {
namespace {

std::vector<color> colors_of(const image& picture) {
  const image expanded = picture.to_true_color();
  std::vector<color> colors;
  colors.reserve(static_cast<std::size_t>(picture.width()) * picture.height());
  for (int y = 0; y < picture.height(); ++y) {
    for (const std::uint32_t packed : expanded.true_pixels().row(y)) colors.push_back(color::unpack(packed));
  }
  return colors;
}

std::string encode_png(const image& picture) {
  png_image header{.version = PNG_IMAGE_VERSION,
                   .width = static_cast<png_uint_32>(picture.width()),
                   .height = static_cast<png_uint_32>(picture.height()),
                   .format = PNG_FORMAT_RGBA,
                   .flags = PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&header, bytes.data(), &size, 0, colors_of(picture).data(), 0, nullptr) == 0) {
    throw error{std::string{"cannot encode a PNG: "} + header.message};
  }
  bytes.resize(size);
  return bytes;
}

std::string encode_jpeg(const image& picture) {
  constexpr int quality = 92;
  const auto append = [](void* out, void* data, int size) {
    static_cast<std::string*>(out)->append(static_cast<const char*>(data), size);
  };
  std::string bytes;
  stbi_write_jpg_to_func(append, &bytes, picture.width(), picture.height(), 4, colors_of(picture).data(), quality);
  return bytes;
}

}  // namespace

image load_image(const std::filesystem::path& file) {
  const std::string bytes = read_file(file);
  return decode_image(std::as_bytes(std::span{bytes}), file.string());
}

image decode_image(std::span<const std::byte> bytes, const std::string& name) {
  if (bytes.size() > INT_MAX) throw error{name + ": an image file may hold at most 2 GiB"};
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const int size = static_cast<int>(bytes.size());
  const auto unreadable = [&] { return error{name + ": not a readable image (" + stbi_failure_reason() + ")"}; };

  int width = 0, height = 0, channels = 0;
  if (stbi_info_from_memory(data, size, &width, &height, &channels) == 0) throw unreadable();
  if (width > image::max_side || height > image::max_side) {
    throw error{name + ": an image may be at most " + std::to_string(image::max_side) + " pixels a side"};
  }
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> rgba{
      stbi_load_from_memory(data, size, &width, &height, &channels, 4), stbi_image_free};
  if (!rgba) throw unreadable();

  image picture{width, height};
  const stbi_uc* next = rgba.get();
  for (int y = 0; y < height; ++y) {
    for (std::uint32_t& packed : picture.true_pixels().row(y)) {
      packed = color{next[0], next[1], next[2], next[3]}.packed();
      next += 4;
    }
  }
  return picture;
}

void save_image(const image& picture, const std::filesystem::path& file) {
  const std::string ending = lower_case_extension(file);
  if (ending != ".png" && ending != ".jpg" && ending != ".jpeg") {
    throw error{file.string() + ": a picture's name must end in .png, .jpg or .jpeg"};
  }
  write_file(file, ending == ".png" ? encode_png(picture) : encode_jpeg(picture));
}

}  // namespace l3d
