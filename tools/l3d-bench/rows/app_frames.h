#pragma once

#include <l3d/app/pipeline.h>
#include <l3d/raster/opengl/opengl.h>

#include <functional>
#include <memory>
#include <string>

#include "tools/l3d-bench/harness/row.h"
#include "tools/l3d-bench/scenes/props.h"
#include "tools/l3d-bench/scenes/scene.h"

namespace l3d::bench {

using app_maker = std::function<std::unique_ptr<pipeline>(const factory_manager&)>;
using scene_maker = std::function<scene(dice&)>;

/// Each run is a whole frame of an app, offscreen, on the rasterizer "tiled", "llvmpipe" or "llvmpipe-unsorted".
/// The last draws translucent surfaces as they come, even where they are asked for in depth order.
class app_frames : public contender {
 public:
  app_frames(const std::string& rasterizer, int threads, app_maker make_app);

  void run(int number) override;
  std::optional<image> picture() override;
  std::string version() const override { return llvmpipe_ ? llvmpipe_->description() : ""; }

 protected:
  pipeline& app() { return *app_; }
  void restart();

 private:
  std::shared_ptr<opengl::device> llvmpipe_;  ///< Null for any other rasterizer.
  factory_manager factories_;
  app_maker make_app_;
  std::unique_ptr<pipeline> app_;
};

app_maker showing(const scene_maker& make_scene, const settings& chosen);

/// The same app on both rasterizers, whose pictures must agree.
template <class Frames = app_frames>
row beside_llvmpipe(const std::string& name, const app_maker& make_app, const settings& chosen, double target,
                    const std::string& peer = "llvmpipe") {
  return {.name = name,
          .ours = enter<Frames>("l3d", "tiled", chosen.threads, make_app),
          .peers = {enter<Frames>("llvmpipe", peer, chosen.threads, make_app)},
          .target = target,
          .least_psnr = 45};
}

}  // namespace l3d::bench
