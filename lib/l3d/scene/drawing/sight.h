#pragma once

#include <l3d/geometry/shape.h>
#include <l3d/math/box.h>
#include <l3d/scene/camera.h>

#include <array>

namespace l3d {

/// What a camera can see in a viewport, and in how much detail. All in world space.
class sight {
 public:
  /// One bit for each of the six sides of the camera's volume.
  using side_set = unsigned;
  static constexpr side_set all_sides = 0b111111;

  sight(const camera& viewer, const rectangle& viewport, double tolerance_in_pixels);

  /// False if `bounds` lies wholly beyond one of `sides`. The sides that it lies wholly within are taken from the set,
  /// as nothing inside it need be tested against them again.
  bool may_see(const box& bounds, side_set& sides) const;

  /// How far ahead of the camera `p` is.
  double depth_of(const point& p) const { return dot(p - eye_, forward_); }

  /// The coarsest mesh of `form` that looks right when it is placed by `model`.
  const mesh& mesh_of(const shape& form, const matrix& model) const {
    return form.curved() ? form.within(tolerance_for(form.bounds(), model)) : form.standard_mesh();
  }

 private:
  /// The points p with normal·(p − eye) + offset ≥ 0.
  struct half_space {
    vector normal;
    double offset = 0;
  };

  double tolerance_for(const box& bounds, const matrix& model) const;

  point eye_;
  vector forward_;
  bool parallel_;
  double near_;
  std::array<half_space, 6> sides_;
  double tolerance_;        ///< In world units, straight ahead, at distance 1.
  double largest_stretch_;  ///< How much more the projection magnifies in the worst corner.
};

}  // namespace l3d
