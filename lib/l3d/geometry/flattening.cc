#include <l3d/geometry/flattening.h>

#include <algorithm>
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

template <class At, class AddSteps>
void flatten_curve(double bend, const flatness& limits, At at, AddSteps add_steps) {
  bounded_curve<At, AddSteps> curve{bend, limits, at, add_steps};
  if (!(limits.stroke_width > 2 && bend > 0)) return curve.flatten(0, 1);

  // The pieces shrink by halves, for the corner of a long one would stick out past a short one.
  const double longest = std::min(std::sqrt(8 * limits.tolerance / bend), 0.25);
  const int halvings = std::min(std::ilogb(limits.stroke_width), 12);
  const auto cut = [=](int i) { return i > halvings ? 0 : std::ldexp(longest, -i); };
  for (int i = halvings; i >= 0; --i) add_steps(cut(i + 1), cut(i), 1);
  curve.flatten(longest, 1 - longest);
  for (int i = 0; i <= halvings; ++i) add_steps(1 - cut(i), 1 - cut(i + 1), 1);
}

}  // namespace

void flatten_bezier(std::span<const point_2d> controls, const flatness& limits, outline& result) {
  if (controls.size() < 2) return;
  double sharpest = 0;
  for (std::size_t i = 0; i < controls.size(); ++i) {
    if (!is_finite(controls[i])) return result.add(controls[i]);
    if (i < 2) continue;
    sharpest = std::max(sharpest, length((controls[i] - controls[i - 1]) - (controls[i - 1] - controls[i - 2])));
  }
  const double degree = controls.size() - 1.0;
  const auto at = [&](double t) { return t == 1 ? controls.back() : bezier_at(controls, t).position; };
  flatten_curve(degree * (degree - 1) * sharpest, limits, at, [&](double from, double to, int steps) {
    for (int i = 1; i <= steps; ++i) result.add(at(i == steps ? to : from + (to - from) * i / steps));
  });
}

void flatten_arc(const elliptical_arc& arc, const flatness& limits, outline& result) {
  // The longest radius is the greater singular value of the two axes.
  const double xx = dot(arc.x_axis, arc.x_axis), yy = dot(arc.y_axis, arc.y_axis), xy = dot(arc.x_axis, arc.y_axis);
  const double radius = std::sqrt((xx + yy) / 2 + std::sqrt((xx - yy) * (xx - yy) / 4 + xy * xy));
  const auto at = [&](double t) { return arc.at(arc.start + arc.sweep * t); };
  const double sweep = arc.sweep.in_radians();
  flatten_curve(radius * sweep * sweep, limits, at, [&](double from, double to, int steps) {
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

}  // namespace l3d
