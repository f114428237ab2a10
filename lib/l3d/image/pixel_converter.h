#pragma once

#include <l3d/color.h>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace l3d {

/// How a display stores its pixels.
struct pixel_format {
  int bytes_per_pixel = 4;  ///< From 1 to 4.
  bool big_endian = false;

  /// The bits that hold red, green and blue: for each, from 1 to 16 in a row.
  std::array<std::uint32_t, 3> masks{0xff0000, 0xff00, 0xff};

  /// If it has entries, a pixel is an index into it and the masks mean nothing. If all are grey, colours are shown by
  /// their brightness. Only the first 256 are used.
  std::vector<color> colormap{};
};

/// Turns rows of a picture into a display's pixels. `destination` must have room for the row.
class pixel_converter {
 public:
  /// Throws if the format is not as described above.
  explicit pixel_converter(pixel_format format);

  void convert(std::span<const std::uint32_t> colors, void* destination) const;

  /// Sets the colours, as 0xAARRGGBB, that indices stand for from now on.
  void set_palette(std::span<const std::uint32_t> colors);
  void convert(std::span<const std::uint8_t> indices, void* destination) const;

 private:
  void convert(std::span<const std::uint32_t> colors, void* destination, int bytes_per_pixel, bool big_endian) const;

  pixel_format format_;
  bool is_gray_ = false;
  std::vector<std::uint32_t> nearest_;  ///< The colormap's entry for each brightness, or for each 15-bit colour.
  std::array<std::uint32_t, 256> palette_{};
};

}  // namespace l3d
