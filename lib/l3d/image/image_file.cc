#include <l3d/error.h>
#include <l3d/files.h>
#include <l3d/image/image_file.h>
#include <png.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <zlib.h>

#include <algorithm>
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

class png_encoder {
 public:
  png_encoder()
      : png_{png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, nullptr)},
        info_{png_create_info_struct(png_)} {}
  png_encoder(const png_encoder&) = delete;
  png_encoder& operator=(const png_encoder&) = delete;
  ~png_encoder() { png_destroy_write_struct(&png_, &info_); }

  /// `transforms` tell libpng how the pixels lie in memory.
  template <class Pixel>
  std::string encode(pixel_view<const Pixel> pixels, int bits, int color_type, int transforms) {
    if (info_ == nullptr) throw std::bad_alloc{};
    std::vector<png_bytep> rows(pixels.height);
    for (int y = 0; y < pixels.height; ++y)
      rows[y] = reinterpret_cast<png_bytep>(const_cast<Pixel*>(pixels.row(y).data()));

    std::string bytes;
    png_set_write_fn(png_, &bytes, append, [](png_structp) {});
    png_set_IHDR(png_, info_, pixels.width, pixels.height, bits, color_type, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    // Rendered rows are much like the ones above them, and zlib is several times as quick when it only seeks runs.
    png_set_filter(png_, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_strategy(png_, Z_RLE);
    png_set_rows(png_, info_, rows.data());
    png_write_png(png_, info_, transforms, nullptr);
    return bytes;
  }

 private:
  static void fail(png_structp /*png*/, const char* cause) {
    throw error{std::string{"cannot encode a PNG: "} + cause};
  }
  static void append(png_structp png, png_bytep data, std::size_t size) {
    static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<const char*>(data), size);
  }

  png_structp png_;
  png_infop info_;
};

std::string encode_png(const image& picture) {
  if (picture.mode() == color_mode::indexed) return encode_png(picture.to_true_color());
  if (is_opaque(picture)) {
    return png_encoder{}.encode(picture.true_pixels(), 8, PNG_COLOR_TYPE_RGB,
                                PNG_TRANSFORM_BGR | PNG_TRANSFORM_STRIP_FILLER_AFTER);
  }
  return png_encoder{}.encode(picture.true_pixels(), 8, PNG_COLOR_TYPE_RGBA, PNG_TRANSFORM_BGR);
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

  const std::optional<rectangle> stated = encoded_bounds(bytes);
  if (!stated) throw unreadable();
  if (stated->width > image::max_side || stated->height > image::max_side) {
    throw error{name + ": an image may be at most " + std::to_string(image::max_side) + " pixels a side"};
  }
  int width = 0, height = 0, channels = 0;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> rgba{
      stbi_load_from_memory(data, size, &width, &height, &channels, 4), stbi_image_free};
  if (!rgba && stbi_failure_reason() == std::string_view{"outofmem"}) throw std::bad_alloc{};
  if (!rgba) throw unreadable();
  if (width == 0 || height == 0) throw error{name + ": the image has no pixels"};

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

std::optional<rectangle> encoded_bounds(std::span<const std::byte> bytes) {
  // stb will not tell the size of a PNG that is too large for it to decode.
  if (png_image header{.version = PNG_IMAGE_VERSION};
      !bytes.empty() && png_image_begin_read_from_memory(&header, bytes.data(), bytes.size()) != 0) {
    png_image_free(&header);
    return rectangle{0, 0, static_cast<int>(header.width), static_cast<int>(header.height)};
  }
  rectangle bounds;
  const int size = static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX));
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  if (stbi_info_from_memory(data, size, &bounds.width, &bounds.height, nullptr) == 0) return std::nullopt;
  bounds.height = std::abs(std::max(bounds.height, -INT_MAX));  // A BMP that is stored from the top down.
  return bounds;
}

void require_picture_name(const std::filesystem::path& file) {
  const std::string ending = lower_case_extension(file);
  if (ending == ".png" || ending == ".jpg" || ending == ".jpeg") return;
  throw error{file.string() + ": a picture's name must end in .png, .jpg or .jpeg"};
}

void save_image(const image& picture, const std::filesystem::path& file) {
  require_picture_name(file);
  write_file(file, lower_case_extension(file) == ".png" ? encode_png(picture) : encode_jpeg(picture));
}

void save_gray_image(pixel_view<const std::uint16_t> levels, const std::filesystem::path& file) {
  write_file(file, png_encoder{}.encode(levels, 16, PNG_COLOR_TYPE_GRAY, PNG_TRANSFORM_SWAP_ENDIAN));
}

bool is_opaque(const image& picture) {
  for (int y = 0; y < picture.height(); ++y) {
    if (std::ranges::min(picture.true_pixels().row(y)) < black.packed()) return false;
  }
  return true;
}

}  // namespace l3d
