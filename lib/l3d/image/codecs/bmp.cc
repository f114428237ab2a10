// After Microsoft's BITMAPV5HEADER and "Bitmap Compression", and OS/2's BITMAPCOREHEADER.

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include "l3d/image/codecs/byte_reader.h"
#include "l3d/image/codecs/decoder.h"

namespace l3d::codecs {
namespace {

enum class bmp_packing : std::uint32_t {
  plain = 0,
  runs_of_8_bits = 1,
  runs_of_4_bits = 2,
  masks = 3,
  alpha_masks = 6
};

int masked_level(std::uint32_t value, std::uint32_t mask, int if_absent) {
  if (mask == 0) return if_absent;
  const int shift = std::countr_zero(mask);
  const std::uint32_t level = (value & mask) >> shift;
  return mask >> shift == 255 ? static_cast<int>(level) : to_eight_bits(level, mask >> shift);
}

class bmp_decoder final : public decoder {
 public:
  explicit bmp_decoder(std::string_view bytes) : bytes_{bytes} {
    constexpr std::uint32_t file_header = 14, core_header = 12, info_header = 40, header_with_alpha = 56;
    byte_reader header{bytes};
    header.take(10);  // The signature, the file's size and reserved fields.
    pixels_start_ = header.number(4);
    const std::uint32_t header_size = header.number(4);
    const bool is_core = header_size == core_header;
    if (!is_core && header_size < info_header) throw error{"its kind of BMP header is not supported"};
    width_ = static_cast<std::int32_t>(header.number(is_core ? 2 : 4));
    const auto height = static_cast<std::int32_t>(header.number(is_core ? 2 : 4));
    height_ = std::abs(std::max(height, -INT_MAX));
    starts_at_top_ = height < 0;
    header.take(2);  // One plane.
    bits_ = static_cast<int>(header.number(2));
    if (!is_core) packing_ = bmp_packing{header.number(4)};

    if (bits_ == 16) masks_ = {0x7c00, 0x3e0, 0x1f, 0};
    if (packing_ == bmp_packing::masks || packing_ == bmp_packing::alpha_masks) {
      header.take(20);  // The size of the pixels, their resolution and counts of colours.
      const bool has_alpha = packing_ == bmp_packing::alpha_masks || header_size >= header_with_alpha;
      masks_ = {header.number(4), header.number(4), header.number(4), has_alpha ? header.number(4) : 0};
    }
    const std::size_t palette_start = std::size_t{file_header} + header_size;
    if (pixels_start_ < palette_start) throw error{"its pixels start inside its header"};
    if (bits_ <= 8) read_palette(palette_start, is_core ? 3 : 4);
  }

  rectangle bounds() const override { return {0, 0, width_, height_}; }

  image decode() override {
    byte_reader input{bytes_};
    input.take(pixels_start_);
    using enum bmp_packing;
    if ((packing_ == runs_of_8_bits && bits_ == 8) || (packing_ == runs_of_4_bits && bits_ == 4))
      return read_runs(input);
    if (packing_ == plain && std::ranges::contains(std::array{1, 2, 4, 8, 16, 24, 32}, bits_)) return read_rows(input);
    if ((packing_ == masks || packing_ == alpha_masks) && (bits_ == 16 || bits_ == 32)) return read_rows(input);
    throw error{"a BMP of " + std::to_string(bits_) + " bits with compression " +
                std::to_string(std::to_underlying(packing_)) + " is not supported"};
  }

 private:
  void read_palette(std::size_t start, int entry_size) {
    byte_reader entries{byte_reader{bytes_}.take(pixels_start_).substr(start)};
    while (palette_.size() < 1U << bits_ && std::ssize(entries.rest()) >= entry_size) {
      palette_.push_back(entries.number(entry_size) | black.packed());
    }
  }

  std::uint32_t from_palette(unsigned index) const {
    if (index >= palette_.size()) throw error{"a pixel is not in the palette"};
    return palette_[index];
  }

  std::uint32_t from_masks(std::uint32_t value) const {
    const auto [r, g, b, a] = masks_;
    return color{masked_level(value, r, 0), masked_level(value, g, 0), masked_level(value, b, 0),
                 masked_level(value, a, 255)}
        .packed();
  }

  std::span<std::uint32_t> stored_row(image& picture, int place) const {
    return picture.true_pixels().row(starts_at_top_ ? place : height_ - 1 - place);
  }

  void convert_row(byte_reader stored, std::span<std::uint32_t> row) const {
    if (bits_ <= 8) {
      for (int x = 0; x < width_; ++x) row[x] = from_palette(packed_number(stored.rest(), x, bits_));
    } else if (bits_ == 24) {
      for (std::uint32_t& packed : row) packed = stored.number(3) | black.packed();
    } else if (bits_ == 32 && masks_ == native_masks) {
      for (std::uint32_t& packed : row) packed = stored.number(4);
    } else {
      for (std::uint32_t& packed : row) packed = from_masks(stored.number(bits_ / 8));
    }
  }

  image read_rows(byte_reader input) const {
    const std::size_t used = (width_ * bits_ + 7) / 8, padding = -used % 4;
    input.require((used + padding) * height_ - padding);
    image picture{width_, height_};
    for (int y = 0; y < height_; ++y) {
      if (y > 0) input.take(padding);
      convert_row(byte_reader{input.take(used)}, stored_row(picture, y));
    }
    if (packing_ == bmp_packing::plain) make_opaque_if_all_clear(picture);
    return picture;
  }

  /// Pixels that the runs skip are transparent. Those past the end of a row are padding.
  image read_runs(byte_reader input) const {
    constexpr int end_of_row = 0, end_of_picture = 1, skip = 2;
    image picture{width_, height_, transparent};
    std::int64_t x = 0;
    int y = 0;
    const auto put = [&](unsigned index) {
      if (x < width_) stored_row(picture, y)[x++] = from_palette(index);
    };
    while (y < height_) {
      const int count = static_cast<int>(input.number(1));
      const std::string_view second = input.take(1);
      const int code = static_cast<unsigned char>(second[0]);
      if (count > 0) {
        for (int i = 0; i < count; ++i) put(packed_number(second, i % (8 / bits_), bits_));
      } else if (code == end_of_picture) {
        break;
      } else if (code == end_of_row) {
        x = 0;
        ++y;
      } else if (code == skip) {
        x += input.number(1);
        y += static_cast<int>(input.number(1));
      } else {
        const std::size_t words = (code * bits_ + 15) / 16;
        const std::string_view indices = input.take(2 * words);
        for (int i = 0; i < code; ++i) put(packed_number(indices, i, bits_));
      }
    }
    return picture;
  }

  /// Of red, green, blue and alpha.
  static constexpr std::array<std::uint32_t, 4> native_masks{0xff0000, 0xff00, 0xff, 0xff000000};

  std::string_view bytes_;
  std::size_t pixels_start_ = 0;
  int width_ = 0, height_ = 0, bits_ = 0;
  bool starts_at_top_ = false;
  bmp_packing packing_ = bmp_packing::plain;
  std::array<std::uint32_t, 4> masks_ = native_masks;
  std::vector<std::uint32_t> palette_;
};

}  // namespace

std::unique_ptr<decoder> open_bmp(std::string_view bytes) {
  return bytes.starts_with("BM") ? std::make_unique<bmp_decoder>(bytes) : nullptr;
}

}  // namespace l3d::codecs
