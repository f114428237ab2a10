#include <l3d/raster/2d/painter.h>
#include <l3d/raster/2d/plotter.h>
#include <l3d/raster/rasterizer_2d.h>
#include <l3d/raster/scan_circle.h>
#include <l3d/raster/scan_line.h>

#include <algorithm>
#include <array>
#include <utility>

namespace l3d {
namespace {

/// Calls `visit(y)` for the window's rows from `top` up to, but not including, `bottom`.
template <class Visit>
void for_each_visible_row(const rectangle& window, std::int64_t top, std::int64_t bottom, Visit visit) {
  bottom = std::min(bottom, window.bottom());
  for (auto y = std::max<std::int64_t>(top, window.y); y < bottom; ++y) visit(static_cast<int>(y));
}

void add_contour(outline& shape, std::span<const point_2d> corners, closure ends) {
  shape.add(corners);
  shape.end_contour(ends);
}

}  // namespace

rasterizer_2d::rasterizer_2d(image& target, std::unique_ptr<rasterizer_2d_imp> imp)
    : target_{target}, painter_{std::make_unique<painter_2d>(target, std::move(imp))} {}

rasterizer_2d::rasterizer_2d(rasterizer_2d&& other) noexcept = default;
rasterizer_2d::~rasterizer_2d() = default;

void rasterizer_2d::clear(ink background) {
  const rectangle area = visible_area();
  target_.flush();
  if (area == target_.bounds()) target_.note_replaced();
  const color wanted = color::unpack(background.value());
  if (target_.mode() == color_mode::indexed)
    return fill_rectangle(area, background.is_native() ? background : wanted.with_alpha(255));
  if (wanted.a == 255) return fill_rectangle(area, wanted);
  for (int y = 0; y < area.height; ++y) std::ranges::fill(target_.true_pixels().part(area).row(y), wanted.packed());
}

void rasterizer_2d::draw_point(pixel p, ink paint) {
  if (visible_area().contains(p)) with_plotter(target_, paint, [p](auto plot) { plot(p); });
}

void rasterizer_2d::draw_line(pixel from, pixel to, ink paint) {
  with_plotter(target_, paint,
               [&](auto plot) { bresenham_line(from, to, visible_area(), [plot](scan_step step) { plot(step.at); }); });
}

void rasterizer_2d::draw_polyline(std::span<const pixel> corners, ink paint, closure ends) {
  if (corners.empty()) return;
  // Each side leaves its last pixel to the next, so that a translucent corner is not blended twice.
  const bool closed = ends == closure::closed && corners.size() > 2;
  const pixel last = closed ? corners.front() : corners.back();
  bool moved = false;
  with_plotter(target_, paint, [&](auto plot) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const pixel to = i + 1 < corners.size() ? corners[i + 1] : last;
      moved = moved || to != corners[i];
      bresenham_line(corners[i], to, visible_area(), [plot, to](scan_step step) {
        if (step.at != to) plot(step.at);
      });
    }
  });
  if (!moved || last != corners.front()) draw_point(last, paint);
}

void rasterizer_2d::draw_rectangle(const rectangle& area, ink paint) {
  if (area.width <= 2) return fill_rectangle(area, paint);
  painter_->paint_spans(visible_area(), paint, [&](auto add) {
    for_each_visible_row(visible_area(), area.y, area.bottom(), [&](int y) {
      if (y == area.y || y == area.bottom() - 1) return add(y, area.x, area.right());
      add(y, area.x, std::int64_t{area.x} + 1);
      add(y, area.right() - 1, area.right());
    });
  });
}

void rasterizer_2d::fill_rectangle(const rectangle& area, ink paint) {
  painter_->paint_spans(visible_area(), paint, [&](auto add) {
    for_each_visible_row(visible_area(), area.y, area.bottom(), [&](int y) { add(y, area.x, area.right()); });
  });
}

void rasterizer_2d::draw_circle(pixel center, int radius, ink paint) {
  if (radius < 0) return;
  const rectangle window = visible_area();
  const box_2d around = box_2d{center.center(), center.center()}.grown(radius);
  const auto walk = [&](auto is_visible) {
    with_plotter(target_, paint, [&](auto plot) {
      midpoint_circle(radius, [=](scan_step step) {
        mirror_eight_ways(step.at, [&](pixel offset) {
          const pixel p{center.x + offset.x, center.y + offset.y};
          if (is_visible(p)) plot(p);
        });
      });
    });
  };
  if (box_of(window).contains(around)) return walk([](pixel) { return true; });

  // A circle much larger than the window is mostly hidden, so it goes by the window's rows instead.
  if (radius > 4 * window.height) return draw_ellipse(center, radius, radius, paint);
  if (box_of(window).overlaps(around)) walk([window](pixel p) { return window.contains(p); });
}

void rasterizer_2d::draw_ellipse(pixel center, int radius_x, int radius_y, ink paint) {
  const std::int64_t x = center.x, y = center.y;
  painter_->paint_spans(visible_area(), paint, [&](auto add) {
    for_each_visible_row(visible_area(), y - radius_y, y + radius_y + 1, [&](int row) {
      // The outline runs from where the next row outward ends to where this one does.
      const std::int64_t outer = ellipse_reach(radius_x, radius_y, row - y);
      const std::int64_t inner =
          std::min<std::int64_t>(ellipse_reach(radius_x, radius_y, std::abs(row - y) + 1), outer - 1) + 1;
      if (inner <= 0) return add(row, x - outer, x + outer + 1);
      add(row, x - outer, x - inner + 1);
      add(row, x + inner, x + outer + 1);
    });
  });
}

void rasterizer_2d::fill_ellipse(pixel center, int radius_x, int radius_y, ink paint) {
  const std::int64_t x = center.x, y = center.y;
  painter_->paint_spans(visible_area(), paint, [&](auto add) {
    for_each_visible_row(visible_area(), y - radius_y, y + radius_y + 1, [&](int row) {
      const int reach = ellipse_reach(radius_x, radius_y, row - y);
      add(row, x - reach, x + reach + 1);
    });
  });
}

void rasterizer_2d::fill_polygon(std::span<const point_2d> corners, ink paint, const fill_style& style) {
  add_contour(painter_->new_shape(), corners, closure::closed);
  painter_->fill_shape(visible_area(), paint, style);
}

void rasterizer_2d::fill_box(const box_2d& area, ink paint, edges border) {
  if (area.empty() || !is_finite(area.min) || !is_finite(area.max)) return;
  if (border == edges::smooth) return painter_->paint_box(visible_area(), area, paint);
  fill_polygon(area.corners(), paint, {.edges = border});
}

void rasterizer_2d::fill_disc(const point_2d& center, double radius, ink paint, edges border) {
  if (!(radius > 0)) return;
  // Coverage by distance takes the rim for straight inside a pixel, which that of a tiny disc is not.
  if (border == edges::smooth && radius >= 1.5 && radius <= rasterizer_2d_imp::guard_band) {
    return painter_->paint_disc(visible_area(), center, radius, paint);
  }
  outline& shape = painter_->new_shape();
  flatten_arc({center, {radius, 0}, {0, radius}}, flatness_for(visible_area()), shape);
  shape.end_contour();
  painter_->fill_shape(visible_area(), paint, {.edges = border});
}

void rasterizer_2d::fill_path(const path& shape, ink paint, const fill_style& style) {
  shape.flatten(flatness_for(visible_area()), painter_->new_shape());
  painter_->fill_shape(visible_area(), paint, style);
}

void rasterizer_2d::stroke_line(const point_2d& from, const point_2d& to, ink paint, const stroke_style& style) {
  stroke_polyline(std::array{from, to}, paint, style);
}

void rasterizer_2d::stroke_polyline(std::span<const point_2d> corners, ink paint, const stroke_style& style) {
  add_contour(painter_->new_shape(), corners, closure::open);
  painter_->stroke_shape(visible_area(), paint, style);
}

void rasterizer_2d::stroke_polygon(std::span<const point_2d> corners, ink paint, const stroke_style& style) {
  add_contour(painter_->new_shape(), corners, closure::closed);
  painter_->stroke_shape(visible_area(), paint, style);
}

void rasterizer_2d::stroke_path(const path& shape, ink paint, const stroke_style& style) {
  painter_->stroke_path(visible_area(), shape, paint, style);
}

void rasterizer_2d::draw_image(const image& picture, pixel top_left, const blit_style& style) {
  const rectangle source = style.source.value_or(picture.bounds());
  draw_scaled_image(picture, {top_left.x, top_left.y, source.width, source.height}, style);
}

void rasterizer_2d::draw_scaled_image(const image& picture, const rectangle& area, const blit_style& style) {
  painter_->paint_image(visible_area(), picture, area, style);
}

const font& rasterizer_2d::font() {
  if (!font_) font_.emplace();
  return *font_;
}

void rasterizer_2d::draw_text(pixel at, std::string_view text, ink paint, const text_style& style) {
  painter_->paint_text(visible_area(), at, text, font(), paint, style);
}

}  // namespace l3d
