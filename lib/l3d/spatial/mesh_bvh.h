#pragma once

#include <l3d/geometry/mesh.h>
#include <l3d/spatial/bvh.h>

#include <array>
#include <cstddef>
#include <optional>

namespace l3d {

/// `data.indices` must be filled in.
inline triangle_corners corners_of(const mesh_data& data, std::size_t triangle) {
  const auto corner = [&](std::size_t k) { return data.positions[data.indices[3 * triangle + k]].as_point(); };
  return {corner(0), corner(1), corner(2)};
}

/// Toward the front, and twice as long as the triangle's area.
constexpr vector face_normal(const triangle_corners& t) { return cross(t[1] - t[0], t[2] - t[0]); }

struct mesh_hit : triangle_hit {
  std::size_t triangle = 0;
};

/// A mesh with a hierarchy over its triangles. Rays meet both sides of them, and pass through lines and points.
class mesh_bvh {
 public:
  explicit mesh_bvh(l3d::mesh geometry);

  const l3d::mesh& mesh() const { return mesh_; }
  const bvh& triangles() const { return triangles_; }

  /// The hit with the least t, up to `limit`. Of several, that of the first triangle.
  std::optional<mesh_hit> first_hit(const ray& r, double limit = box::infinity) const;

  /// Whether there is one. This is quicker, as any will do.
  bool hits_any(const ray& r, double limit = box::infinity) const;

 private:
  l3d::mesh mesh_;
  bvh triangles_;
};

}  // namespace l3d
