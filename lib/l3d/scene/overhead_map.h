#pragma once

#include <l3d/raster/rasterizer_2d.h>
#include <l3d/scene/world.h>

namespace l3d {

/// A part of the picture that shows the ground from straight above, with −z at the top.
class overhead_map {
 public:
  /// All of `ground` fits into `area`, unstretched. What lies above it is left out. Throws if either is empty.
  overhead_map(const box& ground, const rectangle& area);

  /// A square in the top right corner of a picture, whose side is `share` of the picture's height.
  static rectangle corner_of(const rectangle& picture, double share = 0.45);

  const rectangle& area() const { return area_; }
  const l3d::camera& camera() const { return camera_; }

  /// Where `p` is on the map, in the picture's pixels.
  point_2d place_of(const point& p) const;
  box_2d place_of(const box& b) const { return {place_of(b.min), place_of(b.max)}; }

  /// Draws the world over whatever is in the area.
  void draw(const world& scene, rasterizer_3d& rasterizer) const;

  /// Draws a dot for the camera, and a wedge `reach` long for what it sees in a picture of that width over height.
  void draw_viewer(rasterizer_2d& pen, const l3d::camera& viewer, double aspect, double reach) const;

 private:
  rectangle area_;
  l3d::camera camera_;
};

}  // namespace l3d
