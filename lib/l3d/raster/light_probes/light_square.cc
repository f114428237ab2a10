#include <l3d/math/transforms.h>
#include <l3d/raster/light_probes/light_square.h>
#include <l3d/raster/panorama.h>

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

namespace {

linear_rgb light_from(const panorama& all, const triple& way) {
  const double u = std::atan2(static_cast<float>(way.z), static_cast<float>(way.x)) / (2 * std::numbers::pi) + 0.5;
  const double v = std::acos(std::clamp(static_cast<float>(way.y), -1.0F, 1.0F)) / std::numbers::pi;
  return light_between(all, u * all.width, v * all.height);
}

}  // namespace

panorama turned(const panorama& light, const quaternion& turn) {
  const matrix back = transposed(rotation(turn));
  panorama made{light.width, light.height};
  parallel_for_each(light.height, 16, [&](int y) {
    const angle up = 180_deg * (0.5 - (y + 0.5) / light.height);
    for (int x = 0; x < light.width; ++x) {
      const angle around = 360_deg * ((x + 0.5) / light.width - 0.5);
      const vector way = back * vector{cos(up) * cos(around), sin(up), cos(up) * sin(around)};
      made.view()[{x, y}] = light_from(light, {way.x, way.y, way.z});
    }
  });
  return made;
}

light_square light_square::of(const pixel_array<linear_rgb>& panorama, int side) {
  // One pixel may be the sun, with most of all the light, so each is read at several places.
  constexpr int fine_side = 1024, largest_side = 2048;
  const int needed = std::min(std::max(panorama.width, std::min(2 * panorama.width, fine_side)), largest_side);
  if (side < needed) return of(panorama, 2 * side).halved();
  return made_by(side, [&](const triple& way) { return light_from(panorama, way); });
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
