#pragma once

#include <l3d/geometry/outline.h>

#include <vector>

namespace l3d {

/// The shapes between two outlines, which need not have the same number of points or of contours.
/// Contours are paired from the largest down, and holes with holes. One that has no partner shrinks to a point.
class outline_morph {
 public:
  /// Throws if a point is not finite.
  outline_morph(const outline& from, const outline& to);

  /// The shape of `from` at t = 0 and that of `to` at t = 1. The second form reuses the memory of `result`.
  outline at(double t) const;
  void at(double t, outline& result) const;

 private:
  /// A contour of each outline, with the same number of points.
  struct contour_pair {
    std::vector<point_2d> from, to;
    closure ends;
  };

  std::vector<contour_pair> pairs_;
};

}  // namespace l3d
