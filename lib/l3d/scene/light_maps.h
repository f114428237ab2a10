#pragma once

#include <l3d/image/texture.h>
#include <l3d/scene/node.h>

#include <optional>
#include <vector>

namespace l3d {

struct bake_settings {
  /// In place of the level's own, and in the space of its parent.
  std::optional<std::vector<light>> lights{};

  /// Without it, the surfaces share about 200,000 texels. It grows if they would not fit in `max_side`.
  std::optional<double> texel_size{};
  int max_side = 4096;

  double light_radius = 0.1;  ///< Point and spot lights are balls of this size, which makes their shadows soft.
  angle sun_radius = 1_deg;   ///< Likewise for directional lights, as seen from below.
  int shadow_rays = 16;       ///< From each texel to each light: 1 to 4,096.
  int bounce_rays = 64;       ///< From each texel, to find the light that other surfaces send it: 0 to 4,096.

  /// Is told the share that is done, from 0 to 1, on the calling thread. If it throws, the level looks as it did.
  std::function<void(double)> progress{};
};

/// Works out the light on every surface in `level`: that of the lights, with soft shadows, and what other surfaces
/// reflect or emit, once. It gives each object second texture coordinates and the returned light map, and makes it
/// unlit, so that the lights may stay to shine on other things.
///
/// Whatever is hidden, blends, or lies in an `object` is left out, and unlit surfaces only cast and reflect. Both sides
/// of a face get the light of its front. A curved shape becomes its standard mesh, and a node with several parents is
/// copied, as each instance has light of its own. Throws if a setting is out of range.
texture bake_light_map(group_node& level, const bake_settings& settings = {});

}  // namespace l3d
