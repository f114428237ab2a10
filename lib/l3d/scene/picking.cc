#include <l3d/geometry/section.h>
#include <l3d/raster/reference/surface.h>
#include <l3d/scene/drawing/caps.h>
#include <l3d/scene/picking.h>

#include <algorithm>
#include <cmath>

namespace l3d {
namespace {

struct ray_search {
  ray along;
  double nearest = box::infinity;
  view_state seen{};            ///< For a shader, whose normals are in view space.
  const sight* view = nullptr;  ///< Chooses the meshes of curved shapes.
  const draw_options* options = nullptr;

  std::optional<hit> found{};
  node_path path{};
  std::vector<point> corners{};

  std::optional<hit> run(const node& root) {
    visit(root, {}, 1);
    return std::move(found);
  }

  // [search]
  void visit(const node& at, const matrix& to_world, std::uint64_t first_id) {
    if (!at.is_seen_on(view != nullptr ? view->layers() : all_layers)) return;
    const std::optional<double> entry = intersection(along, to_world * at.bounds());
    if (!entry || *entry > nearest) return;

    path.push_back(&at);
    if (const group_node* group = at.as_group()) {
      const matrix children_to_world = placement_of(at, to_world);
      for (const auto& child : group->children()) {
        visit(*child, children_to_world, first_id);
        first_id += child->counts().objects;
      }
    } else {
      try_object(static_cast<const object_node&>(at), to_world, first_id);
    }
    path.pop_back();
  }
  // [/search]

  std::span<const plane> cuts() const { return options != nullptr ? options->clip_planes : std::span<const plane>{}; }

  void try_object(const object_node& leaf, const matrix& model, std::uint64_t id) {
    const mesh& geometry = view ? view->mesh_of(leaf.shape(), model) : leaf.shape().standard_mesh();
    try_triangles({&geometry, &leaf.material(), model}, id, nullptr);
    for (const plane& cut : cuts()) {
      const std::optional<plane> local = options->caps ? cut_through(geometry, model, cut) : std::nullopt;
      if (!local) continue;
      const mesh cap{cross_section(geometry.data(), *local)};
      const material solid;
      try_triangles({&cap, &solid, model}, id, &cut);
    }
  }

  /// Whether the texture, the vertex colours or a shader leave nothing of the surface there. One that is made
  /// invisible by its `opacity` alone is still hit.
  bool is_cut_out(const instance& placed, std::size_t first_index, const triangle_hit& at, bool back) const {
    const material& look = *placed.look;
    if (look.alpha != alpha_mode::test && !(look.blends() && look.opacity > 0)) return false;
    const mesh_data& data = placed.geometry->data();
    const reference::placed_mesh where{data, look, seen, homogeneous{seen.view * -along.direction}, placed.model};
    const reference::surface side{where, std::span{data.indices}.subspan(first_index, 3), back};
    const double alpha = side.alpha_at({{1 - at.u - at.v, at.u, at.v}});
    return look.alpha == alpha_mode::test ? alpha < look.alpha_cutoff : alpha < least_alpha_with_color * look.opacity;
  }

  /// A cap is not cut by the plane that it lies in.
  void try_triangles(const instance& placed, std::uint64_t id, const plane* own_plane) {
    const mesh& geometry = *placed.geometry;
    const matrix& model = placed.model;
    const mesh_data& data = geometry.data();
    if (data.kind != primitive::triangles) return;

    // The mesh goes to the ray, not the ray to the mesh, as a transform that flattens has no inverse.
    corners.clear();
    for (const float3& position : data.positions) corners.push_back(origin(model) + model * position.as_vector());

    const bool mirrored = mirrors(model);
    const culling hidden = options != nullptr ? options->cull.value_or(placed.look->cull) : placed.look->cull;
    for (std::size_t i = 0; i < data.indices.size(); i += 3) {
      const point &a = corners[data.indices[i]], &b = corners[data.indices[i + 1]], &c = corners[data.indices[i + 2]];
      const std::optional<triangle_hit> at = intersection(along, a, b, c);
      if (!at || at->t >= nearest) continue;
      if (hidden == (at->front != mirrored ? culling::front : culling::back)) continue;
      const auto cuts_away = [&](const plane& cut) {
        return &cut != own_plane && cut.signed_distance(along.at(at->t)) < 0;
      };
      if (std::ranges::any_of(cuts(), cuts_away) || is_cut_out(placed, i, *at, at->front == mirrored)) continue;
      nearest = at->t;
      found = hit{path, id, geometry, i / 3, along.at(at->t), normalized(cross(b - a, c - a)) * (at->front ? 1 : -1)};
    }
  }
};

}  // namespace

std::optional<hit> pick(const world& scene, pixel p, const rectangle& viewport) {
  return pick(scene, scene.camera(), p, viewport);
}

std::optional<hit> pick(const world& scene, const camera& viewer, pixel p, const rectangle& viewport) {
  if (!viewport.contains(p)) return std::nullopt;
  const sight view{outlook::of(viewer, viewport), scene.options().tolerance};
  const ray along = viewer.ray_through(p.center(), viewport);
  const double to_far_plane = (viewer.far() - viewer.near()) / dot(along.direction, viewer.forward());
  return ray_search{.along = along,
                    .nearest = to_far_plane,
                    .seen = {.view = viewer.view()},
                    .view = &view,
                    .options = &scene.options()}
      .run(scene);
}

std::optional<hit> cast_ray(const node& root, const ray& r) { return ray_search{.along = r}.run(root); }

}  // namespace l3d
