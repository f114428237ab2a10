#include <l3d/math/frames.h>
#include <l3d/math/projections.h>
#include <l3d/math/transforms.h>
#include <l3d/raster/window_space.h>
#include <l3d/scene/drawing/light_outlooks.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <ranges>

namespace l3d {
namespace {

struct ball {
  point center;
  double radius;
};

// [snapping]
/// A map's centre lies on a grid of this many steps to its side, and so on the grid of its texels.
constexpr double steps_across = 16;

double snapped(double value, double step) { return step * std::round(value / step); }

/// The next size up of 1, 1.19, 1.41, 1.68, 2, 2.38 …, which stays the same while things move a little.
double steady_size(double size) { return std::exp2(std::ceil(4 * std::log2(size)) / 4); }

/// A ball about a point of the grid that holds `exact`, with room to spare for the filter.
ball steadied(const ball& exact) {
  const double radius = steady_size(exact.radius * (1 + 1.5 / steps_across)), step = 2 * radius / steps_across;
  return {{snapped(exact.center.x, step), snapped(exact.center.y, step), snapped(exact.center.z, step)}, radius};
}
// [/snapping]

/// Around what an outlook sees between two depths. Its size does not change as the outlook turns or moves.
ball around_slice(const outlook& seen, double near, double far) {
  const sight view{seen, 0};
  const matrix& lens = seen.projection;
  const double ahead = (seen.view * view.forward()).z < 0 ? -1 : 1;
  box slice;
  for (const point& corner : box{{-1, -1, near}, {1, 1, far}}.corners()) {
    const double z = ahead * corner.z, w = lens(3, 2) * z + lens(3, 3);
    slice.include(point{(corner.x * w - lens(0, 2) * z - lens(0, 3)) / lens(0, 0),
                        (corner.y * w - lens(1, 2) * z - lens(1, 3)) / lens(1, 1), z});
  }
  return {view.eye() + transposed(seen.view) * (slice.center() - point{}), length(slice.size()) / 2};
}

class light_fitter {
 public:
  light_fitter(const shadowed_view& wanted, std::vector<outlook>& to) : wanted_{wanted}, to_{to} {}

  void operator()(const ambient_light& /*source*/) const {}

  /// A mirror borrows the camera's cascades, which are drawn already, and adds one for all else that it shows.
  void operator()(const directional_light& source) const {
    if (!std::isnormal(length(source.direction))) return;
    const matrix turn = look_at({}, point{} + source.direction);
    const box scene = turn * scene_;
    const ball whole =
        steadied({scene.center(), std::max({scene.size().x, scene.size().y, scene.size().z / 1024}) / 2});
    const std::size_t first = to_.size();
    bool has_whole = false;
    const auto add_slice = [&](const outlook& seen, double near, double far) {
      constexpr double worthwhile = 0.6;
      const ball slice = around_slice(seen, near, far), cascade = steadied({turn * slice.center, slice.radius});
      const bool takes_whole = cascade.radius > worthwhile * whole.radius;
      if (!has_whole || !takes_whole) add_parallel(turn, takes_whole ? whole : cascade, scene);
      has_whole |= takes_whole;
    };
    if (wanted_.seen.view != wanted_.camera.view) {
      const auto [nearest, farthest] = depths_to_cover(view_);
      view_.is_parallel() ? add_slice(wanted_.seen, nearest, farthest)
                          : add_slice(wanted_.seen, 0, next_cascade_end(farthest));
    }
    for_each_cascade([&](double near, double far) { add_slice(wanted_.camera, near, far); });
    std::ranges::sort(to_ | std::views::drop(first), std::greater{},
                      [](const outlook& map) { return map.projection(0, 0); });
  }

  void operator()(const point_light& source) const {
    if (!aim_at_scene(source.position, widest_cone)) look_all_round(source.position);
  }

  void operator()(const spot_light& source) const {
    if (aim_at_scene(source.position, std::min(source.angle, widest_cone))) return;
    if (source.angle > widest_cone) return look_all_round(source.position);
    if (source.angle > 0_deg && source.direction != vector{})
      add_cone(source.position, source.direction, source.angle, side_);
  }

 private:
  /// Past this, one map's texels are too coarse in the middle.
  static constexpr angle widest_cone = 55_deg;

  // [cascades]
  /// Cascades end at fixed depths, 1, 3, 9, 27 …, so their sizes do not change as the camera moves.
  static constexpr double growth = 3;
  static double next_cascade_end(double depth) {
    return std::pow(growth, std::ceil(std::log(depth) / std::log(growth)));
  }

  void for_each_cascade(const auto& take) const {
    const sight view{wanted_.camera, 0};
    auto [nearest, farthest] = depths_to_cover(view);
    if (view.is_parallel()) return take(nearest, farthest);

    // Little that is seen lies as close as the near plane, unless that has been fitted to the scene.
    constexpr int most_cascades = 5, past_near_plane = 30;
    nearest = std::max(nearest, std::min(past_near_plane * view.near(), farthest / (growth * growth)));
    double far = next_cascade_end(farthest);
    for (int count = 1; count < most_cascades && far / growth > nearest; ++count, far /= growth)
      take(far / growth, far);
    take(0, far);
  }
  // [/cascades]

  std::pair<double, double> depths_to_cover(const sight& view) const {
    double nearest = box::infinity, farthest = -box::infinity;
    for (const point& corner : scene_.corners()) {
      nearest = std::min(nearest, view.depth_of(corner));
      farthest = std::max(farthest, view.depth_of(corner));
    }
    nearest = std::max(nearest, view.near());
    return {nearest, std::max(std::min({farthest, view.far(), wanted_.reach}), nearest)};
  }

  /// It reaches through the whole scene, so that casters out of view cast too.
  void add_parallel(const matrix& turn, const ball& area, const box& scene) const {
    const double step = steady_size(length(scene.size())) / 4, r = area.radius;
    const double top = snapped(scene.max.z, step) + step, bottom = snapped(scene.min.z, step) - step;
    add(translation(point{} - point{area.center.x, area.center.y, top}) * turn,
        orthographic(-r, r, -r, r, 0, top - bottom), side_);
  }

  bool aim_at_scene(const point& lamp, angle widest) const {
    const ball scene = steadied({scene_.center(), length(scene_.size()) / 2});
    const double sine = scene.radius / distance(lamp, scene.center);
    if (!(sine < sin(widest))) return false;
    add_cone(lamp, scene.center - lamp, radians(std::asin(sine)), side_);
    return true;
  }

  void look_all_round(const point& lamp) const {
    for (const vector& way : {vector{0, -1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, 1, 0}}) {
      add_cone(lamp, way, 45_deg, side_ / 2);
    }
  }

  void add_cone(const point& lamp, const vector& way, angle half, int side) const {
    if (!is_finite(lamp + way)) return;
    constexpr double far_over_near = 4096, spare_texels = 2 * (shadow_margin + 2);
    const double far = std::exp2(std::ceil(std::log2(distance(lamp, scene_.center()) + length(scene_.size()) / 2)));
    const double near = far / far_over_near, reach = tan(half) * side / (side - spare_texels);
    const matrix view = look_at({}, point{} + way) * translation(point{} - lamp);

    box lit{lamp, lamp};
    for (const point& corner : box{{-reach, -reach, -1}, {reach, reach, -1}}.corners()) {
      lit.include(lamp + transposed(view) * (corner - point{}) * far);
    }
    if (view_.may_see(lit))
      add(view, frustum(-reach * near, reach * near, -reach * near, reach * near, near, far), side);
  }

  void add(const matrix& view, const matrix& projection, int side) const {
    to_.push_back(
        {.view = view, .projection = projection, .viewport = {0, 0, side, side}, .layers = wanted_.seen.layers});
  }

  const shadowed_view& wanted_;
  sight view_{wanted_.seen, 0};
  const box& scene_ = wanted_.scene;
  int side_ = wanted_.side;
  std::vector<outlook>& to_;
};

}  // namespace

void add_light_outlooks(const light& source, const shadowed_view& wanted, std::vector<outlook>& to) {
  if (!wanted.scene.empty() && std::isnormal(length(wanted.scene.size()))) std::visit(light_fitter{wanted, to}, source);
}

}  // namespace l3d
