#pragma once

#include <l3d/geometry/mesh.h>
#include <l3d/math/pixel.h>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace l3d {

/// Places rectangles of these sizes side by side in a roughly square area, and returns that. It sets each x and y.
rectangle pack(std::span<rectangle> pieces);

/// A mesh cut into pieces that are laid flat on one texture, so that no two points of it share a place.
struct atlas {
  /// The unused texels around a chart, on each side.
  static constexpr int gutter = 2;

  /// Triangles that hang together and face much the same way.
  struct chart {
    std::vector<std::uint32_t> triangles;
    rectangle texels;  ///< With its gutter.
  };

  /// An edge across which the surface is smooth, but which was cut. Each side is a place in the mesh's indices: that of
  /// the corner where the edge starts.
  using seam = std::array<std::uint32_t, 2>;

  int width = 1, height = 1;
  double texel_size = 0;          ///< In the mesh's units.
  std::vector<point_2d> corners;  ///< For each of the mesh's indices, in texels.
  std::vector<chart> charts;      ///< A triangle with no area is in none.
  std::vector<seam> seams;
};

/// Texels are made larger than `texel_size` if the atlas would otherwise be more than `max_side` across. Throws unless
/// the mesh is of triangles and `texel_size` is above 0, or if there are too many charts to fit at any size.
atlas unwrap(const mesh& surface, double texel_size, int max_side = 4096);

}  // namespace l3d
