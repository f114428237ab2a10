#include <l3d/error.h>
#include <l3d/scene/track.h>

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

namespace l3d {
namespace {

// A curve treats a quaternion as four plain numbers, and only its result is made a rotation again.
quaternion operator+(const quaternion& a, const quaternion& b) { return {a.w + b.w, a.x + b.x, a.y + b.y, a.z + b.z}; }
quaternion operator*(const quaternion& q, double factor) {
  return {q.w * factor, q.x * factor, q.y * factor, q.z * factor};
}

// clang-format off
template <class Value> Value straight(const Value& a, const Value& b, double t) { return a * (1 - t) + b * t; }
quaternion straight(const quaternion& a, const quaternion& b, double t) { return slerp(a, b, t); }

template <class Value> Value on_side_of(const Value& /*other*/, const Value& value) { return value; }
quaternion on_side_of(const quaternion& other, const quaternion& q) { return dot(other, q) < 0 ? q * -1 : q; }

template <class Value> Value made_whole(const Value& value) { return value; }
quaternion made_whole(const quaternion& q) { return normalized(q); }
// clang-format on

bool has_finite_parts(double value) { return std::isfinite(value); }
bool has_finite_parts(const vector& v) { return is_finite(point{} + v); }
bool has_finite_parts(const rgb& c) { return is_finite(point{c.r, c.g, c.b}); }
bool has_finite_parts(const quaternion& q) { return std::isfinite(dot(q, q)); }

// [hermite]
/// From `a` at t = 0 to `b` at t = 1, leaving and arriving with the given slopes.
template <class Value>
Value hermite(const Value& a, const Value& leaving, const Value& b, const Value& arriving, double t) {
  const double s = 1 - t;
  return a * (s * s * (1 + 2 * t)) + leaving * (t * s * s) + b * (t * t * (1 + 2 * s)) + arriving * (-s * t * t);
}
// [/hermite]

/// Between the keys `next − 1` and `next`.
template <class Value>
Value curved(const track<Value>& changes, std::size_t next, double t) {
  const auto &a = changes.keys[next - 1], &b = changes.keys[next];
  const double span = b.time - a.time;
  if (changes.slopes.size() == changes.keys.size()) {
    return hermite(a.value, changes.slopes[next - 1].out * span, b.value, changes.slopes[next].in * span, t);
  }
  const auto& before = changes.keys[std::max(next, 2UZ) - 2];
  const auto& after = changes.keys[std::min(next + 1, changes.keys.size() - 1)];
  const Value end = on_side_of(a.value, b.value);
  const Value leaving = (end + on_side_of(a.value, before.value) * -1.0) * (span / (b.time - before.time));
  const Value arriving = (on_side_of(end, after.value) + a.value * -1.0) * (span / (after.time - a.time));
  return hermite(a.value, leaving, end, arriving, t);
}

}  // namespace

// [at]
template <class Value>
Value track<Value>::at(double time, const Value& otherwise) const {
  if (keys.empty()) return otherwise;
  const auto next = std::ranges::upper_bound(keys, time, {}, &keyframe<Value>::time);
  if (next == keys.begin()) return next->value;
  const auto previous = next - 1;
  if (next == keys.end() || interpolation == interpolation::step) return previous->value;

  const double t = (time - previous->time) / (next->time - previous->time);
  if (interpolation == interpolation::linear) return straight(previous->value, next->value, t);
  return made_whole(curved(*this, next - keys.begin(), t));
}
// [/at]

template <class Value>
void track<Value>::require_valid() const {
  if (!slopes.empty() && slopes.size() != keys.size()) {
    throw error{std::format("there are {} slopes for {} keys", slopes.size(), keys.size())};
  }
  for (const auto& [i, key] : std::views::enumerate(keys)) {
    const auto [in, out] = slopes.empty() ? key_slopes<Value>{} : slopes[i];
    if (!std::isfinite(key.time) || !has_finite_parts(key.value) || !has_finite_parts(in) || !has_finite_parts(out)) {
      throw error{std::format("key {} has a number that is not finite", i)};
    }
    if (i > 0 && key.time < keys[i - 1].time) {
      throw error{
          std::format("times are out of order: key {} is at {:g}, after one at {:g}", i, key.time, keys[i - 1].time)};
    }
    if constexpr (std::same_as<Value, quaternion>) {
      if (dot(key.value, key.value) == 0) throw error{std::format("key {} is a rotation of length 0", i)};
    }
  }
}

template struct track<double>;
template struct track<vector>;
template struct track<quaternion>;
template struct track<rgb>;

}  // namespace l3d
