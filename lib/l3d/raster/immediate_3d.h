#pragma once

#include <l3d/geometry/assembly.h>
#include <l3d/geometry/mesh_pool.h>
#include <l3d/math/matrix_stack.h>
#include <l3d/raster/rasterizer_3d.h>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace l3d {

/// Draws one vertex at a time, as classic OpenGL does. Shapes are gathered into one mesh for as long as they can be,
/// and still keep their place among all other drawing. Lights, fog and the viewport are the rasterizer's.
/// One that is kept from frame to frame allocates nothing, but for concave polygons.
class immediate_3d final : private deferred_drawing {
 public:
  /// `rasterizer` must outlive this. The stacks start with its view and projection, and never change those.
  explicit immediate_3d(rasterizer_3d& rasterizer);
  immediate_3d(const immediate_3d&) = delete;
  immediate_3d& operator=(const immediate_3d&) = delete;
  ~immediate_3d();

  /// From the coordinates that are given to view space, and from there to [−1, 1]³.
  /// Change them, and the material, only outside `begin` and `end`.
  matrix_stack& model_view() { return model_view_; }
  matrix_stack& projection() { return projection_; }

  /// At first it is unlit, and both sides of a face are drawn. Sizes are from 1 to 64 pixels.
  void set_material(const material& look);
  void set_point_size(double pixels);
  void set_line_width(double pixels);

  // These hold for the vertices that follow.

  /// White at first. It multiplies the material's colour, and blends if it is not opaque.
  void set_color(color paint) { next_.paint = paint; }

  /// Until one is set, faces are lit as flat.
  void set_normal(const vector& normal) {
    next_.normal = normal;
    has_normal_ = true;
  }
  void set_texture_coordinate(const texture_coordinate& place) { next_.texture_coordinate = place; }

  /// Each throws if it is called out of turn. Polygons and quads may be concave.
  void begin(immediate_mode mode);
  void vertex(const point& p) {
    if (count_ >= room_) make_room();
    positions_[count_] = p;
    attributes_[count_++] = next_;
  }
  void vertex(double x, double y, double z) { vertex({x, y, z}); }

  /// With w = 0 it lies in that direction, a billion units away.
  void vertex(const homogeneous& h);
  void end();

  /// `begin`, a `vertex` for each point, and `end`.
  void draw(immediate_mode mode, std::span<const point> points);

 private:
  struct attributes {
    float3 normal;
    l3d::texture_coordinate texture_coordinate;
    color paint = white;
  };

  /// What the shapes of one mesh must have in common, besides their material.
  struct batch_key {
    primitive kind = primitive::triangles;
    bool has_normals = false, translucent = false;
    matrix projection{};
    matrix model_view{};  ///< Left to the rasterizer, for a shader to see the positions as they were given.

    friend bool operator==(const batch_key&, const batch_key&) = default;
  };

  void make_room();
  void gather(immediate_mode mode);
  void gather_indices(immediate_mode mode, const matrix& placement);
  void gather_vertices(const matrix& placement);
  void carry_out() override;

  rasterizer_3d& rasterizer_;
  matrix_stack model_view_, projection_;
  material look_{.shading = shading::unlit, .cull = culling::none};
  attributes next_;
  bool has_normal_ = false;

  // The shape in hand is the first `count_` of each array. Outside `begin` and `end` there is no room for any.
  std::optional<immediate_mode> mode_;
  std::vector<point> positions_;
  std::vector<attributes> attributes_;
  std::size_t count_ = 0, room_ = 0;

  // One shape is usually built like the last, so its indices are kept.
  std::optional<std::pair<immediate_mode, std::size_t>> assembled_for_;
  std::vector<std::uint32_t> assembled_;

  batch_key key_;
  mesh_data batch_;  ///< In view space, once the key's `model_view` has acted.
  mesh_pool meshes_;
};

}  // namespace l3d
