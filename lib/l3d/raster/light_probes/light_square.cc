#include <l3d/raster/light_probes/light_square.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace l3d {

using formulas::triple;

linear_rgb light_between(const pixel_array<linear_rgb>& texels, double x, double y) {
  x = std::clamp(x - 0.5, 0.0, texels.width - 1.0);
  y = std::clamp(y - 0.5, 0.0, texels.height - 1.0);
  const int left = static_cast<int>(x), top = static_cast<int>(y);
  const int right = std::min(left + 1, texels.width - 1), bottom = std::min(top + 1, texels.height - 1);
  const auto mixed = [](const linear_rgb& a, const linear_rgb& b, float share) {
    return linear_rgb{a.r + (b.r - a.r) * share, a.g + (b.g - a.g) * share, a.b + (b.b - a.b) * share};
  };
  const auto along_row = [&](int row) { return mixed(texels[{left, row}], texels[{right, row}], x - left); };
  return mixed(along_row(top), along_row(bottom), y - top);
}

light_square light_square::of(const pixel_array<linear_rgb>& panorama, int side) {
  // A large panorama is read at a size that misses none of its pixels, for one of them may be the sun.
  constexpr int largest_side = 2048;
  if (2 * side < panorama.width && side < largest_side) return of(panorama, 2 * side).halved();
  return made_by(side, [&](const triple& way) {
    const double u = std::atan2(static_cast<float>(way.z), static_cast<float>(way.x)) / (2 * std::numbers::pi) + 0.5;
    const double v = std::acos(static_cast<float>(way.y)) / std::numbers::pi;
    return light_between(panorama, u * panorama.width, v * panorama.height);
  });
}

triple light_square::direction_of(pixel p) const {
  const double a = (2 * p.x + 1.0) / side_ - 1, b = (2 * p.y + 1.0) / side_ - 1;
  const double height = 1 - std::abs(a) - std::abs(b), fold = std::max(-height, 0.0);
  return {a - std::copysign(fold, a), height, b - std::copysign(fold, b)};
}

double light_square::solid_angle_of(pixel p) const {
  const double squared_length = dot(direction_of(p), direction_of(p));
  return 4.0 / (side_ * side_ * squared_length * std::sqrt(squared_length));
}

linear_rgb light_square::along(const triple& direction) const {
  const triple place = on_square(direction);
  return light_between(texels_, (place.x + 1) * side_ / 2 + 1, (place.y + 1) * side_ / 2 + 1);
}

light_square light_square::halved() const {
  light_square half{side_ / 2};
  for_each_pixel({0, 0, half.side_, half.side_}, [&](pixel p) {
    const pixel first{2 * p.x, 2 * p.y};
    half.texels_.view()[p + pixel{1, 1}] =
        (at(first) + at(first + pixel{1, 0}) + at(first + pixel{0, 1}) + at(first + pixel{1, 1})) * 0.25;
  });
  half.fill_border();
  return half;
}

/// Each edge of the square is folded onto itself about its middle.
void light_square::fill_border() {
  const pixel_view<linear_rgb> all = texels_.view();
  const int last = side_ + 1;
  for (int i = 1; i < last; ++i) {
    all[{i, 0}] = all[{last - i, 1}];
    all[{i, last}] = all[{last - i, side_}];
  }
  for (int i = 0; i <= last; ++i) {
    all[{0, i}] = all[{1, last - i}];
    all[{last, i}] = all[{side_, last - i}];
  }
}

}  // namespace l3d
