#pragma once

#include <l3d/math/point.h>
#include <l3d/platform/events.h>
#include <l3d/raster/rasterizer_2d.h>

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

namespace l3d {

/// Points on a picture that the user edits with the mouse. The left button drags a point, or adds one at the end of the
/// list where there is none. The right button removes one. An app passes its three mouse events on.
class drag_handles {
 public:
  explicit drag_handles(std::vector<point_2d> points, std::size_t most = 64)
      : points_{std::move(points)}, most_{most} {}

  const std::vector<point_2d>& points() const { return points_; }

  void press(const mouse& pointer);
  void move(const mouse& pointer);
  void release() { dragged_.reset(); }

  void draw(rasterizer_2d& rasterizer, ink paint) const;

 private:
  std::vector<point_2d> points_;
  std::size_t most_;
  std::optional<std::size_t> dragged_;
};

}  // namespace l3d
