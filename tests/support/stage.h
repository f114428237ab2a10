#pragma once

#include <l3d/raster/rasterizer_3d.h>
#include <l3d/scene/world.h>

#include <boost/test/unit_test.hpp>
#include <functional>

#include "tests/support/opengl.h"
#include "tests/support/pixel_checks.h"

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

inline void on_each_rasterizer(const std::function<void(stage&)>& check) {
  const auto run = [&](const char* name, std::unique_ptr<rasterizer_3d_imp> imp) {
    stage set{std::move(imp)};
    BOOST_TEST_CONTEXT(name) { check(set); }
  };
  run("reference", make_reference_rasterizer_3d());
  run("tiled", make_tiled_rasterizer_3d());
  run("opengl", make_opengl_rasterizer_3d());
}

inline material plain(color paint) { return {.diffuse = paint, .shading = shading::unlit}; }

}  // namespace l3d::testing
