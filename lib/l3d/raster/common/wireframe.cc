#include <l3d/raster/common/wireframe.h>
#include <meshoptimizer.h>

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

/// A number for each vertex, which is the same for those that were split only for a sharp edge or a seam.
std::vector<std::uint32_t> places_of(const std::vector<float3>& positions) {
  std::vector<std::uint32_t> places(positions.size());
  meshopt_generateVertexRemap(places.data(), nullptr, places.size(), positions.data(), places.size(), sizeof(float3));
  return places;
}

}  // namespace

mesh mesh_of_edges(const mesh& triangles) {
  const std::vector<std::uint32_t>& corners = triangles.data().indices;
  const std::vector<std::uint32_t> places = places_of(triangles.data().positions);
  struct edge {
    std::uint64_t places;
    std::uint32_t from, to;
  };
  std::vector<edge> edges(corners.size());
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const auto [from, to] = std::minmax(corners[i], corners[i % 3 == 2 ? i - 2 : i + 1]);
    const auto [low, high] = std::minmax(places[from], places[to]);
    edges[i] = {std::uint64_t{low} << 32 | high, from, to};
  }
  std::ranges::sort(edges, {}, &edge::places);
  edges.erase(std::ranges::unique(edges, {}, &edge::places).begin(), edges.end());

  std::vector<std::uint32_t> ends;
  ends.reserve(2 * edges.size());
  for (const edge& each : edges) ends.insert(ends.end(), {each.from, each.to});
  return with_other_primitives(triangles, primitive::lines, std::move(ends));
}

mesh mesh_of_corners(const mesh& shape) {
  const std::vector<std::uint32_t> places = places_of(shape.data().positions);
  std::vector<bool> seen(places.size());
  std::vector<std::uint32_t> corners;
  for (const std::uint32_t index : shape.data().indices) {
    if (!seen[places[index]]) corners.push_back(index);
    seen[places[index]] = true;
  }
  return with_other_primitives(shape, primitive::points, std::move(corners));
}

}  // namespace l3d
