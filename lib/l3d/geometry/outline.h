#pragma once

#include <l3d/geometry/curves.h>
#include <l3d/math/point.h>

#include <cstddef>
#include <span>
#include <vector>

namespace l3d {

/// Any number of polylines and polygons: what is left of a shape when its curves have been flattened.
/// Clearing it keeps its memory, so one that is used again allocates nothing.
class outline {
 public:
  struct contour {
    std::span<const point_2d> points;
    closure ends;
  };

  std::size_t size() const { return contours_.size(); }
  contour operator[](std::size_t i) const {
    const std::size_t first = i == 0 ? 0 : contours_[i - 1].end;
    return {std::span{points_}.subspan(first, contours_[i].end - first), contours_[i].ends};
  }

  /// Those of all the contours.
  std::span<const point_2d> points() const { return points_; }

  void add(const point_2d& p) { points_.push_back(p); }
  void add(std::span<const point_2d> points) { points_.insert(points_.end(), points.begin(), points.end()); }

  /// Makes a contour of the points that were added since the last one, if there are any.
  void end_contour(closure ends = closure::closed) {
    if (points_.size() > (contours_.empty() ? 0 : contours_.back().end)) contours_.push_back({points_.size(), ends});
  }

  void clear() {
    points_.clear();
    contours_.clear();
  }

  /// Calls `visit(from, to)` for each edge. Every contour counts as closed, as it does when it is filled.
  template <class Visit>
  void for_each_edge(Visit visit) const {
    std::size_t i = 0;
    for (const contour_end& each : contours_) {
      for (std::size_t previous = each.end - 1; i < each.end; previous = i++) visit(points_[previous], points_[i]);
    }
  }

 private:
  struct contour_end {
    std::size_t end;
    closure ends;
  };

  std::vector<point_2d> points_;
  std::vector<contour_end> contours_;
};

}  // namespace l3d
