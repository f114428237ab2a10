#pragma once

// The way in to libl3d-opengl, for the factory that loads it and for the benchmark, which links it.

#include <l3d/raster/rasterizer_3d_imp.h>

#include <memory>
#include <string>

namespace l3d::opengl {

/// Work that the benchmark spares its peer. The picture is right only with none of it left out.
struct shortcuts {
  bool skips_read_back = false;    ///< The finished picture stays with OpenGL.
  bool skips_depth_order = false;  ///< All that blends is drawn as it comes, in one go.
};

/// An OpenGL context, which all of its rasterizers share, and with it their compiled programs.
class device {
 public:
  virtual ~device() = default;

  /// It keeps the device alive.
  virtual std::unique_ptr<rasterizer_3d_imp> make_rasterizer() = 0;

  /// The renderer's name and version.
  virtual std::string description() const = 0;

  shortcuts allowed;
};

}  // namespace l3d::opengl

/// Opens the first GPU that has OpenGL 4.5, or else Mesa's llvmpipe. Throws if there is neither.
extern "C" void l3d_open_opengl(std::shared_ptr<l3d::opengl::device>& opened);
