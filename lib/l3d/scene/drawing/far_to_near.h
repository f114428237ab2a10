#pragma once

#include <l3d/geometry/mesh_pool.h>
#include <l3d/raster/rasterizer_3d.h>
#include <l3d/scene/drawing/sight.h>
#include <l3d/scene/world.h>

#include <cstdint>
#include <vector>

namespace l3d {

/// One object where the scene graph puts it.
struct instance {
  const mesh* geometry;
  const material* look;
  matrix model;
  std::uint32_t id;
};

/// Whether `options` change any material.
bool overrules_materials(const draw_options& options);
material overruled(material look, const draw_options& options);

/// Whether an object can be drawn only after all others are known.
inline bool must_wait(const material& look, const draw_options& options) {
  return look.blends() || options.style.value_or(look.style) == surface_style::hidden_line ||
         options.hidden_surfaces == hidden_surfaces::painter;
}

/// Holds back the instances that must be drawn from far to near.
class far_to_near {
 public:
  void clear() { waiting_.clear(); }
  void add(const instance& placed) { waiting_.push_back(placed); }

  /// The faces of all hidden-line objects go first, so that each hides the edges of every other. So do the solid parts
  /// of objects that blend, such as a car's body that shares a texture with its windows.
  void draw_hiding_faces(rasterizer_3d& rasterizer, const draw_options& options) const;

  /// In the order of their centres.
  void draw_objects(rasterizer_3d& rasterizer, const sight& view, const draw_options& options);

  /// The painter's algorithm: the primitives of all instances together, in the order of their centres.
  void draw_primitives(rasterizer_3d& rasterizer, const sight& view, const draw_options& options);

 private:
  struct piece {
    double depth;
    std::uint32_t instance;
    std::uint32_t first_index;  ///< Of one primitive, when those are sorted.
  };

  void add_piece(double depth, std::size_t instance, std::size_t first_index);
  void sort_pieces();

  std::vector<instance> waiting_;
  std::vector<piece> pieces_;
  mesh_data run_;
  mesh_pool runs_;
};

}  // namespace l3d
