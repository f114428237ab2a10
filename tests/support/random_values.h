#pragma once

#include <l3d/math/transforms.h>

#include <random>

namespace l3d::testing {

/// The same run of values every time.
class random_values {
 public:
  double number(double low = -5, double high = 5) { return std::uniform_real_distribution{low, high}(engine_); }
  int index(int count) { return std::uniform_int_distribution{0, count - 1}(engine_); }
  angle turn() { return degrees(number(-360, 360)); }
  vector direction() { return {number(), number(), number()}; }
  point place() { return point{} + direction(); }

  /// Moves, turns, stretches and, half of the time, mirrors.
  matrix affine() {
    const vector offset = direction(), axis = direction();
    const vector stretch{number(0.3, 2) * (index(2) == 0 ? 1 : -1), number(0.3, 2), number(0.3, 2)};
    return translation(offset) * rotation(axis, turn()) * scaling(stretch);
  }

 private:
  std::mt19937 engine_{6};
};

}  // namespace l3d::testing
