#pragma once

#include <l3d/geometry/curves.h>
#include <l3d/geometry/flattening.h>
#include <l3d/geometry/outline.h>
#include <l3d/math/matrix.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace l3d {

/// The track of a pen, which starts at (0, 0): contours of lines, arcs and curves, to be filled or stroked.
/// Calls chain: `path{}.move_to({0, 0}).line_by({4, 0}).line_by({0, 3}).close()`.
class path {
 public:
  static constexpr std::size_t max_degree = 64;

  point_2d pen() const { return pen_; }
  bool empty() const { return pieces_.empty(); }

  /// Lifts the pen, so that a new contour begins.
  path& move_to(const point_2d& p);
  path& move_by(const vector_2d& offset) { return move_to(pen_ + offset); }

  path& line_to(const point_2d& p);
  path& line_by(const vector_2d& offset) { return line_to(pen_ + offset); }

  /// A Bézier curve whose first control point is the pen. Throws if there are more than `max_degree` others.
  path& bezier_to(std::span<const point_2d> controls);
  path& quadratic_to(const point_2d& control, const point_2d& end);
  path& cubic_to(const point_2d& first_control, const point_2d& second_control, const point_2d& end);

  /// Angles run from +x toward +y, and `sweep` is held to one turn either way. A line joins the pen to the arc's
  /// start, if a contour has been begun.
  path& arc(const point_2d& center, double radius, angle start, angle sweep);
  path& arc(elliptical_arc piece);

  /// Ends the contour with a line back to its start, where the pen stays.
  path& close();

  /// Each of these adds a whole contour.
  path& add_polygon(std::span<const point_2d> corners, closure ends = closure::closed);
  path& add_rectangle(const box_2d& area) { return add_polygon(area.corners()); }
  path& add_ellipse(const point_2d& center, double radius_x, double radius_y);
  path& add_circle(const point_2d& center, double radius) { return add_ellipse(center, radius, radius); }
  path& add_spline(spline kind, std::span<const point_2d> controls, closure ends = closure::open);

  /// Throws unless the tolerance is positive. The second form adds to an outline that the caller has.
  outline flattened(const flatness& limits = {}) const;
  void flatten(const flatness& limits, outline& result) const;

  /// For each contour, calls `follower.begin(point)`; then `line(point)`, `bezier(controls)`, with the pen as the first
  /// control, or `arc(piece)` for each piece; and then `end(closure)`.
  template <class Follower>
  void retrace(Follower&& follower) const {
    const point_2d* next = points_.data();
    auto next_arc = arcs_.begin();
    bool open = false;
    for (const auto [kind, count] : pieces_) {
      if (kind == verb::begin && open) follower.end(closure::open);
      if (kind == verb::begin) follower.begin(*next);
      if (kind == verb::bezier && count == 1) follower.line(*next);
      if (kind == verb::bezier && count > 1) follower.bezier(std::span{next - 1, next + count});
      if (kind == verb::arc) follower.arc(*next_arc++);
      if (kind == verb::close) follower.end(closure::closed);
      open = kind != verb::close;
      next += count;
    }
    if (open) follower.end(closure::open);
  }

  /// The path after the affine transform `m`.
  friend path operator*(const matrix_2d& m, path shape);

 private:
  enum class verb : std::uint8_t { begin, bezier, arc, close };
  struct piece_record {
    verb kind;
    std::uint8_t points;  ///< How many of `points_` it adds.
  };

  path& add_piece(verb kind, std::span<const point_2d> points);

  std::vector<piece_record> pieces_;
  std::vector<point_2d> points_;
  std::vector<elliptical_arc> arcs_;
  point_2d pen_, contour_start_;
  bool pen_down_ = false, pen_placed_ = false;
};

}  // namespace l3d
