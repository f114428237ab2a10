#pragma once

#include <l3d/app/factories.h>
#include <l3d/raster/shader.h>

#include <memory>
#include <string>

namespace l3d::bench {

/// What the benchmark and its OpenGL rasterizer tell each other.
struct opengl_link {
  /// While this is off, the finished picture stays with OpenGL, so that copying it is not timed.
  bool read_back = true;
  std::string version;
};

/// Draws 3D with Mesa's llvmpipe. It keeps no ids, and blends as if the picture were opaque.
class opengl_factory final : public rasterizer_factory {
 public:
  explicit opengl_factory(std::shared_ptr<opengl_link> link) : link_{std::move(link)} {}

  std::unique_ptr<rasterizer_2d_imp> create_2d() const override;
  std::unique_ptr<rasterizer_3d_imp> create_3d(int threads) const override;

 private:
  std::shared_ptr<opengl_link> link_;
};

/// The only kind of shader that OpenGL can run.
class shader_with_glsl : public shader {
 public:
  /// The same rule, as `vec4 shade(vec4 base, vec3 position, vec3 normal, vec2 uv)`.
  std::string glsl() const override = 0;
};

}  // namespace l3d::bench
