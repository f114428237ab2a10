#pragma once

#include <l3d/geometry/shape.h>
#include <l3d/math/box.h>
#include <l3d/raster/draw_list.h>
#include <l3d/scene/camera.h>

#include <array>

namespace l3d {

/// A way of looking at a world: a camera's, its image's in a mirror, or a light's.
struct outlook {
  static outlook of(const camera& viewer, const rectangle& viewport);

  /// The same, as seen in `mirror`, and only in the part `seen` of the picture.
  outlook reflected(const plane& mirror, const rectangle& seen) const;

  matrix view;  ///< It keeps lengths.
  matrix projection;
  rectangle viewport;
  rectangle area = viewport;  ///< The part of the viewport that matters.
  winding front = winding::counter_clockwise;
  layer_set layers = all_layers;
};

/// What an outlook can see, and in how much detail. All in world space.
class sight {
 public:
  /// One bit for each side of the volume that is seen.
  using side_set = unsigned;

  sight(const outlook& seen, double tolerance_in_pixels);

  /// Leaves out what lies behind `cut`. There may be `most_clip_planes` of them.
  void add_side(const plane& cut);
  side_set all_sides() const { return (1U << side_count_) - 1; }

  /// False if `bounds` lies wholly beyond one of `sides`. The sides that it lies wholly within are taken from the set,
  /// as nothing inside it need be tested against them again.
  bool may_see(const box& bounds, side_set& sides) const;
  bool may_see(const box& bounds) const;

  layer_set layers() const { return layers_; }
  const point& eye() const { return eye_; }
  const vector& forward() const { return forward_; }
  bool is_parallel() const { return parallel_; }
  double near() const { return near_; }
  double far() const { return far_; }

  /// How far ahead of the eye `p` is.
  double depth_of(const point& p) const { return dot(p - eye_, forward_); }

  /// How far a curved shape's mesh may stray from it: in a perspective, for each unit of depth.
  double tolerance() const { return tolerance_; }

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

  layer_set layers_;
  point eye_;
  vector forward_;
  bool parallel_;
  double near_, far_;
  std::array<half_space, 6 + most_clip_planes> sides_;
  std::size_t side_count_ = 6;
  double tolerance_;
  double largest_stretch_;  ///< How much more the projection magnifies in the worst corner.
};

}  // namespace l3d
