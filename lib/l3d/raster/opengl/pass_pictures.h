#pragma once

#include <l3d/raster/derived_cache.h>
#include <l3d/raster/opengl/canvas.h>

#include <list>
#include <memory>
#include <vector>

namespace l3d::opengl {

/// Where a shadow map is. Maps of one size are the layers of one texture, so a pixel can choose among them cheaply.
struct shadow_layer {
  struct array {
    rectangle size;
    texture_object texture{};  ///< It is replaced by a larger one when all its layers are taken.
    std::vector<bool> taken{};
  };

  array* in = nullptr;
  int index = 0;
};

/// Keeps the pictures of passes with OpenGL, for as long as their `pass_picture`s live.
class pass_pictures {
 public:
  explicit pass_pictures(program_cache& programs) : programs_{programs} {}

  canvas& canvas_for(const pass& work);

  /// Makes a layer the target of draws.
  void begin_shadow_map(const pass& work);

  /// What these are asked for and was drawn elsewhere, they take from its memory.
  GLuint colors_of(const pass_picture& picture);
  shadow_layer layer_of(const pass_picture& picture);

  void forget_dead();

 private:
  struct kept_colors {
    std::unique_ptr<canvas> drawn;
    texture_object uploaded;
  };
  struct kept_layer {
    shadow_layer place;
    bool is_drawn = false;
  };

  kept_layer& entry_for(const pass_picture& map);

  program_cache& programs_;
  derived_cache<kept_colors> colors_;
  derived_cache<kept_layer> layers_;
  std::list<shadow_layer::array> arrays_;
  framebuffer_object for_shadow_maps_{created(glCreateFramebuffers)};
};

}  // namespace l3d::opengl
