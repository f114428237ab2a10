#pragma once

#include <l3d/scene/collision.h>
#include <l3d/seconds.h>

namespace l3d {

/// A capsule that walks: along walls, up and down steps and slopes, and off ledges. It is a person's size, in metres.
struct walker {
  capsule body{.radius = 0.3, .height = 1.8};
  double step_height = 0.35;
  angle steepest = 50_deg;  ///< It slides down a slope that is steeper than this, which must be under 90°.
  double gravity = 9.81;    ///< Against `body.up`.

  double rising = 0;             ///< Its speed upward, in the air.
  std::optional<point> stand{};  ///< The point that bears it, unless it is in the air.

  bool is_on_ground() const { return stand.has_value(); }

  /// Goes on for a time. Only the part of `velocity` that is at right angles to `body.up` counts.
  void walk(const vector& velocity, seconds elapsed, const node& level);

  /// If it is on the ground, it leaves that fast enough to rise by `height`.
  void jump(double height);
};

}  // namespace l3d
