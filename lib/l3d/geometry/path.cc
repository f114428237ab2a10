#include <l3d/error.h>
#include <l3d/geometry/path.h>

#include <algorithm>
#include <array>
#include <format>

namespace l3d {

path& path::move_to(const point_2d& p) {
  pen_ = contour_start_ = p;
  pen_down_ = false;
  pen_placed_ = true;
  return *this;
}

path& path::line_to(const point_2d& p) { return add_piece(verb::bezier, {&p, 1}); }

path& path::bezier_to(std::span<const point_2d> controls) {
  if (controls.size() > max_degree) {
    throw error{
        std::format("a Bézier curve of degree {} is past the limit of {}: use a spline", controls.size(), max_degree)};
  }
  return controls.empty() ? *this : add_piece(verb::bezier, controls);
}

path& path::quadratic_to(const point_2d& control, const point_2d& end) { return bezier_to(std::array{control, end}); }

path& path::cubic_to(const point_2d& first_control, const point_2d& second_control, const point_2d& end) {
  return bezier_to(std::array{first_control, second_control, end});
}

path& path::arc(const point_2d& center, double radius, angle start, angle sweep) {
  return arc({center, {radius, 0}, {0, radius}, start, sweep});
}

path& path::arc(elliptical_arc piece) {
  piece.sweep = std::clamp(piece.sweep, -360_deg, 360_deg);
  const point_2d first = piece.at(piece.start), last = piece.at(piece.start + piece.sweep);
  if (!pen_placed_) move_to(first);
  if (pen_ != first) line_to(first);
  arcs_.push_back(piece);
  return add_piece(verb::arc, {&last, 1});
}

path& path::close() {
  if (pen_down_) pieces_.push_back({verb::close, 0});
  pen_ = contour_start_;
  pen_down_ = pen_placed_ = false;
  return *this;
}

path& path::add_polygon(std::span<const point_2d> corners, closure ends) {
  if (corners.empty()) return *this;
  move_to(corners[0]);
  for (const point_2d& corner : corners.subspan(corners.size() > 1 ? 1 : 0)) line_to(corner);
  return ends == closure::closed ? close() : *this;
}

path& path::add_ellipse(const point_2d& center, double radius_x, double radius_y) {
  return move_to({center.x + radius_x, center.y}).arc({center, {radius_x, 0}, {0, radius_y}}).close();
}

path& path::add_spline(spline kind, std::span<const point_2d> controls, closure ends) {
  if (controls.size() < 2) return add_polygon(controls, ends);
  for (std::size_t i = 0; i < spline_pieces(controls.size(), ends); ++i) {
    const std::array<point_2d, 4> piece = spline_piece(kind, controls, i, ends);
    if (i == 0) move_to(piece[0]);
    cubic_to(piece[1], piece[2], piece[3]);
  }
  return ends == closure::closed ? close() : *this;
}

outline path::flattened(const flatness& limits) const {
  outline result;
  flatten(limits, result);
  return result;
}

void path::flatten(const flatness& limits, outline& result) const {
  if (!(limits.tolerance > 0)) throw error{"the tolerance for flattening a path must be positive"};
  struct flattener {
    void begin(const point_2d& p) const { result.add(p); }
    void line(const point_2d& p) const { result.add(p); }
    void bezier(std::span<const point_2d> controls) const { flatten_bezier(controls, limits, result); }
    void arc(const elliptical_arc& piece) const { flatten_arc(piece, limits, result); }
    void end(closure ends) const { result.end_contour(ends); }

    const flatness& limits;
    outline& result;
  };
  result.end_contour(closure::open);
  retrace(flattener{limits, result});
}

path operator*(const matrix_2d& m, path shape) {
  for (point_2d& p : shape.points_) p = m * p;
  for (elliptical_arc& arc : shape.arcs_) arc = {m * arc.center, m * arc.x_axis, m * arc.y_axis, arc.start, arc.sweep};
  shape.pen_ = m * shape.pen_;
  shape.contour_start_ = m * shape.contour_start_;
  return shape;
}

path& path::add_piece(verb kind, std::span<const point_2d> points) {
  if (!pen_down_) {
    pieces_.push_back({verb::begin, 1});
    points_.push_back(pen_);
  }
  pieces_.push_back({kind, static_cast<std::uint8_t>(points.size())});
  points_.insert(points_.end(), points.begin(), points.end());
  pen_ = points.back();
  pen_down_ = pen_placed_ = true;
  return *this;
}

}  // namespace l3d
