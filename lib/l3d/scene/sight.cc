#include <l3d/math/frames.h>
#include <l3d/math/projections.h>
#include <l3d/math/transforms.h>
#include <l3d/scene/sight.h>
#include <l3d/scene/world.h>

#include <algorithm>
#include <cmath>

namespace l3d {
namespace {

/// In pixels, for wide lines and points that lie just outside a window.
constexpr double window_margin = 33;

}  // namespace

outlook outlook::of(const camera& viewer, const rectangle& viewport) {
  return {.view = viewer.view(),
          .projection = viewer.projection(viewport.aspect()),
          .viewport = viewport,
          .front = viewer.hand() == handedness::right ? winding::counter_clockwise : winding::clockwise,
          .layers = viewer.layers()};
}

// [reflected]
outlook outlook::reflected(const plane& mirror, const box& bounds, const rectangle& seen) const {
  outlook image = *this;
  image.view = view * reflection(mirror);
  image.front = front == winding::clockwise ? winding::counter_clockwise : winding::clockwise;
  image.area = seen;
  image.mirror_bounds = bounds;
  return image;
}
// [/reflected]

sight::sight(const outlook& seen, double tolerance_in_pixels) : layers_{seen.layers} {
  const matrix& lens = seen.projection;
  const matrix turn = frame({}, x_axis(seen.view), y_axis(seen.view), z_axis(seen.view)), turn_back = transposed(turn);
  parallel_ = lens(3, 2) == 0;
  const double ahead = (parallel_ ? lens(2, 2) : lens(3, 2)) < 0 ? -1 : 1;
  eye_ = point{} - turn_back * (origin(seen.view) - point{});
  forward_ = turn_back * vector{0, 0, ahead};
  const auto depth_at = [&](double z) { return ahead * (z * lens(3, 3) - lens(2, 3)) / (lens(2, 2) - z * lens(3, 2)); };
  near_ = depth_at(-1);
  far_ = depth_at(1);

  right_ = x_axis(turn_back);
  up_ = y_axis(turn_back);

  to_screen_ = viewport(seen.viewport) * lens * turn;
  window_ = box_of(seen.area);
  volume_ = view_frustum::through(window_.grown(window_margin), to_screen_);
  volume_.add(homogeneous{forward_.x, forward_.y, forward_.z, -near_});
  volume_.add(homogeneous{-forward_.x, -forward_.y, -forward_.z, far_});

  source_ = seen.mirror_bounds.value_or(box{});
  if (!seen.mirror_bounds) {
    const double z = ahead * near_, w = lens(3, 2) * z + lens(3, 3);
    for (const auto [x, y] : box_2d{{-w, -w}, {w, w}}.corners()) {
      const vector corner{(x - lens(0, 2) * z - lens(0, 3)) / lens(0, 0),
                          (y - lens(1, 2) * z - lens(1, 3)) / lens(1, 1), z};
      source_->include(eye_ + turn_back * corner);
    }
  }

  const double across = std::abs(lens(0, 0)), up = std::abs(lens(1, 1));
  tolerance_ = tolerance_in_pixels * 2 / std::max(across * seen.viewport.width, up * seen.viewport.height);

  // A line of sight at the angle θ to the axis magnifies by 1 / cos θ.
  const double spread = parallel_ ? 0 : 1;
  largest_stretch_ = std::hypot(1.0, (spread + std::abs(lens(0, 2))) / across, (spread + std::abs(lens(1, 2))) / up);
}

sight::sight(const outlook& seen, const draw_options& options) : sight{seen, options.tolerance} {
  bool walls_hide = options.style.value_or(surface_style::solid) == surface_style::solid &&
                    options.cull != culling::front && options.hidden_surfaces != hidden_surfaces::culling_only;
  for (const plane& cut : options.clip_planes) {
    add_side(cut);
    walls_hide &= std::ranges::all_of(source_->corners(), [&](const point& p) { return cut.signed_distance(p) >= 0; });
  }
  if (!walls_hide) source_.reset();
}

void sight::add_side(const plane& cut) {
  volume_.add(homogeneous{cut.normal().x, cut.normal().y, cut.normal().z, cut.signed_distance(eye_)});
}

bool sight::may_see(const box& bounds) const {
  side_set sides = all_sides();
  return may_see(bounds, sides);
}

bool sight::may_see(const box& bounds, side_set& sides) const {
  const vector to_origin = point{} - eye_;
  return volume_.may_overlap({bounds.min + to_origin, bounds.max + to_origin}, sides);
}

view_frustum sight::volume_before(const matrix& to_world) const {
  return volume_.before(translation(point{} - eye_) * to_world);
}

// [window-of]
box_2d sight::window_of(std::span<const point> corners, const matrix& to_world) const {
  box_2d covered;
  const auto include = [&](const point& p) {
    const point on_screen = to_screen_ * (point{} + (p - eye_));
    covered.include({on_screen.x, on_screen.y});
  };
  for (const point& corner : corners) {
    const point p = to_world * corner;
    const double ahead = depth_of(p) - near_;
    if (ahead >= 0) {
      include(p);
      continue;
    }
    for (const point& other : corners) {  // The hull is cut off where it passes through the near plane.
      const point q = to_world * other;
      if (const double beyond = depth_of(q) - near_; beyond > 0) include(lerp(p, q, ahead / (ahead - beyond)));
    }
  }
  return covered.grown(1);
}
// [/window-of]

sight sight::narrowed_to(const box_2d& part) const {
  sight narrower = *this;
  if (part.contains(window_)) return narrower;
  narrower.window_ = {window_.nearest_to(part.min), window_.nearest_to(part.max)};
  for (const homogeneous& side : view_frustum::through(part.grown(window_margin), to_screen_).sides()) {
    narrower.volume_.add(side);
  }
  return narrower;
}

homogeneous sight::viewpoint() const {
  if (!parallel_) return homogeneous{eye_};
  const matrix rows = transposed(to_screen_);
  const vector along = cross(x_axis(rows), y_axis(rows));
  return homogeneous{dot(along, forward_) > 0 ? -along : along};
}

double sight::tolerance_for(const box& bounds, const matrix& model) const {
  const double scale = largest_scale(model);
  if (parallel_) return tolerance_ / (largest_stretch_ * scale);

  const vector center = origin(model) - eye_ + model * (bounds.center() - point{});
  const double radius = scale * length(bounds.size()) / 2;
  const double nearest = std::max(dot(center, forward_) - radius, near_);
  const double stretch = std::min((length(center) + radius) / nearest, largest_stretch_);
  return tolerance_ * nearest / (stretch * scale);
}

}  // namespace l3d
