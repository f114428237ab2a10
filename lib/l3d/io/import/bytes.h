#pragma once

#include <l3d/error.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string_view>
#include <utility>

namespace l3d::io {

static_assert(std::endian::native == std::endian::little);

enum class number_type { int8, uint8, int16, uint16, int32, uint32, int64, float32, float64 };

/// Calls `action` with a zero of that type.
template <class Action>
auto with_type(number_type type, Action action) {
  // clang-format off
  switch (type) {
    case number_type::int8: return action(std::int8_t{});
    case number_type::uint8: return action(std::uint8_t{});
    case number_type::int16: return action(std::int16_t{});
    case number_type::uint16: return action(std::uint16_t{});
    case number_type::int32: return action(std::int32_t{});
    case number_type::uint32: return action(std::uint32_t{});
    case number_type::int64: return action(std::int64_t{});
    case number_type::float32: return action(float{});
    default: return action(double{});
  }
  // clang-format on
}

inline std::size_t size_of(number_type type) {
  return with_type(type, [](auto zero) { return sizeof zero; });
}

/// Takes values from the front of binary data. Throws at its end.
struct byte_reader {
  std::string_view rest;
  bool is_big_endian = false;

  std::string_view take(std::uint64_t size) {
    if (size > rest.size()) throw error{"the file is cut off"};
    return std::exchange(rest, rest.substr(size)).substr(0, size);
  }

  template <class Number>
  Number take() {
    std::array<char, sizeof(Number)> bytes{};
    take(bytes.size()).copy(bytes.data(), bytes.size());
    if (is_big_endian) std::ranges::reverse(bytes);
    return std::bit_cast<Number>(bytes);
  }

  double take_number(number_type type) {
    return with_type(type, [this]<class Number>(Number) { return static_cast<double>(take<Number>()); });
  }
};

}  // namespace l3d::io
