#include "tools/l3d-bench/scenes/props.h"

#include <l3d/geometry/surface.h>
#include <l3d/math/transforms.h>

#include <array>
#include <cmath>

namespace l3d::bench {
namespace {

/// A sum of waves in random directions, from −1 to 1, with its gradient.
class ripples {
 public:
  ripples(dice& random, double frequency) {
    for (wave& each : waves_) each = {random.direction() * (frequency * random.between(0.5, 2)), random.between(0, 7)};
  }

  std::pair<double, vector> operator()(const vector& place) const {
    double height = 0;
    vector gradient;
    for (const auto& [number, phase] : waves_) {
      height += std::sin(dot(number, place) + phase);
      gradient += number * std::cos(dot(number, place) + phase);
    }
    return {height / waves_.size(), gradient / waves_.size()};
  }

  /// The same on a square whose opposite edges match.
  double tiling(double u, double v) const {
    const vector_2d across = around_circle(u), up = around_circle(v);
    return (*this)({across.x * (2 + up.x), across.y * (2 + up.x), up.y}).first;
  }

 private:
  struct wave {
    vector number;
    double phase = 0;
  };
  std::array<wave, 6> waves_;
};

template <class Paint>
texture painted(int side, Paint color_at) {
  image picture{side, side};
  const auto texels = picture.true_pixels();
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) texels[{x, y}] = color_at((x + 0.5) / side, (y + 0.5) / side).packed();
  }
  return texture{std::move(picture)};
}

double fraction(double value) { return value - std::floor(value); }

}  // namespace

vector dice::direction() {
  const double y = between(-1, 1);
  const vector_2d around = around_circle(between(0, 1)) * std::sqrt(1 - y * y);
  return {around.x, y, around.y};
}

matrix dice::orientation() {
  const vector axis = direction();
  return rotation(axis, degrees(between(0, 360)));
}

mesh_data boulder(dice& random, int columns, int rows) {
  constexpr double roughness = 0.15;
  const ripples lumps{random, 4};
  return parametric_surface(columns, rows, [&](double u, double v) {
    const vector_2d around = around_circle(u), from_pole = around_circle(v / 2);
    const vector outward{around.x * from_pole.y, -from_pole.x, -around.y * from_pole.y};
    const auto [height, gradient] = lumps(outward);
    const double radius = 1 + roughness * height;
    const vector slope = roughness * (gradient - outward * dot(gradient, outward));
    return surface_point{point{} + outward * radius, normalized(outward * radius - slope)};
  });
}

mesh pillar(double height) {
  return mesh{parametric_surface(25, 20, [height](double u, double v) {
    // It flares at the foot and the head.
    const double from_middle = 2 * v - 1;
    const double radius = 0.45 + 0.25 * std::pow(from_middle, 8), slope = 4 * std::pow(from_middle, 7) / height;
    const vector_2d around = around_circle(u);
    return surface_point{{radius * around.x, v * height, -radius * around.y},
                         normalized(vector{around.x, -slope, -around.y})};
  })};
}

texture masonry(dice& random, int side) {
  const ripples mottle{random, 3};
  const rgb light = random.pale_color(), dark = random.pale_color() * 0.5;
  return painted(side, [&](double u, double v) {
    const double course = 16 * v, along = 8 * u + std::floor(course) / 2;
    const bool is_mortar = fraction(course) < 0.08 || fraction(along) < 0.04;
    const rgb brick = lerp(dark, light, 0.5 + mottle.tiling(u, v));
    return to_color((is_mortar ? rgb{0.35, 0.35, 0.35} : brick) * random.between(0.92, 1.08));
  });
}

texture puff(dice& random, int side) {
  const ripples cloud{random, 2};
  return painted(side, [&](double u, double v) {
    const double density = 0.75 + 0.4 * cloud.tiling(u, v);
    return to_color(rgb{white} * density, density * (1 - 2 * std::hypot(u - 0.5, v - 0.5)));
  });
}

texture leaves(dice& random, int side) {
  const ripples veins{random, 5};
  return painted(side, [&](double u, double v) {
    const double turn = std::atan2(v - 0.5, u - 0.5), reach = 0.3 + 0.19 * std::cos(7 * turn);
    const rgb shade = lerp(rgb{0.15, 0.4, 0.1}, rgb{0.5, 0.75, 0.2}, 0.5 + veins.tiling(u, v));
    return to_color(shade, 0.5 + 20 * (reach - std::hypot(u - 0.5, v - 0.5)));
  });
}

}  // namespace l3d::bench
