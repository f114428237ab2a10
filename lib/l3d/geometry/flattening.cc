#include <l3d/geometry/flattening.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace l3d {
namespace {

/// A curve over t from 0 to 1 whose second derivative is never longer than `bend`. It strays from the chord of a step
/// of dt by at most bend · dt² / 8. `add_steps(from, to, count)` adds the ends of that many equal steps.
template <class At, class AddSteps>
struct bounded_curve {
  static constexpr double few_steps = 8, many_steps = 64, most_steps = 65536, shortest_part = 0x1p-48;

  // [flatten]
  void flatten(double from, double to) {
    const double stray = bend * (to - from) * (to - from) / 8;
    const double steps = std::ceil(std::sqrt(stray / limits.tolerance));
    if (steps <= few_steps) return add_steps(from, to, std::max(static_cast<int>(steps), 1));

    box_2d chord;
    chord.include(at(from));
    chord.include(at(to));
    const bool hidden = !chord.grown(stray).overlaps(limits.window);
    if (hidden || !std::isfinite(stray) || to - from < shortest_part) return add_steps(from, to, 1);
    if (steps <= many_steps || (limits.window.contains(chord) && to - from <= many_steps / most_steps)) {
      return add_steps(from, to, static_cast<int>(std::min(steps, many_steps)));
    }

    // A long curve is halved, since much of it may be out of sight.
    flatten(from, (from + to) / 2);
    flatten((from + to) / 2, to);
  }
  // [/flatten]

  double bend;
  const flatness& limits;
  At at;
  AddSteps add_steps;
};

/// What flattening needs to know of a curve.
struct curve_measures {
  double bend, size;
};

curve_measures measures_of(std::span<const point_2d> controls) {
  double sharpest = 0, size = 0;
  for (std::size_t i = 1; i < controls.size(); ++i) {
    const vector_2d side = controls[i] - controls[i - 1];
    size += length(side);
    if (i > 1) sharpest = std::max(sharpest, length(side - (controls[i - 1] - controls[i - 2])));
  }
  const double degree = controls.size() - 1.0;
  return {degree * (degree - 1) * sharpest, size};
}

curve_measures measures_of(const elliptical_arc& arc) {
  // The longest radius is the greater singular value of the two axes.
  const double xx = dot(arc.x_axis, arc.x_axis), yy = dot(arc.y_axis, arc.y_axis), xy = dot(arc.x_axis, arc.y_axis);
  const double radius = std::sqrt((xx + yy) / 2 + std::sqrt((xx - yy) * (xx - yy) / 4 + xy * xy));
  const double sweep = arc.sweep.in_radians();
  return {radius * sweep * sweep, 2 * radius};
}

template <class At, class AddSteps>
void flatten_curve(curve_measures curve, flatness limits, At at, AddSteps add_steps) {
  const double least = limits.tolerance / 1000;
  limits.tolerance = std::min(limits.tolerance, std::max(limits.relative_tolerance * curve.size, least));
  bounded_curve<At, AddSteps>{curve.bend, limits, at, add_steps}.flatten(0, 1);
}

double step_end(double from, double to, int step, int steps) {
  return step == steps ? to : from + (to - from) * step / steps;
}

point_2d bezier_point(std::span<const point_2d> controls, double t) {
  return t == 1 ? controls.back() : bezier_at(controls, t).position;
}

double negligible_length(const flatness& limits) { return limits.tolerance * 1e-6; }

/// Cuts a curve into legs. Half of the tolerance is for the curve itself, and half for the turning of the pen.
template <class At, class Velocity>
class curve_follower {
 public:
  curve_follower(curve_measures curve, const flatness& limits, At at, Velocity velocity, std::vector<stroke_leg>& legs)
      : curve_{curve}, limits_{limits}, at_{at}, velocity_{velocity}, legs_{legs} {
    limits_.tolerance /= 2;
    // An end of the pen that turns by θ strays from its chord by radius · θ² / 8.
    greatest_turn_ = std::clamp(std::sqrt(8 * limits_.tolerance / radius_), least_turn, most_turn);
  }

  void follow() {
    if (curve_.size <= negligible_length(limits_)) return;
    station last = station_at(0);
    flatten_curve(curve_, limits_, at_, [&](double from, double to, int steps) {
      for (int i = 1; i <= steps; ++i) {
        const station next = station_at(step_end(from, to, i, steps));
        follow(last, next);
        last = next;
      }
    });
  }

 private:
  static constexpr double least_turn = 1e-4, most_turn = 0.4;  ///< In radians.
  static constexpr double instant = 1e-8;                      ///< Of t.

  struct station {
    double t;
    point_2d place;
    vector_2d heading;
  };

  /// Where the moving point stands still, its direction is the one that it has an instant away.
  station station_at(double t) const {
    vector_2d velocity = velocity_(std::clamp(t, instant, 1 - instant));
    for (double nudge = instant; length(velocity) == 0 && nudge < 1; nudge *= 2) {
      velocity = velocity_(std::lerp(t, t < 0.5 ? 1 : 0, nudge));
    }
    return {t, at_(t), length(velocity) > 0 ? velocity / length(velocity) : vector_2d{1, 0}};
  }

  void follow(const station& from, const station& to) {
    const double span = to.t - from.t, stray = curve_.bend * span * span / 8;
    box_2d chord;
    chord.include(from.place);
    chord.include(to.place);
    if (!std::isfinite(stray) || !chord.grown(stray).overlaps(limits_.window)) {
      return follow_line(from.place, to.place, limits_, legs_);
    }
    const station middle = station_at(from.t + span / 2);
    if (turns_little(from, middle, to)) return legs_.push_back({from.place, to.place, from.heading, to.heading});
    if (span < instant) return turn_on_the_spot(from, to);
    follow(from, middle);
    follow(middle, to);
  }

  bool turns_little(const station& from, const station& middle, const station& to) const {
    const double first = length(middle.heading - from.heading), second = length(to.heading - middle.heading);
    const double turn = 2 * std::max(first, second);
    if (!(turn > least_turn)) return true;
    // In a bend tighter than itself the pen swings about one of its own points, whose track can be the stroke's edge.
    const auto pivot = [&](double way, double turned) { return way < radius_ * turned ? way / turned : radius_; };
    const double slide =
        pivot(distance(from.place, middle.place), first) - pivot(distance(middle.place, to.place), second);
    return turn <= greatest_turn_ && std::abs(slide) * turn / 4 <= limits_.tolerance;
  }

  void turn_on_the_spot(const station& from, const station& to) {
    const double turn = std::atan2(cross(from.heading, to.heading), dot(from.heading, to.heading));
    const int steps = static_cast<int>(std::ceil(std::abs(turn) / greatest_turn_));
    const vector_2d aside{-from.heading.y, from.heading.x};
    vector_2d leaving = from.heading;
    for (int i = 1; i < steps; ++i) {
      const vector_2d arriving = from.heading * std::cos(turn * i / steps) + aside * std::sin(turn * i / steps);
      legs_.push_back({from.place, from.place, leaving, arriving});
      leaving = arriving;
    }
    legs_.push_back({from.place, to.place, leaving, to.heading});
  }

  curve_measures curve_;
  flatness limits_;
  At at_;
  Velocity velocity_;
  std::vector<stroke_leg>& legs_;
  double radius_ = std::max(0.0, limits_.stroke_width / 2), greatest_turn_;
};

}  // namespace

void flatten_bezier(std::span<const point_2d> controls, const flatness& limits, outline& result) {
  if (controls.size() < 2) return;
  for (const point_2d& p : controls) {
    if (!is_finite(p)) return result.add(p);
  }
  const auto at = [&](double t) { return bezier_point(controls, t); };
  flatten_curve(measures_of(controls), limits, at, [&](double from, double to, int steps) {
    for (int i = 1; i <= steps; ++i) result.add(at(step_end(from, to, i, steps)));
  });
}

void flatten_arc(const elliptical_arc& arc, const flatness& limits, outline& result) {
  const auto at = [&](double t) { return arc.at(arc.start + arc.sweep * t); };
  flatten_curve(measures_of(arc), limits, at, [&](double from, double to, int steps) {
    // Turning one vector again and again saves a sine and a cosine at each corner.
    const angle first = arc.start + arc.sweep * from, step = arc.sweep * (to - from) / steps;
    const double c = cos(step), s = sin(step);
    vector_2d unit{cos(first), sin(first)};
    for (int i = 0; i < steps; ++i) {
      unit = {c * unit.x - s * unit.y, s * unit.x + c * unit.y};
      result.add(arc.center + arc.x_axis * unit.x + arc.y_axis * unit.y);
    }
  });
}

void follow_line(const point_2d& from, const point_2d& to, const flatness& limits, std::vector<stroke_leg>& legs) {
  const double size = distance(from, to);
  if (size <= negligible_length(limits)) return;
  const vector_2d direction = (to - from) * (1 / size);
  legs.push_back({from, to, direction, direction, size});
}

void follow_bezier(std::span<const point_2d> controls, const flatness& limits, std::vector<stroke_leg>& legs) {
  if (controls.size() < 2) return;
  for (const point_2d& p : controls) {
    if (!is_finite(p)) return follow_line(controls[0], p, limits, legs);
  }
  // The velocity is the Bézier curve of the sides between the control points, which keeps a tiny one precise.
  std::array<point_2d, 3> few;
  std::vector<point_2d> many(controls.size() - 1 > few.size() ? controls.size() - 1 : 0);
  const std::span<point_2d> sides{many.empty() ? few.data() : many.data(), controls.size() - 1};
  for (std::size_t i = 0; i < sides.size(); ++i) sides[i] = point_2d{} + (controls[i + 1] - controls[i]);
  const auto at = [&](double t) { return bezier_point(controls, t); };
  const auto velocity = [&](double t) { return bezier_at(sides, t).position - point_2d{}; };
  curve_follower{measures_of(controls), limits, at, velocity, legs}.follow();
}

void follow_arc(const elliptical_arc& arc, const flatness& limits, std::vector<stroke_leg>& legs) {
  const auto at = [&](double t) { return arc.at(arc.start + arc.sweep * t); };
  const auto velocity = [&](double t) {
    const angle a = arc.start + arc.sweep * t;
    return (arc.y_axis * cos(a) - arc.x_axis * sin(a)) * arc.sweep.in_radians();
  };
  if (arc.sweep != angle{}) curve_follower{measures_of(arc), limits, at, velocity, legs}.follow();
}

}  // namespace l3d
