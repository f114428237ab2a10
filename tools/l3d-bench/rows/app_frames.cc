#include "tools/l3d-bench/rows/app_frames.h"

#include <l3d/error.h>

#include <cstdlib>

namespace l3d::bench {
namespace {

class llvmpipe_factory final : public rasterizer_factory {
 public:
  explicit llvmpipe_factory(std::shared_ptr<opengl::device> device) : device_{std::move(device)} {}

  std::unique_ptr<rasterizer_2d_imp> create_2d() const override { return make_tiled_rasterizer_2d(); }
  std::unique_ptr<rasterizer_3d_imp> create_3d(int /*threads*/) const override { return device_->make_rasterizer(); }

 private:
  std::shared_ptr<opengl::device> device_;
};

/// Mesa starts its threads once, so the first call decides their number. Copying its picture out is not timed.
std::shared_ptr<opengl::device> open_llvmpipe(int threads, bool unsorted) {
  setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
  setenv("GALLIUM_DRIVER", "llvmpipe", 1);
  if (threads > 0) setenv("LP_NUM_THREADS", std::to_string(threads).c_str(), 1);
  std::shared_ptr<opengl::device> device;
  l3d_open_opengl(device);
  if (!device->description().starts_with("llvmpipe")) throw error{"wanted llvmpipe, and got " + device->description()};
  device->allowed = {.skips_read_back = true, .skips_depth_order = unsorted};
  return device;
}

factory_manager factories_for(const std::string& rasterizer, int threads, std::shared_ptr<opengl::device> llvmpipe) {
  factory_registry registry;
  if (llvmpipe) registry.add(rasterizer, std::make_shared<llvmpipe_factory>(std::move(llvmpipe)));
  return choose_factories({.screen = "offscreen", .rasterizer = rasterizer, .threads = threads}, registry);
}

}  // namespace

app_frames::app_frames(const std::string& rasterizer, int threads, app_maker make_app)
    : llvmpipe_{rasterizer.starts_with("llvmpipe") ? open_llvmpipe(threads, rasterizer.ends_with("-unsorted"))
                                                   : nullptr},
      factories_{factories_for(rasterizer, threads, llvmpipe_)},
      make_app_{std::move(make_app)} {
  restart();
}

void app_frames::run(int /*number*/) {
  app_->run_frame(seconds{1.0 / 60});
  app_->picture().flush();
}

std::optional<image> app_frames::picture() {
  if (llvmpipe_) llvmpipe_->allowed.skips_read_back = false;
  app_->run_frame(seconds{0});
  image drawn = app_->picture();
  if (llvmpipe_) llvmpipe_->allowed.skips_read_back = true;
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
