#pragma once

#include <l3d/math/angle.h>
#include <l3d/math/box_2d.h>
#include <l3d/math/matrix.h>
#include <l3d/math/pixel.h>

#include <array>

namespace l3d {

/// The part of a flat world that is shown, with y up. Swapping two opposite sides mirrors the picture.
struct world_window {
  double left = 0, right = 1, bottom = 0, top = 1;
  angle turn{};  ///< Counter-clockwise about the window's centre, so the world seems to turn the other way.

  /// In the world, from the bottom left by way of the bottom right.
  std::array<point_2d, 4> corners() const;
};

/// What to do when a window and its viewport differ in shape.
enum class aspect {
  stretch,  ///< Fill the viewport.
  keep,     ///< Use the largest part in the middle of the viewport that has the window's shape.
};

/// Maps a window onto pixels by way of normalized device coordinates, which run from (0, 0) at the window's bottom
/// left to (1, 1) at its top right.
class viewport_2d {
 public:
  /// Throws if the window or the area is empty, or the window is not finite.
  viewport_2d(const world_window& window, const rectangle& area, aspect fit = aspect::stretch);

  const world_window& window() const { return window_; }

  /// The pixels that show the window.
  rectangle area() const;

  matrix_2d world_to_device() const;
  matrix_2d device_to_world() const;
  matrix_2d device_to_pixels() const;
  matrix_2d world_to_pixels() const { return device_to_pixels() * world_to_device(); }

  point_2d to_pixels(const point_2d& in_world) const { return world_to_pixels() * in_world; }

  /// For the mouse: `to_world(pointer.position.center())`.
  point_2d to_world(const point_2d& in_pixels) const;

  // These move the window. Each does nothing if the window would be too small or too large to compute with.

  /// Drags the world along by that many pixels.
  void pan(const vector_2d& pixels);

  /// Magnifies the world, and keeps what is at `fixed` (in pixels) there.
  void zoom(double factor, const point_2d& fixed);
  void turn(angle by);

 private:
  void move_window(const point_2d& center, const vector_2d& size, angle turn);

  world_window window_;
  box_2d shown_;
};

}  // namespace l3d
