#pragma once

#include <l3d/l3d.h>

#include <memory>

/// A striped tentacle that stands on the origin and holds a lantern. Its joints are named "0", "1" and so on, from its
/// root up, and its clips are "sway", "curl", "wring" and "whip".
std::shared_ptr<l3d::actor> make_tentacle(l3d::skinning mixing);

inline constexpr int tentacle_joints = 6;
inline constexpr double bone_length = 0.6;
