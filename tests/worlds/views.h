#pragma once

#include <l3d/raster/rasterizer_3d.h>
#include <l3d/scene/world.h>

#include <vector>

namespace l3d::testing {

/// A small picture of a world, with the id at each pixel.
struct snapshot {
  static constexpr int width = 80, height = 60;

  snapshot(const world& scene, const camera& viewer) {
    image picture{width, height};
    rasterizer_3d rasterizer{picture};
    rasterizer.keep_ids(true);
    rasterizer.clear(black);
    drawn = scene.draw(rasterizer, viewer);
    for (int i = 0; i < width * height; ++i) {
      colors.push_back(picture.color_at({i % width, i / width}));
      ids.push_back(rasterizer.id_at({i % width, i / width}));
    }
  }

  int colors_unlike(const snapshot& other) const {
    int count = 0;
    for (std::size_t i = 0; i < colors.size(); ++i) count += colors[i] != other.colors[i] ? 1 : 0;
    return count;
  }

  draw_statistics drawn;
  std::vector<color> colors;
  std::vector<std::uint32_t> ids;
};

}  // namespace l3d::testing
