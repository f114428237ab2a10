#include <l3d/image/screen_info_indexed.h>

#include <algorithm>

namespace l3d {

native_color screen_info_indexed::ext_to_native(color wanted) {
  wanted.a = 255;
  if (entries_.size() < 256 && entries_[nearest(wanted)] != wanted) entries_.push_back(wanted);
  return native_color{nearest(wanted)};
}

color screen_info_indexed::native_to_ext(native_color stored) const {
  return stored.value < entries_.size() ? entries_[stored.value] : black;
}

void screen_info_indexed::add_color_cube() {
  for (int i = 0; i < 216 && entries_.size() < 256; ++i) ext_to_native({i / 36 * 51, i / 6 % 6 * 51, i % 6 * 51});
}

void screen_info_indexed::expand(std::span<const std::uint8_t> indices, std::span<std::uint32_t> colors) const {
  std::ranges::transform(indices, colors.begin(), [&](auto i) { return native_to_ext(native_color{i}).packed(); });
}

void screen_info_indexed::reduce(std::span<const std::uint32_t> colors, std::span<std::uint8_t> indices, int /*x*/,
                                 int /*y*/) {
  for (std::size_t i = 0; i < colors.size(); ++i) {
    if (colors[i] != native_to_ext(native_color{indices[i]}).packed()) indices[i] = nearest(color::unpack(colors[i]));
  }
}

std::uint8_t screen_info_indexed::nearest(color wanted) const {
  const auto squared_distance = [wanted](color entry) {
    const int r = entry.r - wanted.r, g = entry.g - wanted.g, b = entry.b - wanted.b;
    return r * r + g * g + b * b;
  };
  return static_cast<std::uint8_t>(std::ranges::min_element(entries_, {}, squared_distance) - entries_.begin());
}

}  // namespace l3d
