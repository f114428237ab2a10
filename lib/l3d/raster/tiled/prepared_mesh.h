#pragma once

#include <l3d/geometry/mesh.h>
#include <l3d/raster/tiled/buffer.h>

#include <cstdint>

namespace l3d::tiled {

/// A mesh laid out for the kernels, which fetch everything in quads of four floats.
/// Each line and point is two triangles, whose corners are moved apart once they are on the screen.
struct prepared_mesh {
  /// Memory that is already there is used again.
  void prepare(const mesh& shape);
  void take_bounds(const mesh& shape);

  buffer<float> positions_and_u;  ///< Measured from `origin`.
  buffer<float> normals_and_v;
  buffer<float> colors;
  buffer<float> second_uvs;
  buffer<float> tangents;

  /// For each triangle, where its three corners' quads start. The last triangle repeats until a vector is full.
  buffer<std::uint32_t> corners;
  std::uint32_t triangle_count = 0;

  primitive kind = primitive::triangles;
  float3 origin;
  float3 center, half_size;  ///< The bounds, measured from `origin`.
};

}  // namespace l3d::tiled
