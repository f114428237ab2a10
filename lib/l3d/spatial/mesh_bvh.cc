#include <l3d/spatial/mesh_bvh.h>

#include <utility>

namespace l3d {

mesh_bvh::mesh_bvh(l3d::mesh geometry) : mesh_{std::move(geometry)}, triangles_{mesh_} {}

// [first-hit]
std::optional<mesh_hit> mesh_bvh::first_hit(const ray& r, double limit) const {
  std::optional<mesh_hit> nearest;
  beam path{.along = r, .limit = limit};
  triangles_.trace_triangles(path, [&](std::size_t triangle, const triangle_corners& face) {
    const std::optional<triangle_hit> at = intersection(r, face[0], face[1], face[2]);
    if (!at || at->t > path.limit || (nearest && at->t == nearest->t && triangle > nearest->triangle)) return;
    nearest = mesh_hit{*at, triangle};
    path.limit = at->t;
  });
  return nearest;
}
// [/first-hit]

bool mesh_bvh::hits_any(const ray& r, double limit) const {
  bool found = false;
  beam path{.along = r, .limit = limit};
  triangles_.trace_triangles(path, [&](std::size_t /*triangle*/, const triangle_corners& face) {
    const std::optional<triangle_hit> at = intersection(r, face[0], face[1], face[2]);
    found = at && at->t <= limit;
    if (found) path.limit = -1;
  });
  return found;
}

}  // namespace l3d
