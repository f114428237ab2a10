#include "tools/l3d-bench/rows/app_frames.h"

namespace l3d::bench {
namespace {

factory_registry with_llvmpipe(const std::shared_ptr<opengl_link>& link) {
  factory_registry registry;
  registry.add("llvmpipe", std::make_shared<opengl_factory>(link));
  return registry;
}

}  // namespace

app_frames::app_frames(const std::string& rasterizer, int threads, app_maker make_app)
    : factories_{choose_factories({.screen = "offscreen", .rasterizer = rasterizer, .threads = threads},
                                  with_llvmpipe(link_))},
      make_app_{std::move(make_app)} {
  restart();
}

void app_frames::run(int /*number*/) {
  app_->run_frame(seconds{1.0 / 60});
  app_->picture().flush();
}

std::optional<image> app_frames::picture() {
  link_->read_back = true;
  app_->run_frame(seconds{0});
  image drawn = app_->picture();
  link_->read_back = false;
  return drawn;
}

void app_frames::restart() {
  app_.reset();
  app_ = make_app_(factories_);
}

app_maker showing(const scene_maker& make_scene, const settings& chosen) {
  return [make_scene, seed = chosen.seed](const factory_manager& factories) {
    dice random{seed};
    return std::make_unique<scene_app>(factories, make_scene(random));
  };
}

}  // namespace l3d::bench
