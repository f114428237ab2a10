// After CIPA DC-008 (Exif 2.32), sections 4.5.2, 4.6.2 and 4.6.4.

#include "l3d/image/codecs/orientation.h"

#include <algorithm>
#include <array>

#include "l3d/image/codecs/byte_reader.h"

namespace l3d::codecs {
namespace {

/// Where to find an upright pixel: swap its coordinates or not, and then count them from either side.
struct orientation {
  bool swaps_axes = false, from_right = false, from_bottom = false;
};

constexpr std::array<orientation, 8> orientations{{{},
                                                   {.from_right = true},
                                                   {.from_right = true, .from_bottom = true},
                                                   {.from_bottom = true},
                                                   {.swaps_axes = true},
                                                   {.swaps_axes = true, .from_bottom = true},
                                                   {.swaps_axes = true, .from_right = true, .from_bottom = true},
                                                   {.swaps_axes = true, .from_right = true}}};

/// EXIF's number for it, which counts from 1; or 0.
std::uint32_t orientation_number(std::string_view exif) try {
  constexpr std::uint32_t orientation_tag = 0x112;
  constexpr std::string_view label{"Exif\0\0", 6};
  if (exif.starts_with(label)) exif.remove_prefix(label.size());
  if (exif.empty()) return 0;
  byte_reader header{exif, exif.starts_with("MM") ? std::endian::big : std::endian::little}, fields = header;
  header.take(4);  // The byte order, and 42.
  fields.take(header.number(4));
  for (std::uint32_t left = fields.number(2); left > 0; --left) {
    const std::uint32_t tag = fields.number(2);
    fields.take(6);  // The type and count of its values.
    if (tag == orientation_tag) return fields.number(2);
    fields.take(4);
  }
  return 0;
} catch (const error&) {
  return 0;
}

}  // namespace

image upright(image stored, std::string_view exif) {
  const std::uint32_t number = orientation_number(exif);
  if (number <= 1 || number > orientations.size()) return stored;
  const auto [swaps_axes, from_right, from_bottom] = orientations[number - 1];
  const pixel_view<std::uint32_t> from = stored.true_pixels();
  image turned = swaps_axes ? image{from.height, from.width} : image{from.width, from.height};
  const pixel_view<std::uint32_t> to = turned.true_pixels();
  constexpr int strip = 64;  // Columns at a time, so that the rows that they come from stay in the cache.
  for (int left = 0; left < to.width; left += strip) {
    for (int y = 0; y < to.height; ++y) {
      for (int x = left; x < std::min(left + strip, to.width); ++x) {
        const pixel p = swaps_axes ? pixel{y, x} : pixel{x, y};
        to[{x, y}] = from[{from_right ? from.width - 1 - p.x : p.x, from_bottom ? from.height - 1 - p.y : p.y}];
      }
    }
  }
  return turned;
}

}  // namespace l3d::codecs
