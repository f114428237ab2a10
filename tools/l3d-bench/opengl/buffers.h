#pragma once

#include <l3d/raster/derived_cache.h>
#include <l3d/raster/draw_list.h>
#include <l3d/raster/window_space.h>

#include <array>
#include <span>
#include <vector>

#include "tools/l3d-bench/opengl/context.h"

namespace l3d::bench {

/// What the vertex stage reads for each instance.
struct instance_attributes {
  std::array<matrix_row, 3> model_view, for_normals;
};

/// OpenGL's copies of meshes and textures. Each is uploaded once, and kept for as long as its source lives.
class buffer_cache {
 public:
  buffer_cache();

  void bind(const mesh& shape);
  void bind(const texture& picture, const sampler& how);
  void upload_instances(std::span<const instance_attributes> instances) const;
  void forget_dead();

 private:
  struct vertex_array {
    GLuint name = 0;
    std::array<GLuint, 5> buffers{};  ///< One for each attribute of a vertex, then the indices.
  };

  vertex_array take_vertex_array();

  GLuint instance_buffer_ = 0;
  derived_cache<vertex_array> meshes_;
  derived_cache<GLuint> textures_;
  std::vector<vertex_array> spare_;  ///< For a mesh that is made anew each frame.
};

}  // namespace l3d::bench
