// After Netpbm's pbm(5), pgm(5) and ppm(5). P1, P2 and P3 are bits, greys and colours as text; P4, P5 and P6 as bytes.

#include <algorithm>
#include <charconv>
#include <vector>

#include "l3d/image/codecs/byte_reader.h"
#include "l3d/image/codecs/decoder.h"

namespace l3d::codecs {
namespace {

bool is_pnm_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

class pnm_decoder final : public decoder {
 public:
  explicit pnm_decoder(std::string_view bytes) : input_{bytes, std::endian::big} {
    const char kind = input_.take(2)[1];
    is_text_ = kind <= '3';
    has_bits_ = kind == '1' || kind == '4';
    channels_ = kind == '3' || kind == '6' ? 3 : 1;
    width_ = next_number();
    height_ = next_number();
    const int full = has_bits_ ? 1 : next_number();
    if (full < 1 || full > UINT16_MAX) throw error{"its largest value must be from 1 to 65535"};
    for (int level = 0; level <= full; ++level) levels_.push_back(to_eight_bits(level, full));
    if (has_bits_) std::ranges::reverse(levels_);  // 1 is ink.
    skip_comment();
    input_.take(1);  // One space ends the header.
  }

  rectangle bounds() const override { return {0, 0, width_, height_}; }

  image decode() override {
    input_.require(static_cast<std::size_t>(width_) * height_ * channels_ / (has_bits_ ? 8 : 1));
    image picture{width_, height_};
    for (int y = 0; y < height_; ++y) {
      const std::span<std::uint32_t> row = picture.true_pixels().row(y);
      if (is_text_) {
        fill(row, [this] { return has_bits_ ? next_digit() : next_number(); });
      } else if (has_bits_) {
        const std::string_view bytes = input_.take((width_ + 7) / 8);
        fill(row, [bytes, x = 0] mutable { return packed_number(bytes, x++, 1); });
      } else if (levels_.size() > 256) {
        fill(row, [this] { return input_.number(2); });
      } else {
        const std::string_view bytes = input_.take(row.size() * channels_);
        fill(row, [next = bytes.begin()] mutable { return static_cast<unsigned char>(*next++); });
      }
    }
    return picture;
  }

 private:
  template <class Source>
  void fill(std::span<std::uint32_t> row, Source next_value) const {
    const auto next_level = [&] {
      const auto value = static_cast<std::size_t>(next_value());
      if (value >= levels_.size()) throw error{"a pixel exceeds the largest value that the header allows"};
      return levels_[value];
    };
    for (std::uint32_t& packed : row) {
      const int first = next_level();
      packed = (channels_ == 3 ? color{first, next_level(), next_level()} : color{first, first, first}).packed();
    }
  }

  void skip_comment() {
    if (input_.rest().starts_with('#')) input_.take(input_.rest().find_first_of("\r\n"));
  }

  void skip_to_value() {
    while (true) {
      skip_comment();
      input_.require(1);
      if (!is_pnm_space(input_.rest().front())) return;
      input_.take(1);
    }
  }

  /// Bits need no space between them.
  int next_digit() {
    skip_to_value();
    return input_.take(1)[0] - '0';
  }

  int next_number() {
    skip_to_value();
    const std::string_view text = input_.rest();
    int number = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (failure != std::errc{}) throw error{"a number is missing or too large"};
    input_.take(end - text.data());
    return number;
  }

  byte_reader input_;
  bool is_text_ = false, has_bits_ = false;
  int width_ = 0, height_ = 0, channels_ = 0;
  std::vector<std::uint8_t> levels_;
};

}  // namespace

std::unique_ptr<decoder> open_pnm(std::string_view bytes) {
  const bool is_pnm = bytes.size() > 2 && bytes[0] == 'P' && bytes[1] >= '1' && bytes[1] <= '6';
  return is_pnm ? std::make_unique<pnm_decoder>(bytes) : nullptr;
}

}  // namespace l3d::codecs
