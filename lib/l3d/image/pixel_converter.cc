#include <l3d/error.h>
#include <l3d/image/palette.h>
#include <l3d/image/pixel_converter.h>

#include <algorithm>
#include <bit>
#include <string>
#include <utility>

#include "l3d/image/kernels/pixel_kernels.h"

namespace l3d {
namespace {

constexpr std::array<std::uint32_t, 3> fifteen_bit_masks{0x7c00, 0x3e0, 0x1f};

color fifteen_bit_color(int value) {
  const auto level = [value](int shift) { return ((value >> shift & 31) * 255 + 15) / 31; };
  return {level(10), level(5), level(0)};
}

bool is_channel_mask(std::uint32_t mask) {
  return mask != 0 && std::popcount(mask) <= 16 && std::has_single_bit((mask >> std::countr_zero(mask)) + 1);
}

// For each of `count` colours, the nearest entry of the colormap.
std::vector<std::uint32_t> nearest_entries(std::span<const color> colormap, int count, color (*color_of)(int)) {
  palette distinct;
  distinct.set(0, colormap.front());
  std::array<std::uint32_t, palette::size> entry_of{};
  for (std::size_t i = 0; i < std::min<std::size_t>(colormap.size(), palette::size); ++i) {
    entry_of[distinct.share(colormap[i])] = i;
  }
  std::vector<std::uint32_t> nearest(count);
  for (int i = 0; i < count; ++i) nearest[i] = entry_of[distinct.nearest(color_of(i))];
  return nearest;
}

}  // namespace

pixel_converter::pixel_converter(pixel_format format) : format_{std::move(format)} {
  if (format_.bytes_per_pixel < 1 || format_.bytes_per_pixel > 4) {
    throw error{"pixels of " + std::to_string(format_.bytes_per_pixel) + " bytes are not supported"};
  }
  if (format_.colormap.empty()) {
    if (!std::ranges::all_of(format_.masks, is_channel_mask))
      throw error{"a colour mask must be 1 to 16 bits in a row"};
    return;
  }
  is_gray_ = std::ranges::all_of(format_.colormap, [](color c) { return c.r == c.g && c.g == c.b; });
  nearest_ = is_gray_ ? nearest_entries(format_.colormap, 256, [](int level) { return color{level, level, level}; })
                      : nearest_entries(format_.colormap, 1 << 15, fifteen_bit_color);
}

void pixel_converter::convert(std::span<const std::uint32_t> colors, void* destination) const {
  convert(colors, destination, format_.bytes_per_pixel, format_.big_endian);
}

void pixel_converter::set_palette(std::span<const std::uint32_t> colors) {
  convert(colors.first(std::min(colors.size(), palette_.size())), palette_.data(), 4,
          std::endian::native == std::endian::big);
}

void pixel_converter::convert(std::span<const std::uint8_t> indices, void* destination) const {
  look_up_pixels(indices, palette_.data(), {destination, format_.bytes_per_pixel, format_.big_endian});
}

void pixel_converter::convert(std::span<const std::uint32_t> colors, void* destination, int bytes_per_pixel,
                              bool big_endian) const {
  const pixel_destination to{destination, bytes_per_pixel, big_endian};
  if (is_gray_) {
    gray_pixels(colors, nearest_.data(), to);
  } else if (!nearest_.empty()) {
    pack_pixels(colors, fifteen_bit_masks, nearest_.data(), to);
  } else {
    pack_pixels(colors, format_.masks, nullptr, to);
  }
}

}  // namespace l3d
