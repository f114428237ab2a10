#pragma once

#include <l3d/geometry/mesh.h>
#include <l3d/image/image.h>
#include <l3d/math/projections.h>
#include <l3d/math/transforms.h>
#include <l3d/raster/rasterizer_3d.h>

#include <boost/test/unit_test.hpp>
#include <functional>

#include "tests/support/opengl.h"
#include "tests/support/pixel_checks.h"
#include "tests/support/simd_levels.h"

namespace l3d::testing {

using drawing = std::function<void(rasterizer_3d&)>;

inline image drawn(std::unique_ptr<rasterizer_3d_imp> imp, int width, int height, const drawing& draw) {
  image picture{width, height};
  rasterizer_3d rasterizer{picture, std::move(imp)};
  draw(rasterizer);
  return picture;
}

/// Runs `check` with the reference, with the tiled rasterizer at every SIMD level, and with OpenGL.
inline void with_each_rasterizer(int width, int height, const drawing& check) {
  BOOST_TEST_CONTEXT("reference") { drawn(make_reference_rasterizer_3d(), width, height, check); }
  for_each_simd_level([&] { drawn(make_tiled_rasterizer_3d(), width, height, check); });
  BOOST_TEST_CONTEXT("opengl") { drawn(make_opengl_rasterizer_3d(), width, height, check); }
}

/// Faces +z, with the whole of a texture on it.
inline mesh panel(double left, double bottom, double right, double top, double z = 0) {
  return mesh{{.positions = {{left, bottom, z}, {right, bottom, z}, {right, top, z}, {left, top, z}},
               .normals = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}},
               .texture_coordinates = {{0, 0}, {1, 0}, {1, 1}, {0, 1}},
               .indices = {0, 1, 2, 0, 2, 3}}};
}

inline material plain(rgb color) { return {.diffuse = color, .shading = shading::unlit, .cull = culling::none}; }

/// x and y are then pixel coordinates, and a greater z, up to 10, is nearer.
inline void use_pixel_coordinates(rasterizer_3d& rasterizer) {
  rasterizer.set_projection(orthographic(0, rasterizer.target().width(), rasterizer.target().height(), 0, -10, 10));
}

}  // namespace l3d::testing
