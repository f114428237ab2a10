#pragma once

#include <l3d/math/box.h>
#include <l3d/math/box_2d.h>
#include <l3d/math/plane.h>

#include <array>
#include <cstddef>
#include <span>

namespace l3d {

/// A convex volume: what lies on or in front of each of its sides. With no sides it is all of space.
class view_frustum {
 public:
  static constexpr std::size_t max_sides = 24;

  /// One bit for each side, in the order that they were added.
  using side_set = unsigned;

  /// What the projection `to_clip` takes into `window`, at any depth. The whole picture is from (−1, −1) to (1, 1).
  static view_frustum through(const box_2d& window, const matrix& to_clip);

  /// A side beyond `max_sides`, or one that is not finite, is left out. That can only make the volume larger.
  void add(const plane& side) { add({side.normal().x, side.normal().y, side.normal().z, side.offset()}); }
  void add(const homogeneous& coefficients);

  /// Each holds the points p with x·p.x + y·p.y + z·p.z + w ≥ 0.
  std::span<const homogeneous> sides() const { return {sides_.data(), count_}; }
  side_set all_sides() const { return (1U << count_) - 1; }

  bool contains(const point& p) const;

  /// False if `bounds` lies wholly behind one of `sides`. The sides that it lies wholly in front of are taken from the
  /// set, as nothing inside it need be tested against them again.
  bool may_overlap(const box& bounds, side_set& sides) const;
  bool may_overlap(const box& bounds) const {
    side_set sides = all_sides();
    return may_overlap(bounds, sides);
  }

  /// The points that the affine transform `m` takes into this volume. `m` need have no inverse.
  view_frustum before(const matrix& m) const;

 private:
  std::array<homogeneous, max_sides> sides_;
  std::size_t count_ = 0;
};

}  // namespace l3d
