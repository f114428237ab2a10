#include <l3d/error.h>
#include <l3d/geometry/normals.h>
#include <l3d/geometry/polygon.h>
#include <l3d/geometry/solids.h>
#include <l3d/geometry/surface.h>
#include <l3d/geometry/triangulation.h>
#include <l3d/math/frames.h>
#include <l3d/math/quaternion.h>
#include <l3d/math/transforms.h>

#include <algorithm>
#include <cmath>

namespace l3d {
namespace {

/// How far along a line of points each one lies, from 0 to 1.
template <class Point>
std::vector<double> shares_of_length(const std::vector<Point>& points) {
  std::vector<double> shares{0};
  for (std::size_t i = 1; i < points.size(); ++i) shares.push_back(shares.back() + distance(points[i - 1], points[i]));
  const double whole = shares.back() > 0 ? shares.back() : 1;
  for (double& share : shares) share /= whole;
  return shares;
}

/// A grid with a vertex at `position(column, row)` for each of the texture coordinates `us` and `vs`.
template <class Position>
mesh_data skin(const std::vector<double>& us, const std::vector<double>& vs, Position position) {
  const int columns = static_cast<int>(us.size()) - 1, rows = static_cast<int>(vs.size()) - 1;
  mesh_data grid = parametric_surface(columns, rows, [&](double u, double v) {
    return surface_point{position(std::lround(u * columns), std::lround(v * rows))};
  });
  for (std::size_t i = 0; i < grid.positions.size(); ++i)
    grid.texture_coordinates[i] = {us[i % us.size()], vs[i / us.size()]};
  return grid;
}

using ring = std::vector<point_2d>;

/// The polygon, running counter-clockwise if `sign` is 1 and clockwise if it is −1.
ring wound(ring corners, double sign) {
  const double area = signed_area(corners);
  if (!std::isnormal(area)) throw error{"solid: a section or one of its holes has no area"};
  if (area * sign < 0) std::ranges::reverse(corners);
  return corners;
}

/// A face that looks along +z, with a texture stretched over its bounds. The rings after the first are holes.
mesh_data cap_of(const std::vector<ring>& rings) {
  mesh_data cap{.indices = triangulate(rings.front(), std::span{rings}.subspan(1))};
  box bounds;
  for (const auto& [x, y] : rings.front()) bounds.include({x, y, 0});
  for (const ring& corners : rings) {
    for (const auto& [x, y] : corners) {
      cap.positions.emplace_back(x, y, 0);
      cap.normals.emplace_back(0, 0, 1);
      cap.texture_coordinates.emplace_back((x - bounds.min.x) / bounds.size().x, (y - bounds.min.y) / bounds.size().y);
    }
  }
  return cap;
}

/// A frame for the section at each point of the path. A closed path has its first point at its end as well.
std::vector<matrix> frames_along(const std::vector<point>& path, closure ends) {
  const std::size_t steps = path.size() - 1;
  const auto heading = [&](std::size_t step) { return normalized(path[step % steps + 1] - path[step % steps]); };

  // At each corner the section turns no more than it must.
  std::vector<vector> rights{x_axis(transposed(look_at(point{} + heading(0), {})))};
  for (std::size_t i = 1; i <= steps; ++i)
    rights.push_back(quaternion::between(heading(i - 1), heading(i)) * rights.back());

  // Round a closed path it comes back turned, and that is undone a little at each step.
  const double twist = std::atan2(dot(cross(rights.back(), rights[0]), heading(0)), dot(rights.back(), rights[0]));
  const bool closed = ends == closure::closed;

  std::vector<matrix> frames;
  for (std::size_t i = 0; i < steps; ++i) {
    const vector ahead = heading(i), right = rotation(ahead, radians(closed ? twist * i / steps : 0)) * rights[i];
    // Sliding the section along the path, into the plane that halves the corner, keeps the solid's thickness.
    const vector mitre = normalized(ahead + (i > 0 || closed ? heading(i + steps - 1) : ahead));
    const auto slid = [&](const vector& v) { return v - ahead * (dot(v, mitre) / std::max(dot(ahead, mitre), 0.1)); };
    frames.push_back(frame(path[i], slid(right), slid(cross(ahead, right)), ahead));
  }
  const vector last = heading(steps - 1), right = rights[steps - 1];
  frames.push_back(closed ? frames.front() : frame(path.back(), right, cross(last, right), last));
  return frames;
}

mesh swept(const std::vector<ring>& rings, std::vector<point> path, closure ends, angle crease) {
  if (ends == closure::closed && !path.empty()) path.push_back(path.front());
  path.erase(std::unique(path.begin(), path.end()), path.end());
  if (path.size() < 2) throw error{"sweep: the path needs two distinct points"};
  const std::vector<matrix> frames = frames_along(path, ends);

  mesh_data solid;
  for (ring corners : rings) {
    corners.push_back(corners.front());
    append(solid, skin(shares_of_length(corners), shares_of_length(path), [&](std::size_t corner, std::size_t stop) {
             // Rounded to floats first, as the caps are, so that the two meet exactly.
             return frames[stop] * float3{corners[corner].x, corners[corner].y, 0}.as_point();
           }));
  }
  if (ends == closure::open) {
    const mesh_data cap = cap_of(rings);
    append(solid, cap, frames.front() * scaling({1, 1, -1}));
    append(solid, cap, frames.back());
  }
  return mesh{with_normals(std::move(solid), crease)};
}

}  // namespace

mesh extrusion(const std::vector<point_2d>& section, double depth, angle crease) {
  return extrusion(section, {}, depth, crease);
}

mesh extrusion(const std::vector<point_2d>& section, const std::vector<std::vector<point_2d>>& holes, double depth,
               angle crease) {
  if (!(depth > 0)) throw error{"extrusion: the depth must be above 0"};
  std::vector<ring> rings{wound(section, 1)};
  for (const ring& hole : holes) rings.push_back(wound(hole, -1));
  return swept(rings, {{0, 0, -depth / 2}, {0, 0, depth / 2}}, closure::open, crease);
}

mesh sweep(const std::vector<point_2d>& section, const std::vector<point>& path, closure ends, angle crease) {
  return swept({wound(section, 1)}, path, ends, crease);
}

mesh revolution(const std::vector<point_2d>& profile, int segments, angle crease) {
  if (profile.size() < 2) throw error{"revolution: it takes at least 2 points"};
  require_segments(segments);
  std::vector<double> turns;
  for (int i = 0; i <= segments; ++i) turns.push_back(1.0 * i / segments);
  const auto position = [&](std::size_t column, std::size_t row) {
    const vector_2d out = around_circle(turns[column]) * profile[row].x;
    return point{out.x, profile[row].y, -out.y};
  };
  return mesh{with_normals(skin(turns, shares_of_length(profile), position), crease)};
}

shape revolution(const std::vector<point_2d>& profile, angle crease) {
  const box bounds = revolution(profile, 4, crease).bounds();
  return {[profile, crease](int segments) { return revolution(profile, segments, crease); },
          circle_roughness(bounds.max.x), bounds};
}

}  // namespace l3d
