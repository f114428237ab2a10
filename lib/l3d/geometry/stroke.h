#pragma once

#include <l3d/geometry/flattening.h>
#include <l3d/geometry/outline.h>
#include <l3d/geometry/path.h>

#include <span>
#include <vector>

namespace l3d {

enum class line_cap { butt, round, square };
enum class line_join { miter, round, bevel };

/// Whether pixels on a shape's border are blended by the share of them that it covers, or are in or out by their
/// centre.
enum class edges { smooth, sharp };

struct stroke_style {
  double width = 1;
  line_cap cap = line_cap::butt;
  line_join join = line_join::miter;
  double miter_limit = 10;  ///< A miter that would be longer than this many widths becomes a bevel.
  l3d::edges edges = l3d::edges::smooth;

  /// How far from its line the stroke can reach.
  double reach() const { return width * std::max(join == line_join::miter ? miter_limit / 2 : 0, 1.0); }
};

/// Turns lines into the outline of the band that a wide pen leaves along them. It keeps its memory for the next time.
class stroker {
 public:
  /// Adds contours to `result`, which is to be filled by the non-zero rule. A line of no length leaves a dot if its
  /// caps are round or square. A width that is not positive leaves nothing.
  void stroke(const outline::contour& line, const stroke_style& style, const flatness& limits, outline& result);

  /// The pen is held square to a curve all along it, and turns right round at a cusp. Joins are only between the pieces
  /// of the path. `limits.window` must allow for the style's reach. Throws unless the tolerance is positive.
  void stroke(const path& track, const stroke_style& style, const flatness& limits, outline& result);

 private:
  std::vector<stroke_leg> legs_;
};

}  // namespace l3d
