#pragma once

#include <l3d/platform/event_source.h>
#include <l3d/scene/camera.h>
#include <l3d/scene/walker.h>
#include <l3d/seconds.h>

#include <optional>
#include <string_view>

namespace l3d {

/// Moves a camera by keys and mouse, at the same speed at any frame rate. It keeps the horizon level.
///
/// | | flying | orbiting |
/// |---|---|---|
/// | arrows, or a drag with the left button | turn | go round the centre |
/// | W and S, or the wheel | forward and back | the wheel alone: nearer and further |
/// | A and D; E and C | left and right; up and down | |
/// | Shift | four times as fast | |
///
/// Walking has the controls of flying, but for the wheel, E and C. Space jumps, and Shift is twice as fast.
struct steering {
  bool enabled = true;
  std::optional<point> orbit_center{};  ///< Without one, the camera flies.
  double speed = 5;                     ///< Of flight or walking, in units a second.
  angle turn_rate = 90_deg;             ///< In a second.
  vector world_up{0, 1, 0};             ///< Of length 1.

  /// With this and no `orbit_center`, the camera walks. It is in world space, and must outlive its use here.
  const node* ground = nullptr;

  /// Who walks. The camera is its eye, half a radius below its top, so to move the camera is to move it.
  mutable l3d::walker walker{};

  /// Call this with every event. `input` knows what is held down.
  void follow(camera& viewer, const event& happened, const event_source& input) const;

  /// Call this once a frame. It says whether one of its keys is held or it is falling, so that the camera needs further
  /// frames.
  bool follow(camera& viewer, seconds elapsed, const event_source& input) const;

  bool uses(key_code code) const;

  /// One line for each control: its name, a tab, and what it does.
  std::string_view help() const;
};

}  // namespace l3d
