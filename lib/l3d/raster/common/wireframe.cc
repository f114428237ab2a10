#include <l3d/raster/common/wireframe.h>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace l3d {
namespace {

mesh with_other_primitives(const mesh& shape, primitive kind, std::vector<std::uint32_t> indices) {
  const mesh_data& data = shape.data();
  return mesh{{data.positions, data.normals, data.texture_coordinates, data.colors, std::move(indices), kind}};
}

}  // namespace

mesh mesh_of_edges(const mesh& triangles) {
  const std::vector<std::uint32_t>& corners = triangles.data().indices;
  std::vector<std::uint64_t> edges(corners.size());
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const auto [low, high] = std::minmax(corners[i], corners[i % 3 == 2 ? i - 2 : i + 1]);
    edges[i] = std::uint64_t{low} << 32 | high;
  }
  std::ranges::sort(edges);
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());

  std::vector<std::uint32_t> ends;
  ends.reserve(2 * edges.size());
  for (const std::uint64_t edge : edges) {
    ends.push_back(static_cast<std::uint32_t>(edge >> 32));
    ends.push_back(static_cast<std::uint32_t>(edge));
  }
  return with_other_primitives(triangles, primitive::lines, std::move(ends));
}

mesh mesh_of_corners(const mesh& shape) {
  std::vector<bool> seen(shape.data().positions.size());
  std::vector<std::uint32_t> corners;
  for (const std::uint32_t index : shape.data().indices) {
    if (!seen[index]) corners.push_back(index);
    seen[index] = true;
  }
  return with_other_primitives(shape, primitive::points, std::move(corners));
}

}  // namespace l3d
