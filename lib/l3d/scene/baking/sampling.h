#pragma once

#include <l3d/math/vector.h>

#include <cmath>
#include <cstddef>
#include <numbers>

namespace l3d::baking {

// [spiral]
/// Points spread evenly over a disc of radius 1, as the seeds of a sunflower are. Each texel has them turned its own
/// way.
class spiral {
 public:
  spiral(int count, std::size_t texel, const vector& axis) : count_{count}, axis_{axis} {
    const double turn = static_cast<double>(texel * 2654435761U % 1024) * (2 * std::numbers::pi / 1024);
    x_ = perpendicular(axis) * std::cos(turn) + cross(axis, perpendicular(axis)) * std::sin(turn);
  }

  /// The next point, on the disc at right angles to the axis.
  vector next_on_disc() {
    constexpr double golden_angle = std::numbers::pi * 2 / (std::numbers::phi * std::numbers::phi);
    x_ = x_ * std::cos(golden_angle) + cross(axis_, x_) * std::sin(golden_angle);
    return count_ == 1 ? vector{} : x_ * std::sqrt((taken_++ + 0.5) / count_);
  }

  /// The same, lifted onto the hemisphere. These directions are denser where the cosine is larger.
  vector next_direction() {
    const vector flat = next_on_disc();
    return flat + axis_ * std::sqrt(1 - dot(flat, flat));
  }

 private:
  int count_, taken_ = 0;
  vector axis_, x_;
};
// [/spiral]

}  // namespace l3d::baking
