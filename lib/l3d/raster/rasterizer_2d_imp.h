#pragma once

#include <l3d/color.h>
#include <l3d/geometry/outline.h>
#include <l3d/geometry/polygon.h>
#include <l3d/image/font.h>
#include <l3d/image/pixel_view.h>
#include <l3d/math/box_2d.h>
#include <l3d/raster/scan_polygon.h>

#include <cstdint>
#include <memory>
#include <span>

namespace l3d {

/// Where one row or column of a scaled picture comes from: `share` of the way from one of the source's to the next.
struct source_place {
  int index = 0;
  float share = 0;  ///< 0 if there is no next.
};

/// The loops over many pixels. Each blends as `blend` does, and is given nothing that lies outside its target.
/// `rasterizer_2d` does the geometry, the clipping, and the conversion to and from indexed colour.
class rasterizer_2d_imp {
 public:
  using pixels = pixel_view<std::uint32_t>;
  using source_pixels = pixel_view<const std::uint32_t>;

  /// How far from its target an outline may reach.
  static constexpr double guard_band = 4096;

  virtual ~rasterizer_2d_imp() = default;

  virtual void blend_spans(pixels target, std::span<const pixel_span> spans, color paint) = 0;
  virtual void blend_glyphs(pixels target, std::span<const placed_glyph> glyphs, color paint) = 0;

  /// Blends each pixel by the share of it that is inside the shape, however that overlaps itself. The target's top left
  /// is at `origin` in the shape's coordinates.
  virtual void blend_outline(pixels target, pixel origin, const outline& shape, fill_rule rule, color paint) = 0;

  /// The two commonest shapes, in the target's own coordinates. The target is just the pixels that they reach into.
  /// A disc covers a pixel by radius + ½ less the distance between their centres, held to 0–1.
  virtual void blend_box(pixels target, const box_2d& area, color paint) = 0;
  virtual void blend_disc(pixels target, const point_2d& center, double radius, color paint) = 0;

  /// Both have the same size. `opacity` is from 0 to 255, and multiplies the source's alpha.
  virtual void blend_image(pixels target, source_pixels source, int opacity) = 0;

  /// Likewise, with one place for each column and row of the target, in rising order.
  virtual void blend_scaled(pixels target, source_pixels source, std::span<const source_place> columns,
                            std::span<const source_place> rows, int opacity) = 0;
};

/// One pixel at a time, written to be read.
std::unique_ptr<rasterizer_2d_imp> make_reference_rasterizer_2d();

/// The same picture, fast: to within 2 levels in 255, but for columns of pixels that hundreds of edges crowd into.
std::unique_ptr<rasterizer_2d_imp> make_tiled_rasterizer_2d();

}  // namespace l3d
