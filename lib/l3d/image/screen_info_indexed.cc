#include <l3d/error.h>
#include <l3d/image/screen_info_indexed.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>

#include "l3d/image/kernels/pixel_kernels.h"

namespace l3d {
namespace {

constexpr int shades_per_entry = 256;
constexpr int largest_cube_side = 6;

// How many levels an entry may be off before a shade gets one of its own, and before a pixel is dithered.
constexpr int close_shade = 6, close_pixel = 3;

// Bayer's matrix: any run of its values is spread as evenly as can be over the 4×4 pixels.
constexpr std::array<std::array<int, 4>, 4> dither_order{
    {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}};

bool look_alike(std::uint32_t a, std::uint32_t b, int tolerance) {
  const auto difference = [=](int shift) {
    return std::abs(static_cast<int>((a >> shift & 0xff) - (b >> shift & 0xff)));
  };
  return std::max(std::max(difference(16), difference(8)), difference(0)) <= tolerance;
}

}  // namespace

native_color screen_info_indexed::light_native(native_color stored, int intensity) {
  return shade(light_table_, stored, black, 255 - std::clamp(intensity, 0, 255));
}

native_color screen_info_indexed::fog_native(native_color stored, int density) {
  return shade(fog_table_, stored, fog_color(), std::clamp(density, 0, 255));
}

void screen_info_indexed::set_fog_color(color haze) {
  if (haze != fog_color()) fog_table_.clear();
  screen_info::set_fog_color(haze);
}

void screen_info_indexed::set_entry(int index, color value) {
  palette_.set(index, value);
  for (shade_table* table : {&light_table_, &fog_table_}) {
    // Any shade may have used a shared entry, but only its own shades depend on a reserved one.
    if (palette_.is_shared(index)) table->clear();
    if (!table->empty()) std::fill_n(table->begin() + index * shades_per_entry, shades_per_entry, -1);
  }
}

void screen_info_indexed::cycle_entries(int first, int count, int steps) {
  if (first < 0 || count < 1 || count > palette::size - first) {
    throw error{"a palette has no " + std::to_string(count) + " entries from " + std::to_string(first)};
  }
  const std::vector<std::uint32_t> before{palette_.packed().begin(), palette_.packed().end()};
  const int up = steps % count + count;
  for (int i = 0; i < count; ++i) set_entry(first + (i + up) % count, color::unpack(before[first + i]));
}

void screen_info_indexed::add_color_cube(int keep_free) {
  const auto spare = [&] { return palette_.free_entries() - keep_free; };
  if (spare() <= 0) return;
  int side = largest_cube_side;
  while (side > 2 && side * side * side - 1 > spare()) --side;
  cube_side_ = std::max(cube_side_, side);
  dither_table_.clear();
  const auto level = [side](int step) { return step % side * 255 / (side - 1); };
  for (int i = side * side * side - 1; i >= 0; --i) palette_.share({level(i / side / side), level(i / side), level(i)});

  // The eye is quickest to see bands in greys, so they get what is left: first evenly spaced, then any that is new.
  const int grays = spare();
  for (int i = 1; i <= grays; ++i) palette_.share(faded(black, white, i * 255 / (grays + 1)));
  for (int gray = 1; gray < 255 && spare() > 0; ++gray) palette_.share({gray, gray, gray});
}

void screen_info_indexed::expand(std::span<const std::uint8_t> indices, std::span<std::uint32_t> colors) const {
  look_up_pixels(indices, palette_.packed().data(), {colors.data(), 4});
}

void screen_info_indexed::reduce(std::span<const std::uint32_t> colors, std::span<std::uint8_t> indices, int x, int y) {
  if (dither_ && dither_table_.empty()) fill_dither_table();
  const std::uint32_t* const entries = palette_.packed().data();
  for (std::size_t i = 0; i < colors.size(); ++i) {
    const std::uint32_t wanted = colors[i] | black.packed();
    if (entries[indices[i]] == wanted) continue;
    std::uint8_t index = palette_.nearest_by_table(wanted);
    if (dither_ && !look_alike(entries[index], wanted, close_pixel)) {
      const std::uint8_t* const levels = &dither_table_[256 * dither_order[y & 3][(x + i) & 3]];
      const auto channel = [&](int shift) { return levels[wanted >> shift & 0xff] << shift; };
      index = palette_.nearest_by_table(channel(16) | channel(8) | channel(0));
    }
    indices[i] = index;
  }
}

// Rounding each channel to the cube keeps the hue. Without that, a muted colour would always be nearest to some grey.
void screen_info_indexed::fill_dither_table() {
  const int steps = (cube_side_ > 0 ? cube_side_ : largest_cube_side) - 1;
  for (int rank = 0; rank < 16; ++rank) {
    for (int level = 0; level < 256; ++level) {
      const int moved = std::clamp(level + (2 * rank - 15) * 255 / steps / 32, 0, 255);
      dither_table_.push_back(cube_side_ > 0 ? (moved * steps + 127) / 255 * 255 / steps : moved);
    }
  }
}

native_color screen_info_indexed::shade(shade_table& table, native_color stored, color toward, int share) {
  if (share == 0) return stored;
  if (table.empty()) table.assign(palette::size * shades_per_entry, -1);
  std::int16_t& index = table[stored.value % palette::size * shades_per_entry + share];
  if (index < 0) {
    const color wanted = faded(native_to_ext(stored), toward, share);
    index = palette_.nearest(wanted);
    if (!look_alike(palette_.packed()[index], wanted.packed(), close_shade)) index = palette_.share(wanted);
  }
  return native_color{static_cast<std::uint32_t>(index)};
}

}  // namespace l3d
