#include <l3d/raster/common/wireframe.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace l3d {
namespace {

/// A number for each vertex, which is the same for those that were split only for a sharp edge or a seam.
std::vector<std::uint32_t> places_of(const std::vector<float3>& positions) {
  std::vector<std::uint32_t> places(positions.size());
  meshopt_generateVertexRemap(places.data(), nullptr, places.size(), positions.data(), places.size(), sizeof(float3));
  return places;
}

/// Whether the vertices at each place agree on their normal, to within a few degrees.
bool is_smooth(const std::vector<float3>& normals, const std::vector<std::uint32_t>& places) {
  std::vector<float3> at_place(places.size());
  for (std::size_t i = 0; i < normals.size(); ++i) {
    const vector normal = normalized(normals[i].as_vector());
    float3& known = at_place[places[i]];
    if (known != float3{} && dot(known.as_vector(), normal) < 0.99) return false;
    known = normal;
  }
  return true;
}

/// A sharp edge has no one normal, and that of a face which looks away would leave it dark, so such a mesh gets none.
mesh with_other_primitives(const mesh& shape, const std::vector<std::uint32_t>& places, primitive kind,
                           std::vector<std::uint32_t> indices) {
  mesh_data data{.indices = std::move(indices), .kind = kind};
  for_each_array([](auto& to, const auto& from) { to = from; }, data, shape.data());
  if (!is_smooth(data.normals, places)) data.normals.clear();
  return mesh{std::move(data)};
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
  return with_other_primitives(triangles, places, primitive::lines, std::move(ends));
}

mesh mesh_of_corners(const mesh& shape) {
  const std::vector<std::uint32_t> places = places_of(shape.data().positions);
  std::vector<bool> seen(places.size());
  std::vector<std::uint32_t> corners;
  for (const std::uint32_t index : shape.data().indices) {
    if (!seen[places[index]]) corners.push_back(index);
    seen[places[index]] = true;
  }
  return with_other_primitives(shape, places, primitive::points, std::move(corners));
}

}  // namespace l3d
