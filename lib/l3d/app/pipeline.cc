#include <l3d/app/pipeline.h>

namespace l3d {

pipeline::pipeline(const factory_manager& factories, const screen_settings& settings)
    : factories_{factories},
      screen_{factories.create_screen(settings)},
      rasterizer_2d_{screen_->picture(), factories.create_rasterizer_2d()} {}

rasterizer_3d& pipeline::rasterizer_3d() {
  if (!rasterizer_3d_) rasterizer_3d_.emplace(picture(), factories_.create_rasterizer_3d());
  return *rasterizer_3d_;
}

}  // namespace l3d
