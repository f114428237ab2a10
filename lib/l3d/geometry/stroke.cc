#include <l3d/geometry/stroke.h>

#include <algorithm>
#include <cmath>

namespace l3d {

/// Walks along the right-hand side of legs, with y up. Walking back along them gives the other side.
struct stroker::tracer {
  const stroke_style& style;
  const flatness& limits;
  outline& result;
  closure ends;
  double radius = style.width / 2;

  vector_2d offset(const leg& along) const { return vector_2d{along.direction.y, -along.direction.x} * radius; }

  void add_arc(const leg& in, angle sweep) const {
    result.add(in.to + offset(in));
    flatten_arc({in.to, offset(in), in.direction * radius, {}, sweep}, limits, result);
  }

  void add_cap(const leg& in) const {
    if (style.cap == line_cap::round) return add_arc(in, 180_deg);
    const point_2d end = style.cap == line_cap::square ? in.to + in.direction * radius : in.to;
    result.add(end + offset(in));
    result.add(end - offset(in));
  }

  void add_join(const leg& in, const leg& out) const {
    const double sine = cross(in.direction, out.direction), cosine = dot(in.direction, out.direction);
    const bool inner = sine < 0;
    if (inner ? sides_meet(in, out, -sine, cosine) : has_miter(cosine)) {
      return result.add(in.to + (offset(in) + offset(out)) / (1 + cosine));
    }
    if (!inner && style.join == line_join::round) return add_arc(in, radians(std::atan2(std::abs(sine), cosine)));
    result.add(in.to + offset(in));
    if (inner) result.add(in.to);  // A detour through the corner covers both legs fully, however short they are.
    result.add(in.to + offset(out));
  }

  /// Whether the legs are long enough for their inner sides to meet. In a loop, both ends of each may be cut back.
  bool sides_meet(const leg& in, const leg& out, double sine, double cosine) const {
    const double room = std::min(in.length, out.length) * (ends == closure::closed ? 0.5 : 1);
    return radius * sine < room * std::min(1 + cosine, 1.0);
  }

  /// A miter is 1 / cos(turn / 2) widths long. Where it hardly differs from the other joins, it stands in for them.
  bool has_miter(double cosine) const {
    const double limit = style.join == line_join::miter ? style.miter_limit : 1 + limits.tolerance / style.width;
    return (1 + cosine) * limit * limit >= 2;
  }
};

void stroker::stroke(const outline::contour& line, const stroke_style& style, const flatness& limits, outline& result) {
  if (!(style.width > 0) || line.points.empty()) return;
  legs_.clear();
  point_2d from = line.points.front();
  const auto add_leg = [&](const point_2d& to) {
    // A leg as short as a rounding error would point anywhere.
    const double size = distance(from, to);
    if (size <= limits.tolerance * 1e-6) return;
    legs_.push_back({from, to, (to - from) * (1 / size), size});
    from = to;
  };
  for (const point_2d& p : line.points) add_leg(p);
  if (line.ends == closure::closed) add_leg(line.points.front());

  const tracer pen{style, limits, result, legs_.empty() ? closure::open : line.ends};
  if (legs_.empty()) legs_.push_back({from, from, {1, 0}, 0});
  const auto end_side = [&](const leg& last, const leg& first) {
    if (pen.ends == closure::open) return pen.add_cap(last);
    pen.add_join(last, first);
    result.end_contour();
  };
  for (std::size_t i = 1; i < legs_.size(); ++i) pen.add_join(legs_[i - 1], legs_[i]);
  end_side(legs_.back(), legs_.front());
  for (std::size_t i = legs_.size() - 1; i > 0; --i) pen.add_join(legs_[i].reversed(), legs_[i - 1].reversed());
  end_side(legs_.front().reversed(), legs_.back().reversed());
  result.end_contour();
}

}  // namespace l3d
