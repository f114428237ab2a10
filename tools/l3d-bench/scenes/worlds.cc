#include "tools/l3d-bench/scenes/worlds.h"

#include <l3d/geometry/normals.h>
#include <l3d/geometry/shapes.h>
#include <l3d/geometry/surface.h>
#include <l3d/math/transforms.h>
#include <l3d/scene/world.h>

#include <cmath>
#include <utility>

#include "tools/l3d-bench/scenes/five_scenes.h"

namespace l3d::bench {
namespace {

/// A scene's parts as the objects of a world.
class scene_world_app final : public pipeline {
 public:
  scene_world_app(const factory_manager& factories, const scene& shown)
      : pipeline{factories, {.width = shown.size.width, .height = shown.size.height}}, eye_{shown.eye} {
    for (const auto& [part, model] : shown.placements) {
      world.add_transform(model).add(shown.parts[part].shape, shown.parts[part].look);
    }
    world.options().lights = shown.lights;
  }

  void update_event(seconds elapsed) override {
    time_ += elapsed;
    world.update(elapsed);
  }
  void draw_event() override {
    rasterizer_3d().clear(backdrop);
    world.draw(rasterizer_3d(), eye_.at(time_));
  }

  l3d::world world;

 private:
  circling eye_;
  seconds time_{};
};

class drifter final : public object {
 public:
  using object::object;
  void update(seconds elapsed) override { apply(rotation_y(20_deg * elapsed.count())); }
};

void add_drifters(world& to, dice& random, int count, const point& low, const point& high) {
  const mesh rock{boulder(random, 24, 13)};
  const material look{.texture = masonry(random, 256)};
  for (int i = 0; i < count; ++i) {
    to.add(std::make_shared<drifter>(translation(random.in_box(low, high) - point{}) * scaling(0.7))).add(rock, look);
  }
}

double hills(double x, double z) { return 4 * std::sin(x / 17) * std::cos(z / 23) + std::sin(x / 5 + z / 7); }

}  // namespace

std::unique_ptr<pipeline> make_sunlit_app(const factory_manager& factories, std::uint32_t seed) {
  constexpr int patches = 8;
  constexpr double patch_size = 40, half = patches * patch_size / 2;
  dice random{seed};
  scene made{.placements = {},
             .eye = {.target = {0, 4, 0}, .offset = {0, 12, 30}, .field_of_view = 55_deg, .near = 0.5, .far = 500}};
  const material grass{.texture = masonry(random, 1024), .sampler = {.repeat_u = 4, .repeat_v = 4}};
  for_each_pixel({0, 0, patches, patches}, [&](pixel patch) {
    made.placements.push_back({made.parts.size()});
    made.parts.push_back({mesh{with_normals(parametric_surface(32, 32,
                                                               [&](double u, double v) {
                                                                 const double x = (patch.x + u) * patch_size - half,
                                                                              z = half - (patch.y + v) * patch_size;
                                                                 return surface_point{{x, hills(x, z), z}};
                                                               }))},
                          grass});
  });
  for (int i = 0; i < 1500; ++i) {
    const point foot = random.in_box({-half, 0, -half}, {half, 0, half});
    made.placements.push_back(
        {made.parts.size(), translation({foot.x, hills(foot.x, foot.z) + 2.5, foot.z}) * scaling({2.5, 6, 2.5})});
  }
  made.parts.push_back({cone(12), {.diffuse = {0.3, 0.6, 0.3}}});
  made.lights = {ambient_light{{0.3, 0.3, 0.35}}, directional_light{{-0.6, -0.5, -0.6}, {0.9, 0.85, 0.75}, true}};
  auto app = std::make_unique<scene_world_app>(factories, made);
  add_drifters(app->world, random, 200, {-80, 6, -80}, {80, 14, 80});
  return app;
}

std::unique_ptr<pipeline> make_lamplit_app(const factory_manager& factories, std::uint32_t seed) {
  dice random{seed};
  scene made = interior_scene(random);
  made.lights = {ambient_light{}};
  for (const point& place : {point{-8, 6, -4}, point{8, 6, 4}}) {
    made.lights.emplace_back(point_light{place, random.pale_color(), {.quadratic = 0.01}, true});
    made.lights.emplace_back(
        spot_light{{place.x, 7, -place.z}, {-place.x, -7, place.z}, 45_deg, 10_deg, random.pale_color(), {}, true});
  }
  auto app = std::make_unique<scene_world_app>(factories, made);
  add_drifters(app->world, random, 4, {2, 1, 2}, {5, 3, 5});
  return app;
}

std::unique_ptr<pipeline> make_mirror_app(const factory_manager& factories, std::uint32_t seed) {
  dice random{seed};
  scene made = interior_scene(random);
  made.placements.push_back({made.parts.size(), translation({0, 0.05, 0}) * scaling({80, 1, 40})});
  made.parts.push_back({square(), {.diffuse = gray, .reflectance = {0.7, 0.7, 0.7}}});
  return std::make_unique<scene_world_app>(factories, made);
}

std::unique_ptr<pipeline> make_layers_app(const factory_manager& factories, std::uint32_t seed) {
  dice random{seed};
  return std::make_unique<scene_world_app>(factories, smoke_scene(random));
}

}  // namespace l3d::bench
