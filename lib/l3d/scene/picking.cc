#include <l3d/geometry/section.h>
#include <l3d/raster/reference/surface.h>
#include <l3d/scene/drawing/caps.h>
#include <l3d/scene/picking.h>
#include <l3d/scene/searching/beam_walk.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace l3d {
namespace {

class ray_search final : public beam_walk {
 public:
  explicit ray_search(const beam& along) : beam_walk{along} {}

  /// Finds what is drawn.
  ray_search(const beam& along, const sight& view, const draw_options& options, const matrix& to_view)
      : beam_walk{along, &view}, options_{&options}, to_view_{to_view} {}

  std::optional<hit> nearest_in(const node& root) && {
    run(root);
    return std::move(found_);
  }

  bool finds_any_in(const node& root) && {
    any_will_do_ = true;
    run(root);
    return path().limit < 0;
  }

 private:
  bool is_there(const node& at) const override {
    return at.is_seen_on(view() != nullptr ? view()->layers() : all_layers);
  }
  std::span<const plane> cuts() const { return options_ != nullptr ? options_->clip_planes : std::span<const plane>{}; }

  void reach(const object_node& leaf, const step& here, const space& placed) override {
    const matrix& model = placed.to_world;
    const mesh& geometry = view() != nullptr ? view()->mesh_of(leaf.shape(), model) : leaf.shape().standard_mesh();
    const instance whole{&geometry, &leaf.material(), model};
    for_each_triangle(leaf, geometry, placed, [&](std::size_t triangle, const triangle_corners& corners) {
      try_triangle(whole, here, triangle, corners, nullptr);
    });
    for (const plane& cut : cuts()) {
      const std::optional<plane> local = options_->caps ? cut_through(geometry, model, cut) : std::nullopt;
      if (!local) continue;
      const mesh cap{cross_section(geometry.data(), *local)};
      const material solid;
      for (std::size_t i = 0; i < cap.primitive_count(); ++i) {
        try_triangle({&cap, &solid, model}, here, i, corners_in_world(corners_of(cap.data(), i), placed), &cut);
      }
    }
  }

  /// Whether the texture, the vertex colours or a shader leave nothing of the surface there. One that is made
  /// invisible by its `opacity` alone is still hit.
  bool is_cut_out(const instance& placed, std::size_t first_index, const triangle_hit& at, bool back) const {
    const material& look = *placed.look;
    if (look.alpha != alpha_mode::test && !(look.blends() && look.opacity > 0)) return false;
    const view_state seen{.view = to_view_};
    const mesh_data& data = placed.geometry->data();
    const reference::placed_mesh where{data, look, seen, homogeneous{seen.view * -path().along.direction},
                                       placed.model};
    const reference::surface side{where, std::span{data.indices}.subspan(first_index, 3), back};
    const double alpha = side.alpha_at({{1 - at.u - at.v, at.u, at.v}});
    return look.alpha == alpha_mode::test ? alpha < look.alpha_cutoff : alpha < least_alpha_with_color * look.opacity;
  }

  /// A cap is not cut by the plane that it lies in.
  void try_triangle(const instance& placed, const step& here, std::size_t triangle, const triangle_corners& corners,
                    const plane* own_plane) {
    const std::optional<triangle_hit> at = intersection(path().along, corners[0], corners[1], corners[2]);
    if (!at || at->t > path().limit) return;
    const bool back = at->front == mirrors(placed.model);
    const culling hidden = options_ != nullptr ? options_->cull.value_or(placed.look->cull) : placed.look->cull;
    if (hidden == (back ? culling::back : culling::front)) return;
    const point position = path().along.at(at->t);
    const auto cuts_away = [&](const plane& cut) { return &cut != own_plane && cut.signed_distance(position) < 0; };
    if (std::ranges::any_of(cuts(), cuts_away) || is_cut_out(placed, 3 * triangle, *at, back)) return;
    if (any_will_do_) return stop();

    const std::uint64_t id = here.first_id();
    if (found_ && at->t == found_->t && std::pair{id, triangle} > std::pair{found_->instance, found_->triangle}) return;
    const vector normal = normalized(face_normal(corners)) * (at->front ? 1 : -1);
    found_ =
        hit{found_ ? std::move(found_->path) : node_path{}, id, *placed.geometry, triangle, position, normal, at->t};
    here.write_path(found_->path);
    shorten_to(at->t);
  }

  const draw_options* options_ = nullptr;
  matrix to_view_;  ///< For a shader, whose normals are in view space.
  bool any_will_do_ = false;
  std::optional<hit> found_;
};

}  // namespace

std::optional<hit> pick(const world& scene, pixel p, const rectangle& viewport) {
  return pick(scene, scene.camera(), p, viewport);
}

std::optional<hit> pick(const world& scene, const camera& viewer, pixel p, const rectangle& viewport) {
  if (!viewport.contains(p)) return std::nullopt;
  const sight view{outlook::of(viewer, viewport), scene.options()};
  const ray along = viewer.ray_through(p.center(), viewport);
  const double to_far_plane = (viewer.far() - viewer.near()) / dot(along.direction, viewer.forward());
  return ray_search{beam{.along = along, .limit = to_far_plane}, view, scene.options(), viewer.view()}.nearest_in(
      scene);
}

std::optional<hit> cast_ray(const node& root, const ray& r, double limit) {
  return ray_search{beam{.along = r, .limit = limit}}.nearest_in(root);
}

bool hits_any(const node& root, const ray& r, double limit) {
  return limit >= 0 && ray_search{beam{.along = r, .limit = limit}}.finds_any_in(root);
}

}  // namespace l3d
