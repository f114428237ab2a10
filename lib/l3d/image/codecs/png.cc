#include <png.h>
#include <zlib.h>

#include <new>
#include <vector>

#include "l3d/image/codecs/byte_reader.h"
#include "l3d/image/codecs/decoder.h"
#include "l3d/image/codecs/encoders.h"

namespace l3d::codecs {
namespace {

[[noreturn]] void throw_png_error(png_structp /*png*/, const char* cause) { throw error{cause}; }

/// libpng only warns of two kinds of damage that change pixels. Its other warnings are about what we do not use.
void judge_png_warning(png_structp /*png*/, const char* warning) {
  const std::string_view text = warning;
  if (text == "tRNS: CRC error" || text == "IDAT: incorrect data check") throw error{warning};
}

template <class Pixel>
std::vector<png_bytep> png_rows(pixel_view<Pixel> pixels) {
  std::vector<png_bytep> rows(pixels.height);
  for (int y = 0; y < pixels.height; ++y) {
    rows[y] = reinterpret_cast<png_bytep>(const_cast<std::remove_const_t<Pixel>*>(pixels.row(y).data()));
  }
  return rows;
}

class png_decoder final : public decoder {
 public:
  explicit png_decoder(std::string_view bytes) : input_{bytes} {}
  ~png_decoder() override { png_destroy_read_struct(&png_, &info_, nullptr); }

  void read_header() {
    if (info_ == nullptr) throw std::bad_alloc{};
    png_set_read_fn(png_, &input_, [](png_structp png, png_bytep data, std::size_t size) {
      static_cast<byte_reader*>(png_get_io_ptr(png))->take(size).copy(reinterpret_cast<char*>(data), size);
    });
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Texts and colour profiles would be unpacked for nothing.
    constexpr int all_optional_chunks = -1;
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, all_optional_chunks);
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_AS_DEFAULT, reinterpret_cast<png_const_bytep>("eXIf"), 1);
    png_read_info(png_, info_);
  }

  rectangle bounds() const override {
    return {0, 0, static_cast<int>(png_get_image_width(png_, info_)),
            static_cast<int>(png_get_image_height(png_, info_))};
  }

  image decode() override {
    png_set_expand(png_);
    png_set_scale_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_bgr(png_);
    png_set_add_alpha(png_, 0xff, PNG_FILLER_AFTER);
    image picture{bounds().width, bounds().height};
    png_read_image(png_, png_rows(picture.true_pixels()).data());
    png_read_end(png_, info_);
    return picture;
  }

  std::string_view exif() const override {
    png_uint_32 size = 0;
    png_bytep data = nullptr;
    png_get_eXIf_1(png_, info_, &size, &data);
    return {reinterpret_cast<const char*>(data), size};
  }

 private:
  byte_reader input_;
  png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, throw_png_error, judge_png_warning);
  png_infop info_ = png_create_info_struct(png_);
};

class png_encoder {
 public:
  png_encoder() = default;
  png_encoder(const png_encoder&) = delete;
  png_encoder& operator=(const png_encoder&) = delete;
  ~png_encoder() { png_destroy_write_struct(&png_, &info_); }

  /// `transforms` tell libpng how the pixels lie in memory.
  template <class Pixel>
  std::string encode(pixel_view<const Pixel> pixels, int bits, int color_type, int transforms) {
    if (info_ == nullptr) throw std::bad_alloc{};
    std::string bytes;
    std::vector<png_bytep> rows = png_rows(pixels);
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

  png_structp png_ = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, nullptr);
  png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

std::unique_ptr<decoder> open_png(std::string_view bytes) {
  if (!bytes.starts_with("\x89PNG")) return nullptr;
  auto opened = std::make_unique<png_decoder>(bytes);
  opened->read_header();
  return opened;
}

std::string encode_png(pixel_view<const std::uint32_t> pixels, png_channels channels) {
  if (channels == png_channels::rgba) return png_encoder{}.encode(pixels, 8, PNG_COLOR_TYPE_RGBA, PNG_TRANSFORM_BGR);
  return png_encoder{}.encode(pixels, 8, PNG_COLOR_TYPE_RGB, PNG_TRANSFORM_BGR | PNG_TRANSFORM_STRIP_FILLER_AFTER);
}

std::string encode_gray_png(pixel_view<const std::uint16_t> levels) {
  return png_encoder{}.encode(levels, 16, PNG_COLOR_TYPE_GRAY, PNG_TRANSFORM_SWAP_ENDIAN);
}

}  // namespace l3d::codecs
