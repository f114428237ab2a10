#include <l3d/scene/drawing/sight.h>
#include <l3d/scene/picking.h>

#include <algorithm>
#include <cmath>

namespace l3d {
namespace {

/// Which of `count` texels lies at `coordinate`.
int texel_at(double coordinate, texture_wrap wrap, int count) {
  if (wrap == texture_wrap::repeat) coordinate -= std::floor(coordinate);
  if (wrap == texture_wrap::mirror) coordinate = std::abs(std::remainder(coordinate, 2));
  return static_cast<int>(std::fmin(std::fmax(coordinate * count, 0), count - 1));
}

bool is_cut_out(const material& look, const mesh_data& data, std::size_t first_index, const triangle_hit& at) {
  if (look.alpha != alpha_mode::test) return false;
  const auto blended = [&](const auto& values, auto member) {
    const auto corner = [&](std::size_t k) { return values[data.indices[first_index + k]].*member; };
    return corner(0) * (1 - at.u - at.v) + corner(1) * at.u + corner(2) * at.v;
  };
  double alpha = look.opacity;
  if (!data.colors.empty()) alpha *= blended(data.colors, &color::a) / 255;
  if (look.texture && !data.texture_coordinates.empty()) {
    const image& texels = look.texture.levels().front();
    const double u = blended(data.texture_coordinates, &texture_coordinate::u) * look.sampler.repeat_u;
    const double v = blended(data.texture_coordinates, &texture_coordinate::v) * look.sampler.repeat_v;
    const int row = texels.height() - 1 - texel_at(v, look.sampler.wrap_v, texels.height());
    alpha *= texels.color_at({texel_at(u, look.sampler.wrap_u, texels.width()), row}).a / 255.0;
  }
  return alpha < look.alpha_cutoff;
}

struct ray_search {
  ray along;
  double nearest = box::infinity;
  const sight* view = nullptr;  ///< Chooses the meshes of curved shapes.
  std::optional<culling> cull{};

  std::optional<hit> found{};
  node_path path{};
  std::vector<point> corners{};

  std::optional<hit> run(const node& root) {
    visit(root, {}, 1);
    return std::move(found);
  }

  // [search]
  void visit(const node& at, const matrix& to_world, std::uint64_t first_id) {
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
      try_triangles(static_cast<const object_node&>(at), to_world, first_id);
    }
    path.pop_back();
  }
  // [/search]

  void try_triangles(const object_node& leaf, const matrix& model, std::uint64_t id) {
    const mesh& geometry = view ? view->mesh_of(leaf.shape(), model) : leaf.shape().standard_mesh();
    const mesh_data& data = geometry.data();
    if (data.kind != primitive::triangles) return;

    // The mesh goes to the ray, not the ray to the mesh, as a transform that flattens has no inverse.
    corners.clear();
    for (const float3& position : data.positions) corners.push_back(origin(model) + model * position.as_vector());

    const bool mirrored = mirrors(model);
    const culling hidden = cull.value_or(leaf.material().cull);
    for (std::size_t i = 0; i < data.indices.size(); i += 3) {
      const point &a = corners[data.indices[i]], &b = corners[data.indices[i + 1]], &c = corners[data.indices[i + 2]];
      const std::optional<triangle_hit> at = intersection(along, a, b, c);
      if (!at || at->t >= nearest) continue;
      if (hidden == (at->front != mirrored ? culling::front : culling::back)) continue;
      if (is_cut_out(leaf.material(), data, i, *at)) continue;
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
  const sight view{viewer, viewport, scene.options().tolerance};
  const ray along = viewer.ray_through(p.center(), viewport);
  const double to_far_plane = (viewer.far() - viewer.near()) / dot(along.direction, viewer.forward());
  return ray_search{.along = along, .nearest = to_far_plane, .view = &view, .cull = scene.options().cull}.run(scene);
}

std::optional<hit> cast_ray(const node& root, const ray& r) { return ray_search{.along = r}.run(root); }

}  // namespace l3d
