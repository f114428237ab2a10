#include <l3d/error.h>
#include <l3d/geometry/polygon.h>
#include <l3d/math/box_2d.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <string>

#include "l3d/geometry/sweeping/swept_edge.h"

namespace l3d {
namespace {

std::vector<point_2d> without_repeats(std::span<const point_2d> corners) {
  std::vector<point_2d> distinct;
  std::ranges::unique_copy(corners, std::back_inserter(distinct));
  if (distinct.size() > 1 && distinct.front() == distinct.back()) distinct.pop_back();
  return distinct;
}

bool has_area(std::span<const point_2d> corners) {
  const double area = signed_area(corners);
  return area != 0 && std::isfinite(area);
}

bool doubles_back(const point_2d& a, const point_2d& b, const point_2d& c) {
  return turn_at(a, b, c) == 0 && dot(b - a, c - b) < 0;
}

/// Whether two edges that are on the sweep line together meet, other than at a corner that they share.
bool edges_cross(const swept_edge& a, const swept_edge& b) {
  if (a.first == b.first || a.last == b.last || a.first == b.last || a.last == b.first) return false;
  return a.side_of(b.first) * a.side_of(b.last) <= 0 && b.side_of(a.first) * b.side_of(a.last) <= 0;
}

/// Shamos and Hoey's sweep: the first two edges to cross are neighbours on the sweep line just before they do.
bool any_edges_cross(std::span<const point_2d> corners, std::span<const std::size_t> sweep_order) {
  const std::size_t count = corners.size();
  std::multiset<swept_edge> active;
  std::vector<std::multiset<swept_edge>::iterator> place(count);
  const auto crosses_previous = [&](auto edge) {
    return edge != active.begin() && edge != active.end() && edges_cross(*std::prev(edge), *edge);
  };
  for (const std::size_t corner : sweep_order) {
    for (const bool starting : {false, true}) {
      for (const std::size_t edge : {(corner + count - 1) % count, corner}) {
        const point_2d &here = corners[corner], &there = corners[edge == corner ? (corner + 1) % count : edge];
        if (sweeps_before(here, there) != starting) continue;
        const auto changed = starting ? place[edge] = active.insert({here, there}) : active.erase(place[edge]);
        if (crosses_previous(changed) || (starting && crosses_previous(std::next(changed)))) return true;
      }
    }
  }
  return false;
}

}  // namespace

std::vector<point_2d> regular_polygon(const point_2d& center, double radius, int sides, angle start) {
  if (sides < 3 || sides > 1 << 24) throw error{"a regular polygon cannot have " + std::to_string(sides) + " sides"};
  std::vector<point_2d> corners(sides);
  for (int i = 0; i < sides; ++i) {
    const angle direction = start + 360_deg * i / sides;
    corners[i] = center + radius * vector_2d{cos(direction), sin(direction)};
  }
  return corners;
}

double signed_area(std::span<const point_2d> corners) {
  double twice = 0;
  for (std::size_t i = 2; i < corners.size(); ++i) twice += turn_at(corners[0], corners[i - 1], corners[i]);
  return twice / 2;
}

// [winding-number]
int winding_number(std::span<const point_2d> corners, const point_2d& p) {
  int winding = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const point_2d &from = corners[i], &to = corners[(i + 1) % corners.size()];
    if (from.y <= p.y && p.y < to.y && turn_at(from, to, p) > 0) ++winding;
    if (to.y <= p.y && p.y < from.y && turn_at(from, to, p) < 0) --winding;
  }
  return winding;
}
// [/winding-number]

bool is_convex(std::span<const point_2d> corners) {
  if (!has_area(corners)) return false;
  const std::vector<point_2d> distinct = without_repeats(corners);
  const double orientation = signed_area(distinct);
  int reversals = 0;
  for (std::size_t i = 0; i < distinct.size(); ++i) {
    const point_2d &a = distinct[i], &b = distinct[(i + 1) % distinct.size()], &c = distinct[(i + 2) % distinct.size()];
    if (turn_at(a, b, c) * orientation < 0 || doubles_back(a, b, c)) return false;
    if (sweeps_before(a, b) != sweeps_before(b, c)) ++reversals;
  }
  return reversals == 2;  // A star turns one way too, but goes back and forth more often.
}

bool is_simple(std::span<const point_2d> corners) {
  if (!has_area(corners)) return false;
  const std::vector<point_2d> distinct = without_repeats(corners);
  const std::size_t count = distinct.size();
  std::vector<std::size_t> order(count);
  for (std::size_t i = 0; i < count; ++i) {
    if (doubles_back(distinct[i], distinct[(i + 1) % count], distinct[(i + 2) % count])) return false;
    order[i] = i;
  }
  const auto corner = [&](std::size_t i) { return distinct[i]; };
  std::ranges::sort(order, sweeps_before, corner);
  return std::ranges::adjacent_find(order, {}, corner) == order.end() && !any_edges_cross(distinct, order);
}

}  // namespace l3d
