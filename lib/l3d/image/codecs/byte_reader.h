#pragma once

#include <l3d/error.h>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace l3d::codecs {

inline constexpr const char* cut_off = "the file is cut off";

/// Takes bytes from the front of a file, and throws rather than go past its end.
class byte_reader {
 public:
  explicit byte_reader(std::string_view bytes, std::endian order = std::endian::little) : rest_{bytes}, order_{order} {}

  std::string_view rest() const { return rest_; }

  void require(std::size_t count) const {
    if (count > rest_.size()) throw error{cut_off};
  }

  std::string_view take(std::size_t count) {
    require(count);
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  /// An unsigned number of one to four bytes.
  std::uint32_t number(int size) {
    std::uint32_t value = 0;
    int shift = 0;
    for (const unsigned char byte : take(size)) {
      value = order_ == std::endian::big ? value << 8 | byte : value | std::uint32_t{byte} << shift;
      shift += 8;
    }
    return value;
  }

 private:
  std::string_view rest_;
  std::endian order_;
};

/// The `place`th number of `bits` bits, counted from the high end of each byte.
inline unsigned packed_number(std::string_view bytes, int place, int bits) {
  const int offset = place * bits;
  return static_cast<unsigned char>(bytes[offset / 8]) >> (8 - bits - offset % 8) & ((1U << bits) - 1);
}

}  // namespace l3d::codecs
