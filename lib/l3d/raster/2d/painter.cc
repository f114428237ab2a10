#include <l3d/error.h>
#include <l3d/geometry/clipping.h>
#include <l3d/raster/2d/painter.h>
#include <l3d/raster/2d/plotter.h>
#include <l3d/raster/2d/scaling.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace l3d {
namespace {

/// Empty if any point is not finite.
box_2d finite_bounds(std::span<const point_2d> points) {
  box_2d bounds;
  double zero_if_finite = 0;
  for (const point_2d& p : points) {
    bounds.include(p);
    zero_if_finite += p.x * 0 + p.y * 0;
  }
  return zero_if_finite == 0 ? bounds : box_2d{};
}

/// The pixels of a window in an image that `area` reaches into. The two must overlap.
rectangle pixels_under(const box_2d& area, const rectangle& window) {
  const box_2d limits = box_of(window);
  const auto rounded_up = [](double value) {
    return static_cast<int>(value) + (static_cast<int>(value) < value ? 1 : 0);
  };
  const auto left = static_cast<int>(std::max(area.min.x, limits.min.x));
  const auto top = static_cast<int>(std::max(area.min.y, limits.min.y));
  return {left, top, rounded_up(std::min(area.max.x, limits.max.x)) - left,
          rounded_up(std::min(area.max.y, limits.max.y)) - top};
}

box_2d glyph_box(const placed_glyph& glyph, const vector_2d& shift) {
  const box_2d unshifted = box_of({glyph.at.x, glyph.at.y, glyph.coverage.width, glyph.coverage.height});
  return {unshifted.min + shift, unshifted.max + shift};
}

}  // namespace

/// Calls `draw(pixels)` with true-colour pixels that stand for `area`.
template <class Draw>
void painter_2d::in_true_color(const rectangle& area, Draw draw) {
  if (target_.mode() == color_mode::true_color) return draw(target_.true_pixels().part(area));

  screen_info_indexed& palette = *target_.indexed_info();
  const pixel_view<std::uint8_t> indices = target_.indexed_pixels().part(area);
  const pixels expanded = scratch_pixels(area);
  prepare_to_blend(palette);
  for (int y = 0; y < area.height; ++y) palette.expand(indices.row(y), expanded.row(y));
  draw(expanded);
  for (int y = 0; y < area.height; ++y) palette.reduce(expanded.row(y), indices.row(y), area.x, area.y + y);
}

/// Likewise with `draw(pixels, color)`. An ink that has an index should leave it on the pixels that it covers fully,
/// so for that `draw` is asked for white on black, which tells how much ink each pixel gets.
template <class Draw>
void painter_2d::paint_by_coverage(const rectangle& area, ink paint, Draw draw) {
  if (area.empty()) return;
  if (!has_index(target_, paint)) {
    return in_true_color(area, [&](pixels under) { draw(under, color::unpack(paint.value())); });
  }
  const pixels coverage = scratch_pixels(area);
  draw(coverage, white);
  const indexed_plotter plot{target_, paint};
  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x) {
      if (coverage[{x, y}] != black.packed()) plot({area.x + x, area.y + y}, coverage[{x, y}] & 255);
    }
  }
}

painter_2d::pixels painter_2d::scratch_pixels(const rectangle& area) {
  scratch_.assign(static_cast<std::size_t>(area.width) * area.height, black.packed());
  return {scratch_.data(), area.width, area.height, area.width};
}

void painter_2d::paint_spans(std::span<const pixel_span> spans, ink paint) {
  if (spans.empty()) return;
  if (target_.mode() == color_mode::true_color) {
    return imp_->blend_spans(target_.true_pixels(), spans, color::unpack(paint.value()));
  }
  if (has_index(target_, paint)) {
    const pixel_view<std::uint8_t> indices = target_.indexed_pixels();
    const std::uint8_t index = index_of(paint, *target_.indexed_info());
    for (const auto [y, left, right] : spans) std::fill_n(&indices[{left, y}], right - left, index);
    return;
  }
  for (const auto [y, left, right] : spans) {
    paint_by_coverage({left, y, right - left, 1}, paint, [&](pixels row, color shade) {
      imp_->blend_spans(row, std::array{pixel_span{0, 0, row.width}}, shade);
    });
  }
}

void painter_2d::fill_shape(const rectangle& window, ink paint, const fill_style& style) {
  fill(shape_, window, paint, style);
}

void painter_2d::stroke_shape(const rectangle& window, ink paint, const stroke_style& style) {
  if (!finite_bounds(shape_.points()).grown(style.reach()).overlaps(box_of(window))) return;
  stroked_.clear();
  for (std::size_t i = 0; i < shape_.size(); ++i) stroker_.stroke(shape_[i], style, flatness_for(window), stroked_);
  fill(stroked_, window, paint, {fill_rule::non_zero, style.edges});
}

void painter_2d::stroke_path(const rectangle& window, const path& track, ink paint, const stroke_style& style) {
  stroked_.clear();
  stroker_.stroke(track, style, flatness_for(window, style.reach()), stroked_);
  fill(stroked_, window, paint, {fill_rule::non_zero, style.edges});
}

void painter_2d::fill(const outline& shape, const rectangle& window, ink paint, const fill_style& style) {
  const box_2d bounds = finite_bounds(shape.points());
  if (!bounds.overlaps(box_of(window))) return;

  // Cutting an edge rounds it anew, so the guard is far out, and for sharp edges is the same for every window.
  const box_2d guard = style.edges == edges::sharp ? box_2d{{}, {}}.grown(polygon_scanner::max_coordinate)
                                                   : box_of(window).grown(rasterizer_2d_imp::guard_band);
  if (!guard.contains(bounds)) {
    clipped_.clear();
    for (std::size_t i = 0; i < shape.size(); ++i) {
      clipped_.add(clip_sutherland_hodgman(shape[i].points, guard));
      clipped_.end_contour();
    }
    return fill(clipped_, window, paint, style);
  }

  if (style.edges == edges::sharp) {
    return scanner_.scan(shape, style.rule, window, [this, paint](auto spans) { paint_spans(spans, paint); });
  }
  const rectangle area = pixels_under(bounds, window);
  paint_by_coverage(area, paint, [&](pixels under, color shade) {
    imp_->blend_outline(under, {area.x, area.y}, shape, style.rule, shade);
  });
}

void painter_2d::paint_box(const rectangle& window, const box_2d& area, ink paint) {
  if (!area.overlaps(box_of(window))) return;
  const rectangle reached = pixels_under(area, window);
  const box_2d limits = box_of(reached);
  const vector_2d origin = limits.min - point_2d{};
  const box_2d shifted{limits.nearest_to(area.min) - origin, limits.nearest_to(area.max) - origin};
  paint_by_coverage(reached, paint, [&](pixels under, color shade) { imp_->blend_box(under, shifted, shade); });
}

void painter_2d::paint_disc(const rectangle& window, const point_2d& center, double radius, ink paint) {
  const box_2d around = box_2d{center, center}.grown(radius);
  if (!around.overlaps(box_of(window))) return;
  const rectangle reached = pixels_under(around, window);
  paint_by_coverage(reached, paint, [&](pixels under, color shade) {
    imp_->blend_disc(under, center - vector_2d(reached.x, reached.y), radius, shade);
  });
}

void painter_2d::paint_text(const rectangle& window, pixel at, std::string_view text, const font& face, ink paint,
                            const text_style& style) {
  const text_size size = face.lay_out(text, glyphs_);
  const vector_2d shift{at.x - std::floor(size.width * style.anchor.x),
                        at.y - std::floor(size.height * style.anchor.y)};
  const box_2d limits = box_of(window);
  const auto is_cut = [&](const placed_glyph& glyph) { return !limits.contains(glyph_box(glyph, shift)); };
  if (style.clipping == text_clipping::whole_text && std::ranges::any_of(glyphs_, is_cut)) return;
  if (style.clipping == text_clipping::characters) std::erase_if(glyphs_, is_cut);

  box_2d bounds;
  std::erase_if(glyphs_, [&](const placed_glyph& glyph) { return !limits.overlaps(glyph_box(glyph, shift)); });
  for (const placed_glyph& glyph : glyphs_) {
    bounds.include(glyph_box(glyph, shift).min);
    bounds.include(glyph_box(glyph, shift).max);
  }
  if (bounds.empty()) return;

  const rectangle area = pixels_under(bounds, window);
  for (placed_glyph& glyph : glyphs_) {
    const pixel corner{static_cast<int>(glyph.at.x + shift.x), static_cast<int>(glyph.at.y + shift.y)};
    const rectangle kept =
        intersection(glyph.coverage.bounds(), {area.x - corner.x, area.y - corner.y, area.width, area.height});
    glyph = {{corner.x + kept.x - area.x, corner.y + kept.y - area.y}, glyph.coverage.part(kept)};
  }
  paint_by_coverage(area, paint, [&](pixels under, color shade) { imp_->blend_glyphs(under, glyphs_, shade); });
}

void painter_2d::paint_image(const rectangle& window, const image& picture, const rectangle& area,
                             const blit_style& style) {
  const rectangle whole_source = style.source.value_or(picture.bounds()), visible = intersection(area, window);
  if (whole_source.empty()) return;
  if (intersection(whole_source, picture.bounds()) != whole_source) {
    throw error{"the part of a picture to draw reaches outside it"};
  }
  if (visible.empty()) return;

  const scaled_source source{picture, whole_source, area, visible, style.filter, &picture == &target_};
  in_true_color(visible, [&](pixels under) {
    const int opacity = std::clamp(style.opacity, 0, 255);
    if (source.is_unscaled()) return imp_->blend_image(under, source.pixels(), opacity);
    source.place(columns_, rows_);
    imp_->blend_scaled(under, source.pixels(), columns_, rows_, opacity);
  });
}

}  // namespace l3d
