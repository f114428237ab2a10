#pragma once

#include <l3d/geometry/assembly.h>
#include <l3d/geometry/viewport_2d.h>
#include <l3d/math/matrix_stack.h>
#include <l3d/raster/rasterizer_2d.h>

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace l3d {

/// Draws in world coordinates through one viewport, and never outside it. Several can share one rasterizer.
/// Widths and sizes are in pixels, whatever the transform.
class immediate_2d {
 public:
  /// `rasterizer` must outlive this.
  immediate_2d(rasterizer_2d& rasterizer, const viewport_2d& view) : rasterizer_{rasterizer}, view_{view} {}

  viewport_2d& viewport() { return view_; }
  const viewport_2d& viewport() const { return view_; }

  /// From the coordinates that are given to those of the world. It is read when a shape is ended.
  matrix_stack_2d& transforms() { return transforms_; }

  /// White at first. A shape has one colour: the one that was set when its last vertex was given.
  void set_color(ink paint) { paint_ = paint; }
  void set_point_size(double pixels) { point_size_ = pixels; }
  void set_line_width(double pixels) { line_width_ = pixels; }

  /// Sharp at first, where lines of width 1 are Bresenham's.
  void set_edges(edges border) { border_ = border; }

  void clear(ink background = black);

  /// Each throws if it is called out of turn. Polygons and quads may be concave.
  void begin(immediate_mode mode);
  void vertex(const point_2d& p);
  void vertex(double x, double y) { vertex({x, y}); }
  void end();

  /// `begin`, a `vertex` for each point, and `end`.
  void draw(immediate_mode mode, std::span<const point_2d> points);

  void fill_path(const path& shape, fill_rule rule = fill_rule::non_zero);
  void stroke_path(const path& shape);

  /// The text is placed by the transform, but stays upright and keeps its size.
  void draw_text(const point_2d& at, std::string_view text, const text_style& style = {});

 private:
  matrix_2d to_pixels() const { return view_.world_to_pixels() * transforms_.top(); }
  stroke_style pen() const { return {.width = line_width_, .edges = border_}; }

  void draw_point(const point_2d& p, ink paint);
  void draw_lines(std::span<const point_2d> corners, closure ends, ink paint);
  void draw_strip(closure ends);
  void draw_triangles(immediate_mode mode);

  rasterizer_2d& rasterizer_;
  viewport_2d view_;
  matrix_stack_2d transforms_;
  ink paint_ = white;
  double point_size_ = 1, line_width_ = 1;
  edges border_ = edges::sharp;

  std::optional<immediate_mode> mode_;
  std::vector<point_2d> points_;
  std::vector<ink> paints_;

  // Kept for their memory.
  std::vector<pixel> run_;
  std::vector<std::uint32_t> indices_;
};

}  // namespace l3d
