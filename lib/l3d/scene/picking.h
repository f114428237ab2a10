#pragma once

#include <l3d/math/pixel.h>
#include <l3d/math/ray.h>
#include <l3d/scene/paths.h>
#include <l3d/scene/world.h>

#include <cstddef>
#include <cstdint>
#include <optional>

namespace l3d {

/// Where a ray meets a scene. Its pointers are valid until those nodes are removed.
struct hit {
  node_path path;              ///< From the root to the object. This tells one instance from another.
  std::uint64_t instance = 0;  ///< The id that the instance is drawn with.
  l3d::mesh mesh;              ///< Of a curved shape, the mesh that was drawn.
  std::size_t triangle = 0;    ///< Its corners are `mesh.data().indices[3 * triangle]` and the next two.
  point position;              ///< In world space.
  vector normal;               ///< Of the triangle, in world space, on the side that the ray came from.
  double t = 0;                ///< How far along the ray: a distance, if its direction has length 1.

  const object_node& object() const { return static_cast<const object_node&>(*path.back()); }
};

// These find triangles, whatever their style, and pass through hidden nodes, culled faces and the holes that a
// texture or a shader cuts. They need no drawn frame. To find lines and points too, use `rasterizer_3d::id_at` and
// `find_instance`.

/// The nearest triangle that is drawn at the centre of pixel `p`.
std::optional<hit> pick(const world& scene, pixel p, const rectangle& viewport);
std::optional<hit> pick(const world& scene, const camera& viewer, pixel p, const rectangle& viewport);

/// The first triangle along any ray, up to `r.at(limit)`. Curved shapes count as their standard meshes, and every node
/// stands where its transforms put it. Of triangles that are equally far, it is the first of the first instance.
std::optional<hit> cast_ray(const node& root, const ray& r, double limit = box::infinity);

/// Whether there is one. This is quicker, as any will do.
bool hits_any(const node& root, const ray& r, double limit = box::infinity);

}  // namespace l3d
