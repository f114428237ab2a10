#include "tools/l3d-bench/scenes/scene.h"

#include <l3d/math/transforms.h>

namespace l3d::bench {

camera circling::at(seconds time) const {
  camera viewer;
  viewer.set_perspective(field_of_view);
  if (parallel_height) viewer.set_orthographic(*parallel_height);
  viewer.set_depth_range(near, far);
  viewer.look_at(target + rotation(axis, speed * time.count()) * offset, target);
  return viewer;
}

scene_app::scene_app(const factory_manager& factories, scene shown)
    : pipeline{factories, {.width = shown.size.width, .height = shown.size.height}}, shown_{std::move(shown)} {
  rasterizer_3d().set_samples(shown_.samples);
  rasterizer_3d().set_lights(shown_.lights);
}

void scene_app::draw_event() {
  l3d::rasterizer_3d& rasterizer = rasterizer_3d();
  rasterizer.clear(backdrop);
  shown_.eye.at(time_).apply_to(rasterizer);
  for (const auto& [part, model] : shown_.placements) {
    rasterizer.draw(shown_.parts[part].shape, model, shown_.parts[part].look);
  }
  if (shown_.draw_more) shown_.draw_more(rasterizer, time_);
}

}  // namespace l3d::bench
