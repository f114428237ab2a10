// A beam's way through a hierarchy. The eight boxes of a branch are tested at once.

#include <l3d/spatial/bvh.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "l3d/spatial/bvh_trace.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace l3d::bvh_kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using tag = hn::CappedTag<float, bvh::width>;
using floats = hn::Vec<tag>;

constexpr double largest_float = std::numeric_limits<float>::max();
constexpr double rounding = 4 * std::numeric_limits<float>::epsilon();

/// The beam along one axis, in floats, and wider by what they may lose.
class slab {
 public:
  HWY_INLINE slab(double origin, double direction, double half_size) : backward_{std::signbit(direction)} {
    constexpr double steepest = 1e30;  // Finite, as infinity times 0 has no value.
    const double lead = std::copysign(half_size + rounding * (std::abs(origin) + half_size) + 1e-20, direction);
    front_ = static_cast<float>(std::clamp(origin + lead, -largest_float, largest_float));
    back_ = static_cast<float>(std::clamp(origin - lead, -largest_float, largest_float));
    pace_ = static_cast<float>(std::clamp(1 / direction, -steepest, steepest));
  }

  /// Narrows the times for which the beam is inside each box.
  HWY_INLINE void narrow(const float* min, const float* max, floats& enter, floats& leave) const {
    const floats first = hn::Load(tag{}, backward_ ? max : min), last = hn::Load(tag{}, backward_ ? min : max);
    enter = hn::Max(enter, (first - hn::Set(tag{}, front_)) * hn::Set(tag{}, pace_));
    leave = hn::Min(leave, (last - hn::Set(tag{}, back_)) * hn::Set(tag{}, pace_));
  }

 private:
  bool backward_;
  float front_, back_, pace_;
};

void trace_beam(const bvh::branch* branches, const box& bounds, const beam& path,
                const std::function<void(std::size_t)>& visit) {
  // Floats suffice if time is counted from near the tree, at a speed of about 1.
  const vector& direction = path.along.direction;
  const double speed = std::max({std::abs(direction.x), std::abs(direction.y), std::abs(direction.z), 1e-150});
  const vector heading = direction * (1 / speed), to_center = bounds.center() - path.along.origin;
  const vector reach = bounds.size() + path.half_size;
  const double head_start = std::max(0.0, dot(to_center, heading) / 3 - (reach.x + reach.y + reach.z));
  const point origin = path.along.origin + heading * head_start;
  const slab x{origin.x, heading.x, path.half_size.x}, y{origin.y, heading.y, path.half_size.y},
      z{origin.z, heading.z, path.half_size.z};
  const auto time_left = [&] {
    if (path.limit < 0) return -1.0F;
    return static_cast<float>(std::clamp((path.limit * speed - head_start) * (1 + rounding), -1.0, largest_float));
  };

  struct pending {
    std::uint32_t content;
    float entry;
  };
  std::array<pending, bvh::max_depth * bvh::width> stack;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  stack[0] = {0, 0};
  float limit = time_left();
  for (std::size_t size = 1; size > 0;) {
    const pending next = stack[--size];
    if (next.entry > limit) continue;
    if (next.content >= bvh::item_flag) {
      visit(next.content - bvh::item_flag);
      limit = time_left();
      continue;
    }

    const bvh::branch& at = branches[next.content];
    alignas(32) std::array<float, bvh::width> entries;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    unsigned reached = 0;
    for (std::size_t i = 0; i < bvh::width; i += hn::Lanes(tag{})) {
      floats enter = hn::Zero(tag{}), leave = hn::Set(tag{}, limit);
      x.narrow(&at.min[0][i], &at.max[0][i], enter, leave);
      y.narrow(&at.min[1][i], &at.max[1][i], enter, leave);
      z.narrow(&at.min[2][i], &at.max[2][i], enter, leave);
      enter = enter * hn::Set(tag{}, static_cast<float>(1 - rounding));
      hn::Store(enter, tag{}, &entries[i]);
      std::array<std::uint8_t, 8> bits{};
      hn::StoreMaskBits(tag{}, hn::Le(enter, leave), bits.data());
      reached |= unsigned{bits[0]} << i;
    }

    // They are stacked with the nearest on top.
    for (const std::size_t base = size; reached != 0; reached &= reached - 1) {
      const int i = std::countr_zero(reached);
      if (at.contents[i] == 0) break;
      std::size_t place = size++;
      for (; place > base && stack[place - 1].entry < entries[i]; --place) stack[place] = stack[place - 1];
      stack[place] = {at.contents[i], entries[i]};
    }
  }
}

}  // namespace l3d::bvh_kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace l3d {
namespace bvh_kernels {
HWY_EXPORT(trace_beam);
}  // namespace bvh_kernels

void bvh::trace_with(const beam& path, const std::function<void(std::size_t)>& visit) const {
  using namespace bvh_kernels;
  if (branches_.empty() || !is_finite(path.along.at(1) + path.half_size)) return;
  HWY_DYNAMIC_DISPATCH(trace_beam)(branches_.data(), bounds_, path, visit);
}

}  // namespace l3d
#endif
