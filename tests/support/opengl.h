#pragma once

#include <l3d/raster/rasterizer_3d_imp.h>

#include <memory>

namespace l3d::testing {

/// The rasterizer `opengl`, on llvmpipe. All share one context, so each program is compiled once.
std::unique_ptr<rasterizer_3d_imp> make_opengl_rasterizer_3d();

}  // namespace l3d::testing
