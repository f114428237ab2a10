#include <l3d/raster/render_target.h>

#include <algorithm>
#include <utility>

namespace l3d {

render_target::render_target(int width, int height, color background, int samples)
    : settings_{.width = width, .height = height, .samples = samples, .background = background},
      texture_{image{width, height, background}} {}

void render_target::show(const pass_picture& drawn) {
  image copy{settings_.width, settings_.height};
  for (int y = 0; y < copy.height(); ++y) std::ranges::copy(drawn.colors().row(y), copy.true_pixels().row(y).begin());
  texture_.update(std::move(copy));
}

}  // namespace l3d
