#pragma once

#include <l3d/image/texture.h>
#include <l3d/raster/rasterizer_3d.h>

#include <concepts>

namespace l3d {

/// A texture that a rasterizer draws on: a monitor, a rear-view mirror, a map.
class render_target {
 public:
  /// With 4 samples its edges are smooth. Throws unless both sides are from 1 to `image::max_side`.
  render_target(int width, int height, color background = black, int samples = 1)
      : settings_{.width = width, .height = height, .samples = samples, .background = background},
        texture_{image{width, height, background}} {}

  /// For any number of materials, which show what was last drawn.
  const l3d::texture& texture() const { return texture_; }
  const image& picture() const { return texture_.levels().front(); }

  /// Clears the target, and calls `draw` with `rasterizer` turned to it; see `rasterizer_3d::draw_pass`.
  /// If the target's own texture is drawn there, it shows the picture before this one.
  template <std::invocable Draw>
  void draw(rasterizer_3d& rasterizer, Draw&& draw) {
    texture_.update(rasterizer.draw_pass(settings_, draw)->to_image());
  }

 private:
  pass_settings settings_;
  l3d::texture texture_;
};

}  // namespace l3d
