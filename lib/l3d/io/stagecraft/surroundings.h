#pragma once

#include <l3d/raster/environment.h>
#include <l3d/raster/light.h>

#include <string>

namespace l3d::io {

/// An environment as a stage asks for it.
struct surroundings {
  std::string name = "none";  ///< Or "studio", or a file.
  vector up{0, 1, 0};
  double strength = 1;

  bool operator==(const surroundings&) const = default;
};

/// Throws if its file cannot be read.
environment prepare(const surroundings& wanted);

/// A lamp on the brightest side of an environment, and high enough for a short shadow. It is `strength` times as
/// bright as the environment is from there.
directional_light key_light_in(const environment& around, const vector& up, double strength);

}  // namespace l3d::io
