#pragma once

#include <l3d/raster/opengl/draw_plan.h>
#include <l3d/raster/opengl/pass_pictures.h>
#include <l3d/raster/opengl/textures.h>
#include <l3d/raster/opengl/uniforms.h>

#include <array>
#include <vector>

namespace l3d::opengl {

/// Draws the calls of lists on the current framebuffer, and keeps their meshes and textures with OpenGL.
class painter {
 public:
  painter(program_cache& programs, pass_pictures& pictures) : programs_{programs}, pictures_{pictures} {}

  /// Only `area` of `picture` is drawn on.
  void draw(const draw_list& list, const rectangle& picture, const rectangle& area, bool with_depth_order);

 private:
  struct prepared_view {
    std::vector<lamp_slot> lamps{};
    std::vector<const shadow_layer::array*> shadow_arrays{};
    GLuint reflection = 0;
    rectangle scissor;
    uniform_blocks::block uniforms{};
  };
  struct prepared_batch {
    uniform_blocks::block uniforms, physical{};
    std::array<GLuint, 2> programs{};  ///< By `coat`; 0 until it is needed.
  };

  prepared_view prepare(const view_state& view, const rectangle& picture, const rectangle& area);
  std::vector<placed_map> place_maps(const view_state& view, lamp_slot& lamp, prepared_view& prepared);
  void use_view(const view_state& view, const prepared_view& prepared) const;
  void use_batch(const draw_list& list, const draw_state& state);

  program_cache& programs_;
  pass_pictures& pictures_;
  mesh_cache meshes_;
  texture_cache textures_;
  uniform_blocks uniforms_;
  draw_plan plan_;
  std::vector<prepared_view> views_;
  std::vector<prepared_batch> batches_;

  /// For each light, the most maps that it has had. Their number changes as the camera moves; the program should not.
  std::vector<int> room_for_maps_;
};

}  // namespace l3d::opengl
