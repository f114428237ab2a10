#include <l3d/error.h>
#include <l3d/geometry/clipping.h>
#include <l3d/raster/immediate_2d.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace l3d {
namespace {

/// Where pixels can be named by an `int`.
constexpr box_2d nameable = box_2d{{}, {}}.grown(1 << 30);

pixel pixel_under(const point_2d& p) {
  // A point that should be on a pixel's border can come out of the transforms a rounding error short of it.
  constexpr double slack = 1e-9;
  return {static_cast<int>(std::floor(p.x + slack)), static_cast<int>(std::floor(p.y + slack))};
}

/// Narrows a rasterizer's clip for as long as it lives.
class scoped_clip {
 public:
  scoped_clip(rasterizer_2d& rasterizer, const rectangle& area) : rasterizer_{rasterizer}, saved_{rasterizer.clip()} {
    rasterizer.set_clip(intersection(rasterizer.visible_area(), area));
  }
  scoped_clip(const scoped_clip&) = delete;
  scoped_clip& operator=(const scoped_clip&) = delete;
  ~scoped_clip() { rasterizer_.set_clip(saved_); }

 private:
  rasterizer_2d& rasterizer_;
  std::optional<rectangle> saved_;
};

}  // namespace

void immediate_2d::clear(ink background) {
  const scoped_clip clip{rasterizer_, view_.area()};
  rasterizer_.clear(background);
}

void immediate_2d::begin(immediate_mode mode) {
  if (mode_) throw error{"begin was called twice with no end between"};
  mode_ = mode;
  points_.clear();
  paints_.clear();
}

void immediate_2d::vertex(const point_2d& p) {
  if (!mode_) throw error{"vertex was called with no begin before it"};
  points_.push_back(p);
  paints_.push_back(paint_);
}

void immediate_2d::end() {
  if (!mode_) throw error{"end was called with no begin before it"};
  const immediate_mode mode = *std::exchange(mode_, std::nullopt);
  const scoped_clip clip{rasterizer_, view_.area()};
  const matrix_2d transform = to_pixels();
  for (point_2d& p : points_) p = transform * p;

  const auto in_groups_of = [&](std::size_t size, auto draw_group) {
    for (std::size_t last = size - 1; last < points_.size(); last += size) {
      draw_group(std::span{points_}.subspan(last + 1 - size, size), paints_[last]);
    }
  };
  const auto fill = [&](auto corners, ink paint) { rasterizer_.fill_polygon(corners, paint, {.edges = border_}); };
  switch (mode) {
    case immediate_mode::points:
      return in_groups_of(1, [&](auto only, ink paint) { draw_point(only[0], paint); });
    case immediate_mode::lines:
      return in_groups_of(2, [&](auto ends, ink paint) { draw_lines(ends, closure::open, paint); });
    case immediate_mode::line_strip:
      return draw_strip(closure::open);
    case immediate_mode::line_loop:
      return draw_strip(closure::closed);
    case immediate_mode::quads:
      return in_groups_of(4, fill);
    case immediate_mode::polygon:
      return in_groups_of(std::max<std::size_t>(points_.size(), 3), fill);
    default:
      return draw_triangles(mode);
  }
}

void immediate_2d::draw(immediate_mode mode, std::span<const point_2d> points) {
  begin(mode);
  for (const point_2d& p : points) vertex(p);
  end();
}

void immediate_2d::fill_path(const path& shape, fill_rule rule) {
  const scoped_clip clip{rasterizer_, view_.area()};
  rasterizer_.fill_path(to_pixels() * shape, paint_, {rule, border_});
}

void immediate_2d::stroke_path(const path& shape) {
  const scoped_clip clip{rasterizer_, view_.area()};
  rasterizer_.stroke_path(to_pixels() * shape, paint_, pen());
}

void immediate_2d::draw_text(const point_2d& at, std::string_view text, const text_style& style) {
  const scoped_clip clip{rasterizer_, view_.area()};
  const point_2d place = to_pixels() * at;
  if (nameable.contains(place)) rasterizer_.draw_text(pixel_under(place), text, paint_, style);
}

void immediate_2d::draw_point(const point_2d& p, ink paint) {
  if (border_ == edges::smooth) return rasterizer_.fill_disc(p, point_size_ / 2, paint);
  if (point_size_ != 1) return rasterizer_.fill_box(box_2d{p, p}.grown(point_size_ / 2), paint, edges::sharp);
  if (nameable.contains(p)) rasterizer_.draw_point(pixel_under(p), paint);
}

void immediate_2d::draw_lines(std::span<const point_2d> corners, closure ends, ink paint) {
  if (border_ == edges::smooth || line_width_ != 1) {
    return ends == closure::open ? rasterizer_.stroke_polyline(corners, paint, pen())
                                 : rasterizer_.stroke_polygon(corners, paint, pen());
  }
  run_.clear();
  for (std::size_t i = 0; i < corners.size() - (ends == closure::open ? 1 : 0); ++i) {
    const auto side = clip_cohen_sutherland({corners[i], corners[(i + 1) % corners.size()]}, nameable);
    if (!side) continue;
    if (run_.empty() || run_.back() != pixel_under(side->from)) {
      rasterizer_.draw_polyline(run_, paint);
      run_ = {pixel_under(side->from)};
    }
    run_.push_back(pixel_under(side->to));
  }
  rasterizer_.draw_polyline(run_, paint);
}

/// Sides of one colour are drawn together, so that they are joined.
void immediate_2d::draw_strip(closure ends) {
  if (points_.size() < 2) return;
  if (ends == closure::closed && points_.size() > 2) {
    if (std::ranges::adjacent_find(paints_, std::not_equal_to{}) == paints_.end())
      return draw_lines(points_, ends, paints_[0]);
    points_.push_back(points_.front());
    paints_.push_back(paints_.front());
  }
  for (std::size_t first = 0, last = 1; last < points_.size(); ++last) {
    if (last + 1 < points_.size() && paints_[last + 1] == paints_[last]) continue;
    draw_lines(std::span{points_}.subspan(first, last + 1 - first), closure::open, paints_[last]);
    first = last;
  }
}

/// Smooth triangles of one colour are filled together, so that no seam shows between them.
void immediate_2d::draw_triangles(immediate_mode mode) {
  assemble(mode, points_.size(), indices_);
  path together;
  for (std::size_t i = 0; i < indices_.size(); i += 3) {
    std::array corners{points_[indices_[i]], points_[indices_[i + 1]], points_[indices_[i + 2]]};
    const ink paint = paints_[indices_[i + 2]];
    if (border_ == edges::sharp) {
      rasterizer_.fill_polygon(corners, paint, {.edges = edges::sharp});
      continue;
    }
    if (signed_area(corners) < 0) std::swap(corners[0], corners[1]);
    if (signed_area(corners) > 0) together.add_polygon(corners);
    if (i + 3 == indices_.size() || paints_[indices_[i + 5]] != paint)
      rasterizer_.fill_path(std::exchange(together, {}), paint);
  }
}

}  // namespace l3d
