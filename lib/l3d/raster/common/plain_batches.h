#pragma once

#include <l3d/raster/derived_cache.h>
#include <l3d/raster/draw_list.h>

#include <map>
#include <optional>
#include <vector>

namespace l3d {

/// Turns a mesh and any material into batches that are plain to draw, so that no rasterizer need know of styles, of
/// missing normals, or of which mipmaps suit which kind of alpha.
class plain_batches {
 public:
  /// Appends none, one or two, for the list's last view.
  void add(const mesh& shape, const material& look, draw_list& list);

  /// The same for a shadow map.
  void add_caster(const mesh& shape, const material& look, draw_list& list);

  void forget_dead();

 private:
  void add_faces(const mesh& shape, const material& look, float blend_cutoff, float set_back, draw_list& list);
  void settle_texture(draw_batch& batch);
  const mesh& wireframe_of(const mesh& shape, primitive kind);

  struct wireframes {
    std::optional<mesh> edges, corners;
  };
  derived_cache<wireframes> wireframes_;

  struct texture_forms {
    texture unweighted;
    std::map<int, texture> cut_outs;  ///< By the lowest alpha that passes.
  };
  derived_cache<texture_forms> textures_;
};

}  // namespace l3d
