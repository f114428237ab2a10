#pragma once

#include <l3d/raster/opengl/pass_pictures.h>
#include <l3d/raster/opengl/variant.h>
#include <l3d/raster/window_space.h>

#include <span>
#include <vector>

namespace l3d::opengl {

/// A lamp's room for a shadow map.
struct placed_map {
  const shadow_map* map;  ///< Null if the room is empty.
  shadow_layer layer;
};

/// The uniform blocks of all of a list's views and batches, in one buffer. The GLSL declares them.
class uniform_blocks {
 public:
  enum binding : GLuint { view_binding, batch_binding, physical_binding };
  struct block {
    GLintptr start = 0;
    GLsizeiptr size = 0;
  };

  uniform_blocks();

  void clear() { rows_.clear(); }

  /// `maps` has an entry for all the room of all the lamps.
  block add_view(const view_state& view, const rectangle& picture, std::span<const lamp_slot> lamps,
                 std::span<const placed_map> maps);
  block add_batch(const draw_batch& batch, const view_state& view);
  block add_physical(const physical_material& properties, const view_state& view);

  void upload() const { refill<matrix_row>(buffer_, rows_); }
  void bind(binding to, const block& rows) const;

 private:
  void add(double x, double y = 0, double z = 0, double w = 0);
  void add(const rgb& color, double w = 0) { add(color.r, color.g, color.b, w); }
  void add(const linear_rgb& light, double w = 0) { add(light.r, light.g, light.b, w); }
  void add(const vector& v, double w = 0) { add(v.x, v.y, v.z, w); }
  void add(const homogeneous& h) { add(h.x, h.y, h.z, h.w); }
  void add(const matrix& m);
  void add_ramp(double from, double to);
  void add_lamp(const light& source);
  void add_map(const placed_map& placed);
  block end_block(std::size_t first_row);

  std::vector<matrix_row> rows_;
  std::size_t rows_to_align_;
  buffer_object buffer_{created(glCreateBuffers)};
};

}  // namespace l3d::opengl
