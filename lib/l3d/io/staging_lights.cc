// How a stage lights and draws its model.

#include <l3d/io/stagecraft/ground.h>
#include <l3d/io/stagecraft/lighting.h>
#include <l3d/math/quaternion.h>
#include <l3d/math/transforms.h>
#include <l3d/scene/paths.h>

#include <ranges>
#include <utility>

namespace l3d {

void stage::relight(const view_settings& changed) {
  view_settings wanted = settings_;
  wanted.shading = world_.options().shading;
  wanted.environment = changed.environment;
  wanted.backdrop = changed.backdrop;
  wanted.exposure = changed.exposure;
  wanted.stops = changed.stops;
  wanted.variant = changed.variant;
  wanted.shadows = changed.shadows;
  wanted.ground = changed.ground;
  lighting_->set_up(wanted, up_, world_.options());
  settings_ = wanted;
  ground_bounds_.reset();
}

void stage::set_up(const vector& up) {
  if (std::exchange(up_, up) != up) relight(settings_);
}

const std::string& stage::environment_name() const { return lighting_->environment_name(); }

std::vector<std::string> stage::variant_names() const {
  return {std::from_range, lighting_->shown().variants | std::views::transform(&material_variant::name)};
}

void stage::aim_lights() {
  if (world_.options().shading.has_value() != lighting_->is_for_shading()) relight(settings_);
  lighting_->follow(camera(), world_.options());
}

std::shared_ptr<node> stage::ground() {
  const matrix upright = rotation(quaternion::between(up_, {0, 1, 0}));
  if (!ground_bounds_) ground_bounds_ = bounds_under(upright);
  std::vector<light> lights;
  world_.options().lights ? lights.assign_range(*world_.options().lights) : collect_lights(world_, lights);
  return io::ground_under(*ground_bounds_, upright, lights);
}

draw_statistics stage::draw(rasterizer_3d& rasterizer) {
  aim_lights();
  rasterizer.clear(background_);
  if (!settings_.ground || world_.options().style || bounds_.empty()) {
    fit_depth_range();
    return world_.draw(rasterizer);
  }
  // The ground is in the world only while it is drawn, so that nothing counts, frames or picks it.
  const auto take_away = [this](node* floor) { world_.remove(*floor); };
  const std::unique_ptr<node, decltype(take_away)> floor{&world_.add(ground()), take_away};
  fit_depth_range(floor->bounds());
  return world_.draw(rasterizer);
}

void stage::draw_model_alone(rasterizer_3d& rasterizer) {
  aim_lights();
  const texture sky = std::exchange(world_.options().sky, {});
  const bool has_ground = std::exchange(settings_.ground, false);
  draw(rasterizer);
  world_.options().sky = sky;
  settings_.ground = has_ground;
}

}  // namespace l3d
