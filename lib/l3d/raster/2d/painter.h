#pragma once

#include <l3d/raster/rasterizer_2d.h>
#include <l3d/raster/scan_polygon.h>

#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace l3d {

/// How closely curves are drawn. They can be cut short where they are more than `reach` from the window.
inline flatness flatness_for(const rectangle& window, double reach = 0) {
  return {.window = box_of(window).grown(reach), .relative_tolerance = 0.01};
}

/// What stands between `rasterizer_2d` and its imp: it cuts work down to a window, takes it to and from indexed
/// colour, and keeps the memory that drawing needs from one call to the next.
class painter_2d {
 public:
  painter_2d(image& target, std::unique_ptr<rasterizer_2d_imp> imp) : target_{target}, imp_{std::move(imp)} {}

  /// Paints the spans that `produce(add)` gives to `add(y, left, right)`. Rows must be in the window; columns need not.
  template <class Produce>
  void paint_spans(const rectangle& window, ink paint, Produce produce) {
    spans_.clear();
    produce([&](int y, std::int64_t left, std::int64_t right) {
      left = std::max<std::int64_t>(left, window.x);
      right = std::min(right, window.right());
      if (left < right) spans_.push_back({y, static_cast<int>(left), static_cast<int>(right)});
    });
    paint_spans(spans_, paint);
  }

  /// An empty outline, for the caller to build the next shape in.
  outline& new_shape() {
    shape_.clear();
    return shape_;
  }
  void fill_shape(const rectangle& window, ink paint, const fill_style& style);
  void stroke_shape(const rectangle& window, ink paint, const stroke_style& style);
  void stroke_path(const rectangle& window, const path& track, ink paint, const stroke_style& style);

  /// Both have smooth edges. The box must not be empty, and the radius must be within the guard band.
  void paint_box(const rectangle& window, const box_2d& area, ink paint);
  void paint_disc(const rectangle& window, const point_2d& center, double radius, ink paint);

  void paint_text(const rectangle& window, pixel at, std::string_view text, const font& face, ink paint,
                  const text_style& style);
  void paint_image(const rectangle& window, const image& picture, const rectangle& area, const blit_style& style);

 private:
  using pixels = rasterizer_2d_imp::pixels;

  void paint_spans(std::span<const pixel_span> spans, ink paint);
  void fill(const outline& shape, const rectangle& window, ink paint, const fill_style& style);

  template <class Draw>
  void in_true_color(const rectangle& area, Draw draw);
  template <class Draw>
  void paint_by_coverage(const rectangle& area, ink paint, Draw draw);
  pixels scratch_pixels(const rectangle& area);

  image& target_;
  std::unique_ptr<rasterizer_2d_imp> imp_;
  outline shape_, stroked_, clipped_;
  stroker stroker_;
  polygon_scanner scanner_;
  std::vector<pixel_span> spans_;
  std::vector<placed_glyph> glyphs_;
  std::vector<source_place> columns_, rows_;
  std::vector<std::uint32_t> scratch_;
};

}  // namespace l3d
