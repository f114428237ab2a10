#pragma once

#include <l3d/color.h>
#include <l3d/image/pixel_view.h>

#include <cstdint>
#include <memory>

namespace l3d {

/// The loops over many pixels. `rasterizer_2d` does the geometry, the clipping and the indexed colour.
class rasterizer_2d_imp {
 public:
  virtual ~rasterizer_2d_imp() = default;

  /// Blends one colour over all of `target`.
  virtual void blend_color(pixel_view<std::uint32_t> target, color paint) = 0;
};

/// One pixel at a time, written to be read.
std::unique_ptr<rasterizer_2d_imp> make_reference_rasterizer_2d();

/// The same picture, fast.
std::unique_ptr<rasterizer_2d_imp> make_tiled_rasterizer_2d();

}  // namespace l3d
