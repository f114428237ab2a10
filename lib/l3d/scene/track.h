#pragma once

#include <l3d/color.h>
#include <l3d/math/quaternion.h>

#include <cstdint>
#include <vector>

namespace l3d {

/// What a value does between two keys.
enum class interpolation : std::uint8_t {
  step,    ///< It keeps the earlier key's.
  linear,  ///< It goes straight, at an even speed. A rotation goes the short way round.
  cubic    ///< It follows a curve that passes through the keys with no jolt.
};

template <class Value>
struct keyframe {
  double time = 0;
  Value value{};
};

/// How fast a cubic track's value changes, for each unit of time, as it reaches a key and as it leaves it.
template <class Value>
struct key_slopes {
  Value in{}, out{};
};

/// A value that changes with time: a `double`, `vector`, `quaternion` or `rgb`.
template <class Value>
struct track {
  std::vector<keyframe<Value>> keys{};  ///< In order of time. Two at the same time make a jump.
  l3d::interpolation interpolation = l3d::interpolation::linear;
  std::vector<key_slopes<Value>> slopes{};  ///< One for each key. Without them, a key's neighbours give its slope.

  /// Before the first key and after the last it has their values, and with no keys it is `otherwise`.
  Value at(double time, const Value& otherwise = {}) const;

  /// Throws if times are out of order, a number is not finite, a rotation is zero, or some keys have no slopes.
  void require_valid() const;
};

}  // namespace l3d
