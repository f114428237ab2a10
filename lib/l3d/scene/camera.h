#pragma once

#include <l3d/math/box.h>
#include <l3d/math/pixel.h>
#include <l3d/math/plane.h>
#include <l3d/math/ray.h>
#include <l3d/scene/moveable.h>

#include <array>
#include <cstdint>
#include <optional>

namespace l3d {

class rasterizer_3d;  // NOLINT(cppcoreguidelines-virtual-class-destructor): it is final.

/// One bit for each of 32 layers. A camera sees the nodes that share one with it.
using layer_set = std::uint32_t;
inline constexpr layer_set all_layers = ~layer_set{0};

/// One point at each stage of its way to the screen.
struct point_stages {
  point local, world, view;
  homogeneous clip;  ///< After the projection, before the divide.
  point canonical;   ///< Inside [−1, 1]³ if it is seen.
  point window;      ///< In pixels, with z from 0 at the near plane to 1 at the far plane.
};

/// A moveable with a lens. At first that is a perspective of 45° that sees from 0.1 to 10,000.
/// A lens given by one measure takes its shape from the viewport, so nothing is stretched when a window is resized.
/// A setter throws, and changes nothing, if it would leave no volume to see.
class camera : public moveable {
 public:
  using moveable::moveable;

  void set_perspective(angle vertical_field_of_view);
  void set_horizontal_perspective(angle horizontal_field_of_view);
  void set_perspective(angle horizontal_field_of_view, angle vertical_field_of_view);

  /// A perspective through a window on the near plane that need not be centred.
  void set_frustum(double left, double right, double bottom, double top, double near, double far);

  /// A parallel view that is `height` high.
  void set_orthographic(double height);
  void set_orthographic(double left, double right, double bottom, double top, double near, double far);

  /// Goes to look at `target` from `distance` away, in a parallel view that shortens x, y and z alike.
  void set_isometric(const point& target, double distance, double height);

  /// A parallel view in which depth runs off at the angle `receding`, drawn at `depth_scale` of its length.
  /// What lies `distance` ahead stays where an orthographic view has it.
  void set_oblique(double height, double distance, double depth_scale, angle receding);
  void set_cavalier(double height, double distance, angle receding = 45_deg);  ///< Depth at its full length.
  void set_cabinet(double height, double distance, angle receding = 45_deg);   ///< Depth at half its length.

  /// Goes to `eye` with `target` in the middle of a perspective in which 1, 2 or 3 of the world's axes have vanishing
  /// points. With 1 it faces along an axis and with 2 it stays level, and the lens is shifted to reach the target.
  void set_point_perspective(int vanishing_points, const point& eye, const point& target,
                             angle vertical_field_of_view = 45_deg);

  /// Magnifies the picture about its middle, without moving.
  void zoom(double factor);

  /// Distances ahead. In a perspective, `near` must be above 0.
  void set_depth_range(double near, double far);
  double near() const { return lens_.near; }
  double far() const { return lens_.far; }

  /// Sets the depth range to hold all of `bounds` that lies ahead.
  void fit_depth_range(const box& bounds);

  /// Without turning, moves so that `bounds` fills most of a picture whose width over height is `aspect`, and sets a
  /// depth range that leaves room to move about. A parallel view changes its size. An empty box changes nothing.
  void frame(const box& bounds, double aspect);

  /// At first it has only the lowest.
  layer_set layers() const { return layers_; }
  void set_layers(layer_set layers) { layers_ = layers; }

  bool is_parallel() const { return lens_.parallel; }

  /// The width and height of what is seen at `distance` ahead.
  vector_2d extent_at(double distance, double aspect) const;

  /// 0 for a parallel view.
  angle vertical_field_of_view(double aspect) const;

  /// From world space to view space, where the camera looks down −z, or +z if it is left-handed.
  matrix view() const { return from_world(); }

  /// From view space to the cube [−1, 1]³.
  matrix projection(double aspect) const;

  /// Gives the rasterizer this view, projection and front face, for its present viewport.
  void apply_to(rasterizer_3d& rasterizer) const;

  point_stages trace(const point& local, const matrix& model, const rectangle& viewport) const;

  /// Where `p` is drawn: x and y in pixels, and z as `rasterizer_3d::depth_at` gives it.
  /// Nothing if it is not in front of a perspective camera.
  std::optional<point> project(const point& p, const rectangle& viewport) const;

  /// The point in the world that `project` takes to `window`.
  point unproject(const point& window, const rectangle& viewport) const;

  /// The point on `surface` that is seen at `window`, if there is one.
  std::optional<point> unproject(const point_2d& window, const plane& surface, const rectangle& viewport) const;

  /// All that is drawn at `window`. The ray starts on the near plane, and its direction has length 1.
  ray ray_through(const point_2d& window, const rectangle& viewport) const;

  /// Where lines along `direction` meet in the picture. Nothing if they stay parallel.
  std::optional<point_2d> vanishing_point(const vector& direction, const rectangle& viewport) const;

  /// The corners of what the camera sees, in world space. Bits 0, 1 and 2 of an index mean right, top and far.
  std::array<point, 8> volume(double aspect) const;

 private:
  /// At distance d ahead, the camera sees a rectangle about `center + drift·d`. In a perspective its size is `size·d`.
  struct lens {
    bool parallel = false;
    vector_2d size{0, 2 * tan(22.5_deg)};  ///< A side that is 0 follows the viewport.
    vector_2d center{}, drift{};
    double near = 0.1, far = 10'000;
  };

  static matrix projection_of(const lens& optics, double aspect);
  void set_lens(const lens& optics);
  lens perspective_lens(const vector_2d& size) const;
  point seen_at(const point_2d& canonical, double distance, double aspect) const;

  lens lens_;
  layer_set layers_ = 1;
};

}  // namespace l3d
