#pragma once

#include <l3d/scene/drawing/caps.h>

#include <span>
#include <vector>

namespace l3d {

/// Draws a world from its lights.
class shadow_painter {
 public:
  /// Gives `rasterizer` the shadow maps of `lights`, for what `seen` shows: `camera` itself, or its image in a mirror.
  void cast(const world& scene, std::span<const light> lights, const outlook& camera, const outlook& seen,
            cap_maker& caps, rasterizer_3d& rasterizer);

 private:
  std::vector<outlook> outlooks_;
  std::vector<shadow_map> maps_;
};

}  // namespace l3d
