#pragma once

#include <l3d/scene/baking/bake_scene.h>

#include <cstdint>
#include <vector>

namespace l3d::baking {

/// A value for each texel of the atlas, row by row.
using texel_values = std::vector<rgb>;

/// Where a texel's light is measured: a hair off its surface.
struct texel_place {
  point position;
  vector normal;  ///< For shading.
  vector facing;  ///< Of the triangle.
};

/// What each texel of an atlas stands for, and which of its neighbours it can see.
class texel_grid {
 public:
  texel_grid(const bake_scene& scene, const atlas& sheet);

  std::size_t size() const { return texels_.size(); }

  /// False for one that is far from any triangle, or buried in a solid.
  bool is_measured(std::size_t texel) const { return texels_[texel].measured; }
  texel_place place_of(std::size_t texel) const;
  std::size_t texel_at(const mesh_hit& at) const;

  /// Averages each texel with the neighbours that it can see.
  void blur(texel_values& values) const;

  /// Keeps filtering from carrying light through walls, and gives values to texels that were not measured.
  void mend(texel_values& values) const;

  /// Makes the filtered values agree on the two sides of every seam.
  void stitch(texel_values& values) const;

 private:
  struct texel_state {
    std::uint32_t triangle = 0;
    float u = 0, v = 0;
    bool measured = false;
    std::uint8_t walled_off = 0;  ///< A bit for each of the eight neighbours.
  };

  void locate(const atlas::chart& chart);
  bool is_buried(std::size_t texel) const;
  bool is_walled_off(std::size_t texel, std::size_t neighbor) const;
  void fill(const rectangle& chart, texel_values& values) const;

  std::size_t index_of(int x, int y) const { return static_cast<std::size_t>(y) * sheet_.width + x; }

  /// Calls `visit(neighbor, bit)` for those around a measured texel that are measured too.
  template <class Visit>
  void for_each_neighbor(std::size_t texel, const Visit& visit) const;

  const bake_scene& scene_;
  const atlas& sheet_;
  std::vector<texel_state> texels_;
};

}  // namespace l3d::baking
