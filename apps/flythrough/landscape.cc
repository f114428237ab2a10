#include "landscape.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>
#include <vector>

namespace {

double smooth_step(double from, double to, double value) {
  const double t = std::clamp((value - from) / (to - from), 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

/// Waves upon waves, each smaller than the last and turned against it. Roughly from −1 to 1.
double noise(double x, double z, int layers) {
  double sum = 0, size = 0.6;
  for (int i = 0; i < layers; ++i, size *= 0.5) {
    sum += size * std::sin(x + 1.3 * std::sin(z * 0.8 + i)) * std::cos(z + 2 * i);
    x = std::exchange(z, 1.6 * z - 1.2 * x + 3) * 1.2 + 1.6 * x;
  }
  return sum;
}

/// The ground at (x, z). A place just under the sea slides uphill to the shore, so that the coast does not zigzag.
l3d::point ashore(double x, double z) {
  const double y = ground_height(x, z);
  if (y > 0) return {x, y, z};
  const l3d::vector uphill = l3d::vector{ground_height(x + 0.1, z) - y, 0, ground_height(x, z + 0.1) - y} / 0.1;
  return l3d::point{x, 0, z} + normalized(uphill) * std::min(-y / length(uphill), 1.2);
}

l3d::rgb ground_color(const l3d::point& p, const l3d::vector& normal) {
  constexpr l3d::rgb sand{0.9, 0.8, 0.6}, grass{0.45, 0.6, 0.24}, moss{0.24, 0.44, 0.24};
  constexpr l3d::rgb rock{0.44, 0.45, 0.47}, snow{1.0, 1.0, 1.0};
  const double patch = noise(p.x / 5, p.z / 5, 3);
  l3d::rgb paint = lerp(sand, lerp(grass, moss, 0.5 + patch / 2), smooth_step(0.5, 1.3, p.y));
  paint = lerp(paint, rock, std::max(smooth_step(0.8, 0.66, normal.y), smooth_step(13, 20, p.y + 4 * patch)));
  return lerp(paint, snow, smooth_step(24, 28, p.y + 5 * patch));
}

l3d::rgb sky_color(const l3d::vector& direction) {
  const double height = direction.y, sunward = std::max(0.0, dot(direction, to_sun));
  l3d::rgb paint = lerp(haze, {0.56, 0.52, 0.72}, smooth_step(0, 0.26, height));
  paint = lerp(paint, {0.16, 0.28, 0.56}, smooth_step(0.12, 0.7, height));
  const double streak = noise(direction.x / (height + 0.15) * 1.5, direction.z / (height + 0.15) * 4, 3);
  paint = lerp(paint, {1.0, 0.76, 0.68}, 0.6 * smooth_step(0.1, 0.7, streak) * smooth_step(0.04, 0.2, height));
  const double glow = 0.22 * std::pow(sunward, 14) + 0.25 * std::pow(sunward, 300);
  paint = paint + l3d::rgb{1.0, 0.75, 0.35} * (glow * smooth_step(0, 0.12, height));
  return lerp(paint, {1.0, 0.98, 0.88}, smooth_step(cos(1.9_deg), cos(1.3_deg), sunward));
}

}  // namespace

// [height]
double ground_height(double x, double z) {
  const auto hill = [&](double center_x, double center_z, double radius) {
    return std::exp(-((x - center_x) * (x - center_x) + (z - center_z) * (z - center_z)) / (radius * radius));
  };
  const double land = 36 * hill(0, 0, 26) + 9 * hill(22, 30, 30) + 22 * hill(-48, -62, 22) + 15 * hill(66, -44, 20) +
                      8 * hill(-58, 40, 12);
  const double ridges = 1 - std::abs(noise(x / 11, z / 11, 5));
  return land * (0.35 + 0.8 * ridges) + 1.2 * noise(x / 9 + 5, z / 9, 3) - 2.5;
}
// [/height]

l3d::mesh terrain() {
  l3d::mesh_data land = l3d::parametric_surface(
      220, 220, [](double u, double v) { return l3d::surface_point{ashore(220 * u - 110, 110 - 220 * v)}; });
  std::vector<std::uint32_t> dry;
  const auto above_sea = [&](std::uint32_t index) { return land.positions[index].y > 0; };
  for (const auto triangle : land.indices | std::views::chunk(3)) {
    if (std::ranges::any_of(triangle, above_sea)) dry.append_range(triangle);
  }
  land.indices = std::move(dry);
  land = with_normals(std::move(land), 180_deg);

  for (const auto& [position, normal] : std::views::zip(land.positions, land.normals)) {
    land.colors.push_back(to_color(ground_color(position.as_point(), normal.as_vector())));
  }
  return l3d::mesh{std::move(land)};
}

l3d::texture sky() {
  // The sea hides the lower half.
  constexpr int rows = 512;
  l3d::image panorama{2 * rows, rows, to_color(haze)};
  const auto texels = panorama.true_pixels();
  l3d::for_each_pixel({0, 0, 2 * rows, rows / 2}, [&](l3d::pixel p) {
    const l3d::angle around = 180_deg * (p.center().x / rows - 1), up = 180_deg * (0.5 - p.center().y / rows);
    texels[p] = to_color(sky_color({cos(up) * cos(around), sin(up), cos(up) * sin(around)})).packed();
  });
  return l3d::texture{std::move(panorama)};
}

l3d::texture ripples() {
  constexpr int size = 256;
  l3d::image picture{size, size};
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < size; ++x) {
      // Whole numbers of waves across the picture, so that its edges match.
      const auto wave = [&](int across, int down, double shift = 0) {
        return sin(360_deg * (across * x + down * y) / size + l3d::radians(shift));
      };
      const double crest =
          (wave(1, 9, 3 * wave(2, -1)) + wave(-3, 14, 3 * wave(1, 3)) + wave(4, 23, 2 * wave(3, -2))) / 3;
      const l3d::rgb water =
          lerp(l3d::rgb{0.05, 0.22, 0.36}, l3d::rgb{0.34, 0.42, 0.58}, smooth_step(-0.2, 1.2, crest));
      picture.true_pixels()[{x, y}] = to_color(water).packed();
    }
  }
  return l3d::texture{picture};
}
