#pragma once

#include <l3d/image/texture.h>
#include <l3d/raster/derived_cache.h>
#include <l3d/raster/draw_list.h>
#include <l3d/raster/opengl/objects.h>

#include <array>
#include <map>

namespace l3d::opengl {

/// How texels are kept. Those that are weighted by alpha are multiplied by it, and then need more bits.
enum class texel_form {
  rough,  ///< In 8 bits even so: enough for a surface that blends, which multiplies by alpha again.
  exact,
  light  ///< Decoded from sRGB before they are filtered.
};

/// OpenGL's copies of textures, with our own mipmaps. Each is kept for as long as its source lives.
class texture_cache {
 public:
  void bind(GLuint unit, const texture& picture, const sampler& how, texel_form form);

  /// Binds all that a physical material reads but its base colour.
  void bind(const physical_material& properties, const view_state& view);
  void forget_dead();

 private:
  GLuint sampler_for(const sampler& how);

  derived_cache<std::array<texture_object, 3>> textures_;  ///< By `texel_form`.
  derived_cache<texture_object> environments_;
  texture_object reflectance_table_;
  std::map<std::array<GLint, 4>, sampler_object> samplers_;
};

}  // namespace l3d::opengl
