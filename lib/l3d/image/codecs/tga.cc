// After Truevision's TGA File Format Specification, version 2.0.

#include <algorithm>
#include <array>
#include <vector>

#include "l3d/image/codecs/byte_reader.h"
#include "l3d/image/codecs/decoder.h"

namespace l3d::codecs {
namespace {

struct tga_header {
  static constexpr std::size_t size = 18;
  static constexpr std::uint32_t indexed = 1, true_color = 2, gray = 3, in_runs = 8;              // In `type`.
  static constexpr std::uint32_t alpha_bits = 0xf, starts_at_right = 0x10, starts_at_top = 0x20;  // In `descriptor`.

  std::uint32_t label_size, has_palette, type;
  std::uint32_t first_entry, entries, entry_bits;
  std::uint32_t place_on_screen, width, height, bits, descriptor;

  static tga_header read(byte_reader in) {
    return {in.number(1), in.number(1), in.number(1), in.number(2), in.number(2), in.number(1),
            in.number(4), in.number(2), in.number(2), in.number(1), in.number(1)};
  }

  std::uint32_t kind() const { return type & ~in_runs; }

  bool is_plausible() const {
    const auto suits_a_color = [](std::uint32_t count) {
      return std::ranges::contains(std::array{15U, 16U, 24U, 32U}, count);
    };
    if (has_palette > 1 || width == 0 || height == 0) return false;
    if (kind() == true_color) return suits_a_color(bits);
    if (bits != 8 && bits != 16) return false;
    return kind() == gray || (kind() == indexed && has_palette == 1 && suits_a_color(entry_bits));
  }
};

/// The spare bit of 16 is no alpha: programs disagree on which of its values is opaque.
std::uint32_t read_tga_color(byte_reader& input, std::uint32_t bits) {
  if (bits == 32) return input.number(4);
  if (bits == 24) return input.number(3) | black.packed();
  const std::uint32_t value = input.number(2);
  const auto five_bits = [value](int shift) { return to_eight_bits(value >> shift & 31, 31); };
  return color{five_bits(10), five_bits(5), five_bits(0)}.packed();
}

class tga_decoder final : public decoder {
 public:
  tga_decoder(const tga_header& header, std::string_view body) : header_{header}, input_{body} {}

  rectangle bounds() const override {
    return {0, 0, static_cast<int>(header_.width), static_cast<int>(header_.height)};
  }

  image decode() override {
    input_.take(header_.label_size);
    if (header_.has_palette == 1) read_palette();
    const bool has_runs = (header_.type & tga_header::in_runs) != 0;
    const std::size_t pixels = std::size_t{header_.width} * header_.height;
    input_.require(pixels / (has_runs ? longest_run : 1) * (header_.bits / 8));

    image picture{bounds().width, bounds().height};
    for (int y = 0; y < picture.height(); ++y) {
      const bool is_top_down = (header_.descriptor & tga_header::starts_at_top) != 0;
      const std::span<std::uint32_t> row = picture.true_pixels().row(is_top_down ? y : picture.height() - 1 - y);
      if (has_runs) {
        read_runs(row);
      } else {
        read_pixels(row);
      }
      if ((header_.descriptor & tga_header::starts_at_right) != 0) std::ranges::reverse(row);
    }
    if ((header_.descriptor & tga_header::alpha_bits) == 0) make_opaque_if_all_clear(picture);
    return picture;
  }

 private:
  static constexpr std::uint32_t longest_run = 128;

  void read_palette() {
    byte_reader entries{input_.take(std::size_t{header_.entries} * ((header_.entry_bits + 7) / 8))};
    if (header_.kind() != tga_header::indexed) return;
    while (!entries.rest().empty()) palette_.push_back(read_tga_color(entries, header_.entry_bits));
  }

  void read_pixels(std::span<std::uint32_t> pixels) {
    const std::uint32_t bits = header_.bits;
    byte_reader stored{input_.take(pixels.size() * ((bits + 7) / 8))};
    if (header_.kind() == tga_header::true_color) {
      for (std::uint32_t& packed : pixels) packed = read_tga_color(stored, bits);
    } else if (header_.kind() == tga_header::gray) {
      for (std::uint32_t& packed : pixels) {
        const int level = static_cast<int>(stored.number(1));
        packed = color{level, level, level, bits == 16 ? static_cast<int>(stored.number(1)) : 255}.packed();
      }
    } else {
      for (std::uint32_t& packed : pixels) {
        const std::uint32_t index = stored.number(static_cast<int>(bits / 8)) - header_.first_entry;
        if (index >= palette_.size()) throw error{"a pixel is not in the palette"};
        packed = palette_[index];
      }
    }
  }

  /// A packet is one pixel repeated or several different ones. It may go on into the next row.
  void read_runs(std::span<std::uint32_t> row) {
    while (!row.empty()) {
      if (left_in_packet_ == 0) {
        const std::uint32_t code = input_.number(1);
        left_in_packet_ = code % longest_run + 1;
        is_repeating_ = code >= longest_run;
        if (is_repeating_) read_pixels({&repeated_, 1});
      }
      const std::span<std::uint32_t> part = row.first(std::min(left_in_packet_, row.size()));
      if (is_repeating_) {
        std::ranges::fill(part, repeated_);
      } else {
        read_pixels(part);
      }
      left_in_packet_ -= part.size();
      row = row.subspan(part.size());
    }
  }

  tga_header header_;
  byte_reader input_;
  std::vector<std::uint32_t> palette_;
  std::size_t left_in_packet_ = 0;
  bool is_repeating_ = false;
  std::uint32_t repeated_ = 0;
};

}  // namespace

std::unique_ptr<decoder> open_tga(std::string_view bytes) {
  if (bytes.size() < tga_header::size) return nullptr;
  const tga_header header = tga_header::read(byte_reader{bytes});
  return header.is_plausible() ? std::make_unique<tga_decoder>(header, bytes.substr(tga_header::size)) : nullptr;
}

}  // namespace l3d::codecs
