#include <l3d/geometry/polyhedra.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace l3d {
namespace {

using directions = std::vector<vector>;

/// Each seed with its coordinates in all three cyclic orders and with every choice of signs, at length 1.
directions symmetric_copies(const directions& seeds) {
  directions all;
  for (const auto& [a, b, c] : seeds) {
    for (const vector& turned : {vector{a, b, c}, vector{b, c, a}, vector{c, a, b}}) {
      for (const point& corner : box{point{} - turned, point{} + turned}.corners()) {
        const vector copy = normalized(corner - point{});
        if (std::ranges::find(all, copy) == all.end()) all.push_back(copy);
      }
    }
  }
  return all;
}

/// Adds the face that looks toward `normal`: the corners that reach furthest that way, in counter-clockwise order.
void add_face(mesh_data& solid, directions corners, const vector& normal) {
  const vector furthest = std::ranges::max(corners, {}, [&](const vector& v) { return dot(v, normal); });
  std::erase_if(corners, [&](const vector& v) { return dot(furthest - v, normal) > 1e-9; });
  const vector right = normalized(cross(furthest, normal)), up = cross(normal, right);
  const auto on_face = [&](const vector& v) { return normalized(vector_2d{dot(v, right), dot(v, up)}); };
  std::ranges::sort(corners, {}, [&](const vector& v) { return std::atan2(on_face(v).y, on_face(v).x); });

  const auto first = static_cast<std::uint32_t>(solid.positions.size());
  for (const vector& corner : corners) {
    solid.positions.emplace_back(corner / 2);
    solid.normals.emplace_back(normal);
    solid.texture_coordinates.emplace_back(0.5 + on_face(corner).x / 2, 0.5 + on_face(corner).y / 2);
  }
  for (std::uint32_t i = 2; i < corners.size(); ++i) {
    solid.indices.insert(solid.indices.end(), {first, first + i - 1, first + i});
  }
}

/// The faces of a regular solid look toward the corners of another, its dual.
mesh regular_solid(const directions& corners, const directions& corners_of_dual) {
  mesh_data solid;
  for (const vector& normal : corners_of_dual) add_face(solid, corners, normal);
  return mesh{std::move(solid)};
}

directions cube_corners() { return symmetric_copies({{1, 1, 1}}); }
directions icosahedron_corners() { return symmetric_copies({{0, 1, std::numbers::phi}}); }
directions dodecahedron_corners() {
  return symmetric_copies({{1, 1, 1}, {0, std::numbers::phi, 1 / std::numbers::phi}});
}

/// Every other corner of a cube; `sign` says which four.
directions tetrahedron_corners(double sign) {
  directions corners = cube_corners();
  std::erase_if(corners, [sign](const vector& v) { return v.x * v.y * v.z * sign < 0; });
  return corners;
}

}  // namespace

mesh tetrahedron() {
  static const mesh shared = regular_solid(tetrahedron_corners(1), tetrahedron_corners(-1));
  return shared;
}

mesh octahedron() {
  static const mesh shared = regular_solid(symmetric_copies({{1, 0, 0}}), cube_corners());
  return shared;
}

mesh dodecahedron() {
  static const mesh shared = regular_solid(dodecahedron_corners(), icosahedron_corners());
  return shared;
}

mesh icosahedron() {
  static const mesh shared = regular_solid(icosahedron_corners(), dodecahedron_corners());
  return shared;
}

}  // namespace l3d
