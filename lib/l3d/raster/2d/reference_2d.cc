#include <l3d/raster/2d/column_coverage.h>
#include <l3d/raster/2d/scaling.h>
#include <l3d/raster/blend.h>
#include <l3d/raster/rasterizer_2d_imp.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace l3d {
namespace {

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
      const std::vector<double> coverage = column_coverage(shape, rule, {origin.x + x, origin.y}, target.height);
      for (int y = 0; y < target.height; ++y) cover_pixel(target[{x, y}], paint, coverage[y]);
    }
  }

  void blend_box(pixels target, const box_2d& area, color paint) override {
    for (int y = 0; y < target.height; ++y) {
      for (int x = 0; x < target.width; ++x) {
        const vector_2d inside = area.nearest_to(point_2d(x + 1, y + 1)) - area.nearest_to(point_2d(x, y));
        cover_pixel(target[{x, y}], paint, inside.x * inside.y);
      }
    }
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
};

}  // namespace

std::unique_ptr<rasterizer_2d_imp> make_reference_rasterizer_2d() {
  return std::make_unique<reference_rasterizer_2d>();
}

}  // namespace l3d
