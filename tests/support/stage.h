#pragma once

#include <l3d/raster/rasterizer_3d.h>
#include <l3d/scene/world.h>

#include <boost/test/unit_test.hpp>
#include <cstdlib>
#include <functional>

namespace l3d::testing {

/// A world and a small picture of it. The camera stands at z = 5 and looks at the origin.
struct stage {
  explicit stage(std::unique_ptr<rasterizer_3d_imp> imp = make_tiled_rasterizer_3d())
      : rasterizer{picture, std::move(imp)} {
    scene.camera().move_to({0, 0, 5});
  }

  /// Draws the world on black, and returns a copy of the picture.
  image draw() {
    rasterizer.clear();
    drawn = scene.draw(rasterizer);
    return picture;
  }

  pixel pixel_of(const point& p) const {
    const point window = scene.camera().project(p, picture.bounds()).value();
    return {static_cast<int>(window.x), static_cast<int>(window.y)};
  }
  color color_of(const point& p) const { return picture.color_at(pixel_of(p)); }

  image picture{97, 97};
  rasterizer_3d rasterizer;
  world scene;
  draw_statistics drawn;
};

inline void on_both_rasterizers(const std::function<void(stage&)>& check) {
  for (const bool tiled : {false, true}) {
    stage set{tiled ? make_tiled_rasterizer_3d() : make_reference_rasterizer_3d()};
    BOOST_TEST_CONTEXT((tiled ? "tiled" : "reference")) { check(set); }
  }
}

inline material plain(color paint) { return {.diffuse = paint, .shading = shading::unlit}; }

inline int count_pixels(const image& picture, const std::function<bool(pixel)>& counts) {
  int count = 0;
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) count += counts({x, y}) ? 1 : 0;
  }
  return count;
}

inline int count_pixels(const image& picture, color wanted) {
  return count_pixels(picture, [&](pixel p) { return picture.color_at(p) == wanted; });
}

inline bool similar(color a, color b, int tolerance = 2) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) <= tolerance;
}

inline int count_differences(const image& a, const image& b, int tolerance = 2) {
  return count_pixels(a, [&](pixel p) { return !similar(a.color_at(p), b.color_at(p), tolerance); });
}

}  // namespace l3d::testing
