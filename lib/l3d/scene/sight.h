#pragma once

#include <l3d/geometry/shape.h>
#include <l3d/math/box.h>
#include <l3d/raster/draw_list.h>
#include <l3d/scene/camera.h>
#include <l3d/spatial/frustum.h>

#include <optional>
#include <span>

namespace l3d {

struct draw_options;

/// A way of looking at a world: a camera's, its image's in a mirror, or a light's.
struct outlook {
  static outlook of(const camera& viewer, const rectangle& viewport);

  /// The same, as seen in a mirror that lies within `bounds`, and only in the part `seen` of the picture.
  outlook reflected(const plane& mirror, const box& bounds, const rectangle& seen) const;

  matrix view;  ///< It keeps lengths.
  matrix projection;
  rectangle viewport;
  rectangle area = viewport;  ///< The part of the viewport that matters.
  winding front = winding::counter_clockwise;
  layer_set layers = all_layers;
  std::optional<box> mirror_bounds{};  ///< Of the last mirror on the way.
};

/// What an outlook can see, and in how much detail. All in world space.
class sight {
 public:
  /// One bit for each side of the volume that is seen.
  using side_set = view_frustum::side_set;

  sight(const outlook& seen, double tolerance_in_pixels);

  /// With the tolerance and the clip planes of `options`.
  sight(const outlook& seen, const draw_options& options);

  /// Leaves out what lies behind `cut`.
  void add_side(const plane& cut);
  side_set all_sides() const { return volume_.all_sides(); }

  /// False if `bounds` lies wholly beyond one of `sides`. The sides that it lies wholly within are taken from the set,
  /// as nothing inside it need be tested against them again.
  bool may_see(const box& bounds, side_set& sides) const;
  bool may_see(const box& bounds) const;

  /// The volume that is seen, in the space that `to_world` places.
  view_frustum volume_before(const matrix& to_world) const;

  /// The pixels that matter.
  const box_2d& window() const { return window_; }

  /// Holds the pixels that the hull of some points may cover, when they are placed by `to_world`.
  box_2d window_of(std::span<const point> corners, const matrix& to_world) const;

  /// The same sight, through a part of its window.
  sight narrowed_to(const box_2d& part) const;

  /// Holds the places where lines of sight start: on the near plane, or on a mirror. There is none if walls may not
  /// hide what is behind them, as when they are cut away or drawn as wires.
  const std::optional<box>& source() const { return source_; }

  /// Whether it is a light's, which has no use for what casts no shadow.
  bool is_for_shadows() const { return for_shadows_; }
  void use_for_shadows() { for_shadows_ = true; }

  layer_set layers() const { return layers_; }
  const point& eye() const { return eye_; }
  const vector& forward() const { return forward_; }

  /// The axes of the picture. In a mirror they are those of the camera's image, and so of the other hand.
  const vector& right() const { return right_; }
  const vector& up() const { return up_; }

  /// Where lines of sight meet: the eye, or in a parallel view the direction back along them, with w = 0.
  homogeneous viewpoint() const;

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
  double tolerance_for(const box& bounds, const matrix& model) const;

  layer_set layers_;
  point eye_;
  vector forward_, right_, up_;
  bool parallel_, for_shadows_ = false;
  double near_, far_;
  matrix to_screen_;     ///< From points less the eye, so that nothing is lost far from the origin.
  view_frustum volume_;  ///< Of those likewise.
  box_2d window_;
  std::optional<box> source_;
  double tolerance_;
  double largest_stretch_;  ///< How much more the projection magnifies in the worst corner.
};

}  // namespace l3d
