#pragma once

#include <l3d/geometry/path.h>
#include <l3d/geometry/polygon.h>
#include <l3d/geometry/stroke.h>
#include <l3d/image/font.h>
#include <l3d/image/image.h>
#include <l3d/image/texture.h>
#include <l3d/math/box_2d.h>
#include <l3d/raster/ink.h>
#include <l3d/raster/rasterizer_2d_imp.h>

#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace l3d {

struct fill_style {
  fill_rule rule = fill_rule::non_zero;
  l3d::edges edges = l3d::edges::smooth;
};

struct blit_style {
  std::optional<rectangle> source{};  ///< The part of the picture to draw; nothing means all of it.
  int opacity = 255;

  /// Trilinear is bilinear, after averaging blocks of pixels if the picture shrinks to half or less.
  texture_filter filter = texture_filter::trilinear;
};

/// What is left out of a text that does not fit inside the clip.
enum class text_clipping { pixels, characters, whole_text };

struct text_style {
  /// The point of the text's box that goes at the given pixel: (0, 0) is its top left, and (1, 1) its bottom right.
  point_2d anchor{0, 0};
  text_clipping clipping = text_clipping::pixels;
};

class painter_2d;

/// Draws flat things on an image, in true or indexed colour, with y down. One call blends each pixel at most once, but
/// for `draw_polyline` and text. Any coordinate is allowed, and a shape with one that is not finite is left out.
class rasterizer_2d final {
 public:
  /// `target` must outlive the rasterizer.
  explicit rasterizer_2d(image& target, std::unique_ptr<rasterizer_2d_imp> imp = make_tiled_rasterizer_2d());
  rasterizer_2d(rasterizer_2d&& other) noexcept;
  ~rasterizer_2d();

  image& target() const { return target_; }

  /// Nothing is drawn outside this. With no rectangle, as at first, it is the whole picture.
  void set_clip(std::optional<rectangle> area) { clip_ = area; }
  const std::optional<rectangle>& clip() const { return clip_; }

  /// The pixels that can be drawn on: those of the picture that are inside the clip.
  rectangle visible_area() const { return clip_ ? intersection(*clip_, target_.bounds()) : target_.bounds(); }

  /// Replaces every pixel inside the clip, with no blending. If that is the whole picture, 3D depth is forgotten too.
  void clear(ink background = black);

  // Whole pixels, by Bresenham's and the midpoint methods. Clipping never moves a pixel.

  color color_at(pixel p) const { return target_.color_at(p); }
  void draw_point(pixel p, ink paint);
  void draw_line(pixel from, pixel to, ink paint);
  void draw_polyline(std::span<const pixel> corners, ink paint, closure ends = closure::open);

  /// An outline is the outermost pixels of the filled shape.
  void draw_rectangle(const rectangle& area, ink paint);
  void fill_rectangle(const rectangle& area, ink paint);
  void draw_circle(pixel center, int radius, ink paint);
  void fill_circle(pixel center, int radius, ink paint) { fill_ellipse(center, radius, radius, paint); }
  void draw_ellipse(pixel center, int radius_x, int radius_y, ink paint);
  void fill_ellipse(pixel center, int radius_x, int radius_y, ink paint);

  // Shapes at real coordinates, where pixel (i, j) is the square from (i, j) to (i + 1, j + 1).

  void fill_polygon(std::span<const point_2d> corners, ink paint, const fill_style& style = {});
  void fill_box(const box_2d& area, ink paint, edges border = edges::smooth);
  void fill_disc(const point_2d& center, double radius, ink paint, edges border = edges::smooth);
  void fill_path(const path& shape, ink paint, const fill_style& style = {});

  void stroke_line(const point_2d& from, const point_2d& to, ink paint, const stroke_style& style = {});
  void stroke_polyline(std::span<const point_2d> corners, ink paint, const stroke_style& style = {});
  void stroke_polygon(std::span<const point_2d> corners, ink paint, const stroke_style& style = {});
  void stroke_path(const path& shape, ink paint, const stroke_style& style = {});

  // Pictures blend by their alpha, and may be the target itself. Throws if `style.source` reaches outside the picture.

  void draw_image(const image& picture, pixel top_left, const blit_style& style = {});
  void draw_scaled_image(const image& picture, const rectangle& area, const blit_style& style = {});

  // Text is UTF-8. The font is the system's sans-serif at 14 pixels, until another is set.

  const l3d::font& font();
  void set_font(l3d::font chosen) { font_ = std::move(chosen); }
  text_size measure_text(std::string_view text) { return font().measure(text); }
  void draw_text(pixel at, std::string_view text, ink paint, const text_style& style = {});

 private:
  image& target_;
  std::unique_ptr<painter_2d> painter_;
  std::optional<rectangle> clip_;
  std::optional<l3d::font> font_;
};

}  // namespace l3d
