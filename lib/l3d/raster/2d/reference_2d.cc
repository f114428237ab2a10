#include <l3d/raster/2d/scaling.h>
#include <l3d/raster/blend.h>
#include <l3d/raster/rasterizer_2d_imp.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace l3d {
namespace {

// [coverage]
/// How much of the pixel from y = 0 to 1 lies below a line that crosses its column from y = `top` down to `bottom`.
double share_below(double top, double bottom) {
  if (bottom - top < 1e-9) return std::clamp(1 - top, 0.0, 1.0);
  const double enters = std::clamp(-top / (bottom - top), 0.0, 1.0);
  const double leaves = std::clamp((1 - top) / (bottom - top), 0.0, 1.0);
  return enters + (leaves - enters) * (1 - std::lerp(top, bottom, (enters + leaves) / 2));
}

/// An edge that runs right adds the area below it to each pixel of a column, and one that runs left takes it away.
/// `changes` holds each pixel's sum less that of the one above, so only the pixels near the edge need a visit.
void add_edge_to_column(point_2d from, point_2d to, std::vector<double>& changes) {
  const double start = std::clamp(from.x, 0.0, 1.0), end = std::clamp(to.x, 0.0, 1.0);
  if (start == end) return;
  const auto y_at = [&](double x) { return std::lerp(from.y, to.y, (x - from.x) / (to.x - from.x)); };
  const auto [top, bottom] = std::minmax({y_at(start), y_at(end)});
  double above = 0;
  for (auto row = static_cast<std::size_t>(std::max(top, 0.0)); row < changes.size() && above < 1; ++row) {
    const double share = share_below(top - row, bottom - row);
    changes[row] += (end - start) * (share - above);
    above = share;
  }
}

/// The sum is the pixel's average winding number.
double coverage_of(double winding, fill_rule rule) {
  return rule == fill_rule::non_zero ? std::min(std::abs(winding), 1.0) : std::abs(std::remainder(winding, 2));
}
// [/coverage]

void blend_pixel(std::uint32_t& stored, std::uint32_t argb, std::uint32_t coverage) {
  stored = blend(stored, argb, scaled_opacity(argb >> 24, coverage));
}

void cover_pixel(std::uint32_t& stored, color paint, double coverage) {
  stored = blend(stored, paint.packed(), std::lround(paint.a * coverage));
}

class reference_rasterizer_2d final : public rasterizer_2d_imp {
 public:
  void blend_spans(pixels target, std::span<const pixel_span> spans, color paint) override {
    for (const pixel_span& each : spans) {
      for (int x = each.left; x < each.right; ++x) blend_pixel(target[{x, each.y}], paint.packed(), 255);
    }
  }

  void blend_glyphs(pixels target, std::span<const placed_glyph> glyphs, color paint) override {
    for (const auto& [at, coverage] : glyphs) {
      for (int y = 0; y < coverage.height; ++y) {
        for (int x = 0; x < coverage.width; ++x) {
          blend_pixel(target[{at.x + x, at.y + y}], paint.packed(), coverage[{x, y}]);
        }
      }
    }
  }

  void blend_outline(pixels target, pixel origin, const outline& shape, fill_rule rule, color paint) override {
    for (int x = 0; x < target.width; ++x) {
      const vector_2d column(origin.x + x, origin.y);
      changes_.assign(target.height, 0);
      shape.for_each_edge(
          [&](point_2d from, point_2d to) { add_edge_to_column(from - column, to - column, changes_); });
      double winding = 0;
      for (int y = 0; y < target.height; ++y) {
        winding += changes_[y];
        cover_pixel(target[{x, y}], paint, coverage_of(winding, rule));
      }
    }
  }

  void blend_box(pixels target, const box_2d& area, color paint) override {
    outline shape;
    shape.add(area.corners());
    shape.end_contour();
    blend_outline(target, {}, shape, fill_rule::non_zero, paint);
  }

  void blend_disc(pixels target, const point_2d& center, double radius, color paint) override {
    for (int y = 0; y < target.height; ++y) {
      for (int x = 0; x < target.width; ++x) {
        cover_pixel(target[{x, y}], paint, std::clamp(radius + 0.5 - distance(pixel{x, y}.center(), center), 0.0, 1.0));
      }
    }
  }

  void blend_image(pixels target, source_pixels source, int opacity) override {
    for (int y = 0; y < target.height; ++y) {
      for (int x = 0; x < target.width; ++x) blend_pixel(target[{x, y}], source[{x, y}], opacity);
    }
  }

  void blend_scaled(pixels target, source_pixels source, std::span<const source_place> columns,
                    std::span<const source_place> rows, int opacity) override {
    for (int y = 0; y < target.height; ++y) {
      for (int x = 0; x < target.width; ++x) blend_pixel(target[{x, y}], sample(source, columns[x], rows[y]), opacity);
    }
  }

 private:
  static std::uint32_t sample(source_pixels source, source_place column, source_place row) {
    pixel_average average;
    for (const pixel step : {pixel{0, 0}, {1, 0}, {0, 1}, {1, 1}}) {
      const double weight = (step.x == 0 ? 1 - column.share : column.share) * (step.y == 0 ? 1 - row.share : row.share);
      if (weight > 0) average.add(source[{column.index + step.x, row.index + step.y}], weight);
    }
    return average.result();
  }

  std::vector<double> changes_;
};

}  // namespace

std::unique_ptr<rasterizer_2d_imp> make_reference_rasterizer_2d() {
  return std::make_unique<reference_rasterizer_2d>();
}

}  // namespace l3d
