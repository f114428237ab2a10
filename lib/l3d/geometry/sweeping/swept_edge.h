#pragma once

#include <l3d/math/point.h>

#include <tuple>

namespace l3d {

inline bool sweeps_before(const point_2d& a, const point_2d& b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); }

/// An edge, with its ends in the order in which a line that sweeps from left to right meets them.
struct swept_edge {
  point_2d first, last;

  int side_of(const point_2d& p) const {
    const double turn = cross(last - first, p - first);
    return turn > 0 ? 1 : turn < 0 ? -1 : 0;
  }

  /// The order of two edges on the sweep line, which holds for as long as they do not cross.
  bool operator<(const swept_edge& other) const {
    const auto side = [](const swept_edge& earlier, const swept_edge& later) {
      return earlier.side_of(later.first) != 0 ? earlier.side_of(later.first) : earlier.side_of(later.last);
    };
    return sweeps_before(other.first, first) ? side(other, *this) < 0 : side(*this, other) > 0;
  }
};

}  // namespace l3d
