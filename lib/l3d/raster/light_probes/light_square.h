#pragma once

#include <l3d/image/pixel_array.h>
#include <l3d/linear_color.h>
#include <l3d/parallel.h>
#include <l3d/raster/shading/scalars.h>

namespace l3d {

/// The light from every direction, on the square of `on_square`, inside a border of one texel.
class light_square {
 public:
  explicit light_square(int side) : side_{side}, texels_{side + 2, side + 2} {}

  /// From a panorama of any size.
  static light_square of(const pixel_array<linear_rgb>& panorama, int side);

  /// Calls `light_from` with the direction of each texel, on several threads.
  template <class Light>
  static light_square made_by(int side, const Light& light_from);

  int side() const { return side_; }
  const pixel_array<linear_rgb>& texels() const { return texels_; }
  const linear_rgb& at(pixel p) const { return texels_[p + pixel{1, 1}]; }

  /// On the octahedron, so not of length 1. A texel's solid angle is in proportion to that length to the power −3.
  formulas::triple direction_of(pixel p) const;
  double solid_angle_of(pixel p) const;

  linear_rgb along(const formulas::triple& direction) const;
  light_square halved() const;

 private:
  void fill_border();

  int side_;
  pixel_array<linear_rgb> texels_;
};

template <class Light>
light_square light_square::made_by(int side, const Light& light_from) {
  light_square made{side};
  parallel_for_each(side, 1 + side / 16, [&](int y) {
    for (int x = 0; x < side; ++x) made.texels_.view()[{x + 1, y + 1}] = light_from(unit(made.direction_of({x, y})));
  });
  made.fill_border();
  return made;
}

/// Bilinear, with x and y in texels. Beyond the centres of the outer texels it has their light.
linear_rgb light_between(const pixel_array<linear_rgb>& texels, double x, double y);

}  // namespace l3d
