#pragma once

#include <l3d/raster/derived_cache.h>
#include <l3d/raster/opengl/objects.h>
#include <l3d/raster/window_space.h>

#include <array>
#include <cstdint>
#include <span>

namespace l3d::opengl {

/// What the vertex stage reads for each call.
struct instance {
  std::array<matrix_row, 4> model_view;  ///< For positions that are measured from the working origin.
  std::uint32_t id;
  float scale;  ///< Only for physical materials.
};

/// OpenGL's copies of meshes. Each is uploaded once, and kept for as long as its source lives.
class mesh_cache {
 public:
  /// For the draws of one list: its calls, and the indices of those primitives that have been put in a new order.
  void set_streams(std::span<const instance> instances, std::span<const std::uint32_t> sorted_indices);

  void bind(const mesh& shape, bool with_sorted_indices);
  void forget_dead() { meshes_.forget_dead(); }

 private:
  struct uploaded_mesh {
    vertex_array_object array;
    buffer_object vertices, indices;
  };

  uploaded_mesh upload_mesh(const mesh& shape) const;

  buffer_object instances_{created(glCreateBuffers)}, sorted_indices_{created(glCreateBuffers)};
  derived_cache<uploaded_mesh> meshes_;
};

}  // namespace l3d::opengl
