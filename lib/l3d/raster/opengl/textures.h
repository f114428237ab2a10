#pragma once

#include <l3d/image/texture.h>
#include <l3d/raster/derived_cache.h>
#include <l3d/raster/opengl/objects.h>

#include <array>
#include <map>

namespace l3d::opengl {

/// How finely the texels of a texture that is weighted by alpha are kept, once they are multiplied by it.
enum class texel_bits {
  eight,   ///< Enough for a surface that blends, which multiplies by alpha again.
  sixteen  ///< For one that shows a faint texel's colour in full, or compares its alpha.
};

/// OpenGL's copies of textures, with our own mipmaps. Each is kept for as long as its source lives.
class texture_cache {
 public:
  void bind(texture_unit unit, const texture& picture, const sampler& how, texel_bits bits);
  void forget_dead() { textures_.forget_dead(); }

 private:
  GLuint sampler_for(const sampler& how);

  derived_cache<std::array<texture_object, 2>> textures_;  ///< By `texel_bits`.
  std::map<std::array<GLint, 4>, sampler_object> samplers_;
};

}  // namespace l3d::opengl
