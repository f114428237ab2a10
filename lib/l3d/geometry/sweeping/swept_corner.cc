#include "l3d/geometry/sweeping/swept_corner.h"

#include <l3d/geometry/polygon.h>

#include <algorithm>

namespace l3d {

std::vector<swept_corner> swept_corners(const ringed_polygon& polygon) {
  std::vector<swept_corner> corners;
  for (std::size_t number = 0; number < polygon.rings.size(); ++number) {
    const index_ring& ring = polygon.rings[number];
    const auto at = [&](std::size_t place) { return polygon.points[ring[place % ring.size()]]; };
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < ring.size(); ++place) {
      if (at(place) != at(place + ring.size() - 1)) places.push_back(place);
    }
    for (std::size_t i = 0; i < places.size(); ++i) {
      const std::size_t place = places[i], previous = places[(i + places.size() - 1) % places.size()];
      const point_2d a = at(previous), b = at(place), c = at(places[(i + 1) % places.size()]);
      const bool ends_floor = sweeps_before(a, b), starts_floor = sweeps_before(b, c);
      const bool has_inside_below = ends_floor == starts_floor ? !starts_floor : turn_at(a, b, c) < 0;
      corners.push_back({b, c, number, place, ring[place], ring[previous], ends_floor, starts_floor, has_inside_below});
    }
  }
  std::ranges::sort(corners, sweeps_before, &swept_corner::at);
  return corners;
}

}  // namespace l3d
