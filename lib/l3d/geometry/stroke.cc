#include <l3d/error.h>
#include <l3d/geometry/stroke.h>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace l3d {
namespace {

/// Walks along the right-hand side of legs, with y up. Walking back along them gives the other side.
struct side_tracer {
  const stroke_style& style;
  const flatness& limits;
  outline& result;
  closure ends;
  double radius = style.width / 2;

  static vector_2d right_of(const vector_2d& direction) { return {direction.y, -direction.x}; }
  vector_2d offset(const vector_2d& direction) const { return right_of(direction) * radius; }
  point_2d start_of(const stroke_leg& leg) const { return leg.from + offset(leg.leaving); }
  point_2d end_of(const stroke_leg& leg) const { return leg.to + offset(leg.arriving); }

  /// Ends with the cap, or with the join that closes the side. That also adds the point that the next side starts at.
  void add_side(std::span<const stroke_leg> legs) const {
    for (std::size_t i = 0; i < legs.size();) {
      const std::size_t first = i++;
      if (legs[first].is_curved() && swings_back(legs[first])) {
        while (i < legs.size() && legs[i].leaving == legs[i - 1].arriving && swings_back(legs[i])) ++i;
        add_swing(legs.subspan(first, i - first));
      }
      if (i < legs.size()) add_join(legs[i - 1], legs[i]);
    }
    if (ends == closure::open) return add_cap(legs.back());
    add_join(legs.back(), legs.front());
    result.end_contour();
  }

  /// Whether the leg bends so tightly that this end of the pen moves backward.
  bool swings_back(const stroke_leg& leg) const {
    const double turn = -cross(leg.leaving, leg.arriving);
    const vector_2d chord = leg.to - leg.from;
    return turn > 0 && std::max(dot(chord, leg.leaving), dot(chord, leg.arriving)) < radius * turn;
  }

  /// The point of the pen that it then swings about.
  static point_2d pivot_of(const stroke_leg& leg) {
    return leg.from + right_of(leg.leaving) * (dot(leg.to - leg.from, leg.arriving) / cross(leg.arriving, leg.leaving));
  }

  /// What is swept backward would wind the wrong way and cancel other ink. So the side follows the pivots, and goes
  /// round what lies beyond them the other way.
  void add_swing(std::span<const stroke_leg> legs) const {
    for (const stroke_leg& leg : legs) result.add(pivot_of(leg));
    result.add(end_of(legs.back()));
    for (const stroke_leg& leg : legs | std::views::reverse) result.add(start_of(leg));
    for (const stroke_leg& leg : legs) result.add(pivot_of(leg));
  }

  void add_arc(const stroke_leg& in, angle sweep) const {
    result.add(end_of(in));
    flatten_arc({in.to, offset(in.arriving), in.arriving * radius, {}, sweep}, limits, result);
  }

  void add_cap(const stroke_leg& in) const {
    if (style.cap == line_cap::round) return add_arc(in, 180_deg);
    const bool square = style.cap == line_cap::square;
    const point_2d end = square ? in.to + in.arriving * radius : in.to;
    if (square && in.is_curved()) result.add(end_of(in));
    result.add(end + offset(in.arriving));
    result.add(end - offset(in.arriving));
    if (square && in.is_curved()) result.add(in.to - offset(in.arriving));
  }

  void add_join(const stroke_leg& in, const stroke_leg& out) const {
    const double sine = cross(in.arriving, out.leaving), cosine = dot(in.arriving, out.leaving);
    if (radius * std::abs(sine) <= limits.tolerance / 100 && cosine > 0.5) return result.add(end_of(in));
    const bool inner = sine < 0;
    const bool turns_back = 1 + cosine < 1e-12;  // Rounding errors would then decide where the sides meet.
    if (!turns_back && (inner ? sides_meet(in, out, -sine, cosine) : has_miter(cosine))) {
      if (in.is_curved()) result.add(end_of(in));
      result.add(in.to + (offset(in.arriving) + offset(out.leaving)) / (1 + cosine));
      if (out.is_curved()) result.add(start_of(out));
      return;
    }
    if (!inner && style.join == line_join::round) return add_arc(in, radians(std::atan2(std::abs(sine), cosine)));
    result.add(end_of(in));
    if (inner) result.add(in.to);  // A detour through the corner covers both legs fully, however short they are.
    result.add(start_of(out));
  }

  /// Whether the legs are long enough for their inner sides to meet. In a loop, both ends of each may be cut back.
  bool sides_meet(const stroke_leg& in, const stroke_leg& out, double sine, double cosine) const {
    const double room = std::min(in.straight_length, out.straight_length) * (ends == closure::closed ? 0.5 : 1);
    return radius * sine < room * std::min(1 + cosine, 1.0);
  }

  /// A miter is 1 / cos(turn / 2) widths long. Where it hardly differs from the other joins, it stands in for them.
  bool has_miter(double cosine) const {
    const double unseen = std::min(limits.tolerance / style.width, limits.relative_tolerance);
    const double limit = style.join == line_join::miter ? style.miter_limit : 1 + unseen;
    return (1 + cosine) * limit * limit >= 2;
  }
};

/// Collects the legs of each contour that it is led along, and strokes them at its end.
struct contour_follower {
  void begin(const point_2d& p) {
    legs.clear();
    start = p;
  }
  void line(const point_2d& p) const { follow_line(legs.empty() ? start : legs.back().to, p, limits, legs); }
  void bezier(std::span<const point_2d> controls) const { follow_bezier(controls, limits, legs); }
  void arc(const elliptical_arc& piece) const { follow_arc(piece, limits, legs); }

  void end(closure ends) const {
    if (ends == closure::closed) line(start);
    const side_tracer tracer{style, limits, result, legs.empty() ? closure::open : ends};
    if (legs.empty()) legs.push_back({start, start, {1, 0}, {1, 0}});
    tracer.add_side(legs);
    std::ranges::reverse(legs);
    for (stroke_leg& leg : legs) leg = leg.reversed();
    tracer.add_side(legs);
    result.end_contour();
  }

  const stroke_style& style;
  const flatness& limits;
  std::vector<stroke_leg>& legs;
  outline& result;
  point_2d start{};
};

}  // namespace

void stroker::stroke(const outline::contour& line, const stroke_style& style, const flatness& limits, outline& result) {
  if (!(style.width > 0) || line.points.empty()) return;
  contour_follower follower{style, limits, legs_, result};
  follower.begin(line.points.front());
  for (const point_2d& p : line.points.subspan(1)) follower.line(p);
  follower.end(line.ends);
}

void stroker::stroke(const path& track, const stroke_style& style, const flatness& limits, outline& result) {
  if (!(limits.tolerance > 0)) throw error{"the tolerance for stroking a path must be positive"};
  flatness for_pen = limits;
  for_pen.stroke_width = style.width;
  if (style.width > 0) track.retrace(contour_follower{style, for_pen, legs_, result});
}

}  // namespace l3d
