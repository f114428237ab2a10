#pragma once

#include <l3d/spatial/mesh_bvh.h>

namespace l3d {

struct segment {
  point from, to;
};

/// A point on each of two shapes, as near to each other as can be.
struct nearest_points {
  point on_first, on_second;

  vector gap() const { return on_first - on_second; }
};

// Segments may have no length, and triangles no area.

point nearest_point(const segment& line, const point& p);
point nearest_point(const triangle_corners& face, const point& p);
point nearest_point(const box& bounds, const point& p);

nearest_points nearest_between(const segment& first, const segment& second);
nearest_points nearest_between(const segment& line, const triangle_corners& face);

/// The box is solid, and must not be empty.
nearest_points nearest_between(const segment& line, const box& bounds);

}  // namespace l3d
