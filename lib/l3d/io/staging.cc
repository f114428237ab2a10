#include <l3d/error.h>
#include <l3d/io/finish/cameras.h>
#include <l3d/io/stagecraft/lighting.h>
#include <l3d/io/staging.h>
#include <l3d/math/quaternion.h>
#include <l3d/math/transforms.h>
#include <l3d/scene/paths.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace l3d {
namespace {

/// From the model toward the eye, with y up. With no side given, it shows the front, the right and the top.
vector direction_of(std::optional<viewpoint> side) {
  if (!side) return {0.55, 0.4, 1};
  constexpr std::array<vector, 7> directions{
      {{0, 0, 1}, {0, 0, -1}, {-1, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {1, 1, 1}}};
  return directions[static_cast<std::size_t>(*side)];
}

/// The point on the camera's axis that is level with the middle of the model.
point point_ahead(const camera& viewer, const box& bounds) {
  if (bounds.empty()) return viewer.position() + viewer.forward();
  const double middle = dot(bounds.center() - viewer.position(), viewer.forward());
  const double ahead = middle > 0 ? middle : length(bounds.size()) / 4;
  return viewer.position() + viewer.forward() * (ahead > 0 ? ahead : 1);
}

}  // namespace

stage::stage(l3d::world& scene, model&& shown, const view_settings& settings, double aspect)
    : world_{scene},
      settings_{settings},
      background_{settings.background.value_or(shown.background.value_or(color{46, 50, 58}))},
      bounds_{tight_bounds(*shown.root)},
      up_{normalized(settings.up.value_or(settings.z_up ? vector{0, 0, 1} : shown.up))},
      field_of_view_{settings.field_of_view.value_or(settings.eye ? 45_deg : 30_deg)} {
  if (up_ == vector{}) throw error{"the up direction has no length"};
  if (settings.light == vector{}) throw error{"the light's direction has no length"};

  actor_ = dynamic_cast<actor*>(shown.root.get());
  start_clip();
  const std::optional<l3d::camera> own = io::choose_camera(shown, settings, aspect);
  if (own) note_camera(*own);
  world_.clear();
  world_.options() = {};
  world_.camera() = l3d::camera{};
  world_.add(shown.root);
  world_.options().shading = settings.shading;
  if (settings.wireframe) world_.options().style = surface_style::wireframe;
  lighting_ = std::make_shared<io::stage_lighting>(std::move(shown));
  relight(settings);
  aim(own, aspect);
  fit_depth_range();
}

void stage::aim(std::optional<l3d::camera> own, double aspect) {
  if (own && !own->is_parallel() && !settings_.field_of_view) field_of_view_ = own->vertical_field_of_view(aspect);
  if (own) camera() = *own;
  if (!own || settings_.eye || settings_.field_of_view) camera().set_perspective(field_of_view_);

  if (settings_.eye) {
    target_ = settings_.target.value_or(bounds_.empty() ? point{} : bounds_.center());
    const bool looks_along_up = !settings_.up && length(cross(normalized(target_ - *settings_.eye), up_)) < 1e-9;
    if (looks_along_up && up_.y == 0) up_ = {0, 1, 0};
    camera().look_at(*settings_.eye, target_, up_);
  } else if (own) {
    target_ = settings_.target.value_or(point_ahead(*own, bounds_));
    if (settings_.target || settings_.up || settings_.z_up) camera().look_at(own->position(), target_, up_);
  } else {
    if (settings_.orthographic) camera().set_orthographic(1);
    turn_to(direction_of(settings_.side));
    frame(aspect);
    if (settings_.target) camera().move(*settings_.target - target_);
    target_ = settings_.target.value_or(target_);
  }
  if (settings_.orthographic) set_orthographic(true);
}

void stage::turn_to(const vector& toward_eye) {
  const quaternion upright = quaternion::between({0, 1, 0}, up_);
  const bool is_vertical = toward_eye.x == 0 && toward_eye.z == 0;
  const vector top = is_vertical ? vector{0, 0, -toward_eye.y} : vector{0, 1, 0};
  camera().look_at(point{} + upright * toward_eye, {}, upright * top);
}

void stage::frame(double aspect, std::optional<viewpoint> side) {
  if (side) turn_to(direction_of(side));
  camera().frame(bounds_, aspect);
  is_framed_ = true;
  if (bounds_.empty()) return;
  target_ = bounds_.center();
  close_in(aspect);
}

/// A model seldom reaches the corners of its box, so this goes by its vertices.
void stage::close_in(double aspect) {
  l3d::camera& viewer = camera();
  constexpr double filled = 0.88;
  const vector_2d half = viewer.extent_at(1, aspect) * (filled / 2);
  const vector back = viewer.is_parallel() ? vector{} : -viewer.forward();

  // For each side of the picture: how far back the eye must be, or how much of a parallel view is needed.
  double needed = 0;
  for (const vector& aside : {viewer.right() / half.x, viewer.up() / half.y}) {
    const vector a = back + aside, b = back - aside;
    const box reach = bounds_under(matrix{a.x, a.y, a.z, 0, b.x, b.y, b.z, 0, 0, 0, 0, 0, 0, 0, 0, 1} *
                                   translation(point{} - target_));
    needed = std::max({needed, reach.max.x, reach.max.y});
  }
  if (!std::isnormal(needed)) return;
  if (viewer.is_parallel()) return viewer.zoom(1 / needed);
  viewer.move_to(target_ + back * std::max(needed, 0.6 * length(bounds_.size())));
}

void stage::frame_for_turning(double aspect) {
  const auto breadth = [&](const l3d::camera& viewer) {
    return viewer.extent_at(distance(viewer.position(), target_), 1).y;
  };
  const l3d::camera start = camera();
  for (int step = 1; step < 72; ++step) {
    l3d::camera turned = start;
    turned.orbit(target_, up_, 5_deg * step);
    turned.frame(bounds_, aspect);
    turned.orbit(target_, up_, -5_deg * step);
    if (breadth(turned) > breadth(camera())) camera() = turned;
  }
}

void stage::set_orthographic(bool orthographic) {
  l3d::camera& viewer = camera();
  if (orthographic == viewer.is_parallel()) return;
  const double ahead = std::abs(dot(target_ - viewer.position(), viewer.forward()));
  const double height = viewer.extent_at(ahead, 1).y;
  if (orthographic) {
    viewer.set_orthographic(height);
  } else {
    viewer.set_depth_range(height / 1000, height * 1000);
    viewer.set_perspective(field_of_view_);
    viewer.move_forward(ahead - height / (2 * tan(field_of_view_ / 2)));
  }
}

void stage::fit_depth_range(box reach) {
  l3d::camera& viewer = camera();
  reach.include(bounds_);
  if (current_clip() != nullptr) reach.include(actor_->bounds());
  viewer.fit_depth_range(reach);
  if (!settings_.near && !settings_.far) return;

  // A plane that was not given makes way for one that was.
  const double near = settings_.near ? *settings_.near : std::min(viewer.near(), *settings_.far / 2);
  viewer.set_depth_range(near, settings_.far.value_or(std::max(viewer.far(), near * 2)));
}

}  // namespace l3d
