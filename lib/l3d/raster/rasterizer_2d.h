#pragma once

#include <l3d/image/image.h>
#include <l3d/raster/ink.h>
#include <l3d/raster/rasterizer_2d_imp.h>

#include <memory>
#include <optional>

namespace l3d {

/// Draws flat things on an image, in pixels, in true or indexed colour. Everything is clipped.
class rasterizer_2d final {
 public:
  /// `target` must outlive the rasterizer.
  explicit rasterizer_2d(image& target, std::unique_ptr<rasterizer_2d_imp> imp = make_tiled_rasterizer_2d());

  image& target() const { return target_; }

  /// Nothing is drawn outside this. With no rectangle, as at first, it is the whole picture.
  void set_clip(std::optional<rectangle> area) { clip_ = area; }
  rectangle clip() const { return clip_ ? intersection(*clip_, target_.bounds()) : target_.bounds(); }

  /// Replaces every pixel inside the clip, with no blending.
  void clear(ink background = black);

  void draw_point(pixel p, ink paint);

  /// By Bresenham's algorithm, with both ends.
  void draw_line(pixel from, pixel to, ink paint);

  /// By the midpoint method.
  void draw_circle(pixel center, int radius, ink paint);
  void draw_ellipse(pixel center, int radius_x, int radius_y, ink paint);

  void fill_rectangle(const rectangle& area, ink paint);

 private:
  image& target_;
  std::unique_ptr<rasterizer_2d_imp> imp_;
  std::optional<rectangle> clip_;
};

}  // namespace l3d
