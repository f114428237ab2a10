#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace l3d {

/// Where a row of pixel values goes, and how each is laid out.
struct pixel_destination {
  void* first = nullptr;
  int bytes_per_pixel = 4;  ///< From 1 to 4.
  bool big_endian = false;
};

/// Writes `table[index]` for each index.
void look_up_pixels(std::span<const std::uint8_t> indices, const std::uint32_t* table, const pixel_destination& to);

/// Rounds red, green and blue into the bits of their masks, and writes that value, or `table[value]` if there is one.
void pack_pixels(std::span<const std::uint32_t> colors, const std::array<std::uint32_t, 3>& masks,
                 const std::uint32_t* table, const pixel_destination& to);

/// Writes `table[brightness]` for each colour.
void gray_pixels(std::span<const std::uint32_t> colors, const std::uint32_t* table, const pixel_destination& to);

}  // namespace l3d
