// A beam's way through a hierarchy. The eight boxes of a branch are tested at once.

#include <l3d/spatial/bvh.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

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
    constexpr float steepest = 1e30F;  // Finite, as infinity times 0 has no value.
    const double lead = std::copysign(half_size + rounding * (std::abs(origin) + half_size) + 1e-20, direction);
    front_ = static_cast<float>(std::clamp(origin + lead, -largest_float, largest_float));
    back_ = static_cast<float>(std::clamp(origin - lead, -largest_float, largest_float));
    pace_ = std::clamp(1 / static_cast<float>(direction), -steepest, steepest);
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

HWY_INLINE unsigned bits_of(hn::Mask<tag> mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag{}, mask, bytes.data());
  return bytes[0];
}

/// Looks along a ray, which is then a point, to see which triangles surely do not cover it.
class gunsight {
 public:
  HWY_INLINE gunsight(const point& origin, const vector& heading, const box& bounds) : origin_{origin} {
    // Any two directions across the ray will do. The heading's largest coordinate is 1, so these are from 0.5 to 3
    // long.
    const vector across = cross(heading, std::abs(heading.x) < 0.5 ? vector{1, 0, 0} : vector{0, 1, 0});
    right_ = across;
    up_ = cross(heading, across);
    const auto size = [](const point& p) { return std::abs(p.x) + std::abs(p.y) + std::abs(p.z); };
    blur_ = static_cast<float>(
        std::min(2 * rounding * (size(origin) + size(bounds.min) + size(bounds.max)), largest_float));
  }

  HWY_INLINE unsigned missed(const bvh::triangle_block& block) const {
    unsigned bits = 0;
    for (std::size_t i = 0; i < bvh::width; i += hn::Lanes(tag{})) {
      floats ax, ay, bx, by, cx, cy;
      project(block.corners[0], i, ax, ay);
      project(block.corners[1], i, bx, by);
      project(block.corners[2], i, cx, cy);
      const floats u = bx * cy - by * cx, v = cx * ay - cy * ax, w = ax * by - ay * bx, blur = hn::Set(tag{}, blur_);
      const floats size = (hn::Abs(ax) + hn::Abs(ay)) + (hn::Abs(bx) + hn::Abs(by)) + (hn::Abs(cx) + hn::Abs(cy));
      const floats doubt = blur * (size + blur + blur) + hn::Set(tag{}, std::numeric_limits<float>::min());
      const auto is_left_of_one = hn::Gt(hn::Max(u, hn::Max(v, w)), doubt);
      bits |= bits_of(hn::And(is_left_of_one, hn::Lt(hn::Min(u, hn::Min(v, w)), hn::Neg(doubt)))) << i;
    }
    return bits;
  }

 private:
  HWY_INLINE void project(const std::array<std::array<float, bvh::width>, 3>& corner, std::size_t i, floats& right,
                          floats& up) const {
    const floats x = hn::Load(tag{}, &corner[0][i]) - hn::Set(tag{}, origin_.x);
    const floats y = hn::Load(tag{}, &corner[1][i]) - hn::Set(tag{}, origin_.y);
    const floats z = hn::Load(tag{}, &corner[2][i]) - hn::Set(tag{}, origin_.z);
    right = x * hn::Set(tag{}, right_.x) + y * hn::Set(tag{}, right_.y) + z * hn::Set(tag{}, right_.z);
    up = x * hn::Set(tag{}, up_.x) + y * hn::Set(tag{}, up_.y) + z * hn::Set(tag{}, up_.z);
  }

  float3 origin_, right_, up_;
  float blur_;  ///< How far rounding may move a corner.
};

HWY_INLINE void prefetch_block(const bvh::triangle_block& block) {
  constexpr std::size_t cache_line = 64;
  const auto* bytes = reinterpret_cast<const char*>(&block);
#pragma GCC unroll 5
  for (std::size_t offset = 0; offset < sizeof block; offset += cache_line) __builtin_prefetch(bytes + offset);
}

/// `triangles` may be empty. An item goes by its place in the tree.
void trace_beam(const bvh::branch* branches, std::span<const bvh::triangle_block> triangles, const box& bounds,
                const beam& path, const std::function<void(std::size_t)>& visit) {
  // Floats suffice if time is counted from near the tree, at a speed of about 1.
  const vector& direction = path.along.direction;
  const double speed =
      std::max(std::max(std::abs(direction.x), std::abs(direction.y)), std::max(std::abs(direction.z), 1e-150));
  const vector heading = direction * (1 / speed), to_center = bounds.center() - path.along.origin;
  const vector reach = bounds.size() + path.half_size;
  const double head_start = std::max(0.0, dot(to_center, heading) * (1.0 / 3) - (reach.x + reach.y + reach.z));
  const point origin = path.along.origin + heading * head_start;
  const slab x{origin.x, heading.x, path.half_size.x}, y{origin.y, heading.y, path.half_size.y},
      z{origin.z, heading.z, path.half_size.z};
  const gunsight aim{origin, heading, bounds};
  const auto time_left = [&] {
    if (path.limit < 0) return -1.0F;
    return static_cast<float>(std::clamp((path.limit * speed - head_start) * (1 + rounding), -1.0, largest_float));
  };

  // A branch or item that waits has its time of entry above its number, so that the nearer is the lesser.
  std::array<std::uint64_t, bvh::max_depth * bvh::width> stack;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  std::size_t size = 0;
  constexpr std::size_t cache_bytes = 4 << 20;
  const bool outgrows_cache = triangles.size_bytes() > cache_bytes;
  float limit = time_left();
  for (std::uint32_t content = 0;;) {
    unsigned reached = 0;
    alignas(32) std::array<float, bvh::width> entries;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    if (content >= bvh::item_flag) {
      visit(content - bvh::item_flag);
      limit = time_left();
      if (limit < 0) return;
    } else {
      const bvh::branch& at = branches[content];
      if (outgrows_cache) prefetch_block(triangles[content]);
      for (std::size_t i = 0; i < bvh::width; i += hn::Lanes(tag{})) {
        floats enter = hn::Zero(tag{}), leave = hn::Set(tag{}, limit);
        x.narrow(&at.min[0][i], &at.max[0][i], enter, leave);
        y.narrow(&at.min[1][i], &at.max[1][i], enter, leave);
        z.narrow(&at.min[2][i], &at.max[2][i], enter, leave);
        enter = hn::Abs(enter) * hn::Set(tag{}, static_cast<float>(1 - rounding));
        hn::Store(enter, tag{}, &entries[i]);
        reached |= bits_of(hn::Le(enter, leave)) << i;
      }
      if (!triangles.empty() && at.has_items) reached &= ~aim.missed(triangles[content]);
    }

    if (reached == 0) {
      while (size > 0 && std::bit_cast<float>(static_cast<std::uint32_t>(stack[size - 1] >> 32)) > limit) --size;
      if (size == 0) return;
      content = static_cast<std::uint32_t>(stack[--size]);
      continue;
    }
    const std::array<std::uint32_t, bvh::width>& contents = branches[content].contents;
    const auto take = [&] {
      const unsigned i = std::countr_zero(std::exchange(reached, reached & (reached - 1)));
      const auto place = static_cast<std::uint32_t>(content * bvh::width + i);
      return std::uint64_t{std::bit_cast<std::uint32_t>(entries[i])} << 32 | std::min(contents[i], bvh::item_flag) |
             (contents[i] >= bvh::item_flag ? place : 0);
    };
    // The nearest goes next, and the others are stacked in order.
    std::uint64_t nearest = take();
    for (const std::size_t base = size; reached != 0; ++size) {
      const std::uint64_t taken = take();
      std::uint64_t other = std::max(nearest, taken);
      nearest = std::min(nearest, taken);
      for (std::size_t place = base; place < size; ++place) {
        const std::uint64_t stacked = stack[place];
        stack[place] = std::max(stacked, other);
        other = std::min(stacked, other);
      }
      stack[size] = other;
    }
    content = static_cast<std::uint32_t>(nearest);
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
  const bool is_thin = path.half_size == vector{};
  HWY_DYNAMIC_DISPATCH(trace_beam)(branches_.data(), std::span{triangles_}.first(is_thin ? triangles_.size() : 0),
                                   bounds_, path, visit);
}

}  // namespace l3d
#endif
