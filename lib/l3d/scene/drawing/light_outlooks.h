#pragma once

#include <l3d/raster/light.h>
#include <l3d/scene/sight.h>

#include <vector>

namespace l3d {

/// What a light's shadow maps must cover.
struct shadowed_view {
  const outlook& camera;
  const outlook& seen;  ///< The camera's own, or its image in a mirror.
  box scene;
  double reach;  ///< Nothing farther away shows.
  int side;      ///< The most texels across a map.
};

/// Appends the outlooks of a light's shadow maps, the finest first. Each moves only in whole texels, and seldom, so
/// shadows keep still.
void add_light_outlooks(const light& source, const shadowed_view& wanted, std::vector<outlook>& to);

}  // namespace l3d
