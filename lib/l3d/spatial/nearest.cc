#include <l3d/spatial/nearest.h>

#include <algorithm>

namespace l3d {
namespace {

nearest_points nearer(const nearest_points& a, const nearest_points& b) {
  return dot(b.gap(), b.gap()) < dot(a.gap(), a.gap()) ? b : a;
}

segment edge_of(const triangle_corners& face, std::size_t i) { return {face[i], face[(i + 1) % 3]}; }

/// Where `p` falls straight onto the triangle's plane, if that is inside the triangle.
std::optional<point> foot_inside(const triangle_corners& face, const point& p) {
  const vector normal = face_normal(face);
  for (std::size_t i = 0; i < 3; ++i) {
    const auto [from, to] = edge_of(face, i);
    if (!(dot(cross(to - from, p - from), normal) > 0)) return std::nullopt;
  }
  return p - normal * (dot(p - face[0], normal) / dot(normal, normal));
}

}  // namespace

// [nearest-point]
point nearest_point(const segment& line, const point& p) {
  const vector along = line.to - line.from;
  const double ahead = dot(p - line.from, along), whole = dot(along, along);
  if (ahead <= 0) return line.from;
  return ahead >= whole ? line.to : line.from + along * (ahead / whole);
}

point nearest_point(const triangle_corners& face, const point& p) {
  if (const std::optional<point> foot = foot_inside(face, p)) return *foot;
  const auto on_edge = [&](std::size_t i) { return nearest_points{nearest_point(edge_of(face, i), p), p}; };
  return nearer(nearer(on_edge(0), on_edge(1)), on_edge(2)).on_first;
}
// [/nearest-point]

point nearest_point(const box& bounds, const point& p) {
  return {std::clamp(p.x, bounds.min.x, bounds.max.x), std::clamp(p.y, bounds.min.y, bounds.max.y),
          std::clamp(p.z, bounds.min.z, bounds.max.z)};
}

nearest_points nearest_between(const segment& first, const segment& second) {
  // Start where the endless lines come nearest, or anywhere if they are parallel; then let each end move once.
  const vector a = first.to - first.from, b = second.to - second.from, across = cross(a, b);
  const double skew = dot(across, across);
  const double t = skew > 0 ? std::clamp(dot(cross(second.from - first.from, b), across) / skew, 0.0, 1.0) : 0;
  const point on_second = nearest_point(second, first.from + a * t);
  return {nearest_point(first, on_second), on_second};
}

nearest_points nearest_between(const segment& line, const triangle_corners& face) {
  if (line.from == line.to) return {line.from, nearest_point(face, line.from)};

  // The point of the segment that is nearest to the plane settles it, if it lies over the triangle.
  const vector normal = face_normal(face);
  const double from = dot(line.from - face[0], normal), to = dot(line.to - face[0], normal);
  const bool crosses = (from < 0) != (to < 0);
  const point end = std::abs(from) < std::abs(to) ? line.from : line.to;
  const point lowest = crosses ? lerp(line.from, line.to, from / (from - to)) : end;
  if (const std::optional<point> foot = foot_inside(face, lowest)) return {lowest, crosses ? lowest : *foot};

  const auto to_edge = [&](std::size_t i) { return nearest_between(line, edge_of(face, i)); };
  return nearer(nearer(to_edge(0), to_edge(1)), to_edge(2));
}

nearest_points nearest_between(const segment& line, const box& bounds) {
  const ray along{line.from, line.to - line.from};
  if (const std::optional<double> t = intersection(along, bounds); t && *t <= 1) return {along.at(*t), along.at(*t)};

  nearest_points best =
      nearer({line.from, nearest_point(bounds, line.from)}, {line.to, nearest_point(bounds, line.to)});
  const std::array<point, 8> corners = bounds.corners();
  for (unsigned i = 0; i < 8; ++i) {
    for (const unsigned bit : {1U, 2U, 4U}) {
      if ((i & bit) == 0) best = nearer(best, nearest_between(line, segment{corners[i], corners[i | bit]}));
    }
  }
  return best;
}

}  // namespace l3d
