#include <l3d/raster/2d/plotter.h>
#include <l3d/raster/rasterizer_2d.h>
#include <l3d/raster/scan_circle.h>
#include <l3d/raster/scan_line.h>

#include <algorithm>
#include <utility>

namespace l3d {

rasterizer_2d::rasterizer_2d(image& target, std::unique_ptr<rasterizer_2d_imp> imp)
    : target_{target}, imp_{std::move(imp)} {}

void rasterizer_2d::clear(ink background) {
  const rectangle area = clip();
  const auto fill = [&area](auto pixels, auto value) {
    for (int y = area.y; y < area.bottom(); ++y) std::fill_n(&pixels[{area.x, y}], area.width, value);
  };
  if (screen_info_indexed* const palette = target_.indexed_info()) {
    fill(target_.indexed_pixels(), index_of(background, *palette));
  } else {
    fill(target_.true_pixels(), background.value());
  }
}

void rasterizer_2d::draw_point(pixel p, ink paint) {
  if (clip().contains(p)) with_plotter(target_, paint, [p](auto plot) { plot(p); });
}

void rasterizer_2d::draw_line(pixel from, pixel to, ink paint) {
  with_plotter(target_, paint,
               [&](auto plot) { bresenham_line(from, to, clip(), [plot](scan_step step) { plot(step.at); }); });
}

void rasterizer_2d::draw_circle(pixel center, int radius, ink paint) { draw_ellipse(center, radius, radius, paint); }

void rasterizer_2d::draw_ellipse(pixel center, int radius_x, int radius_y, ink paint) {
  const rectangle window = clip();
  with_plotter(target_, paint, [&](auto plot) {
    for (int y = window.y; y < window.bottom(); ++y) {
      const std::int64_t row = std::abs(std::int64_t{y} - center.y), outer = ellipse_reach(radius_x, radius_y, row);
      if (outer < 0) continue;
      const std::int64_t inner = std::min(ellipse_reach(radius_x, radius_y, row + 1) + std::int64_t{1}, outer);
      const auto span = [&](std::int64_t first, std::int64_t last) {
        for (auto x = std::max<std::int64_t>(first, window.x); x <= std::min(last, window.right() - 1); ++x) {
          plot(pixel{static_cast<int>(x), y});
        }
      };
      span(center.x - outer, center.x - inner);
      span(center.x + std::max<std::int64_t>(inner, 1), center.x + outer);
    }
  });
}

void rasterizer_2d::fill_rectangle(const rectangle& area, ink paint) {
  const rectangle visible = intersection(area, clip());
  with_plotter(target_, paint, [&](auto plot) {
    for (int y = visible.y; y < visible.bottom(); ++y) {
      for (int x = visible.x; x < visible.right(); ++x) plot(pixel{x, y});
    }
  });
}

}  // namespace l3d
