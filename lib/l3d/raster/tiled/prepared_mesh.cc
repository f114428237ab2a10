#include <l3d/error.h>
#include <l3d/parallel.h>
#include <l3d/raster/tiled/prepared_mesh.h>
#include <l3d/raster/tiled/sizes.h>
#include <l3d/raster/window_space.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace l3d::tiled {
namespace {

constexpr std::size_t most_elements = 1 << 29;
constexpr std::size_t elements_per_task = 8192;

void set_quad(const buffer<float>& quads, std::size_t i, const std::array<float, 4>& values) {
  std::memcpy(&quads[4 * i], values.data(), sizeof values);
}

void copy_vertex(const mesh_data& data, std::size_t i, const prepared_mesh& to) {
  const float3 p = data.positions[i], n = data.normals.empty() ? float3{} : data.normals[i];
  const auto [u, v] = data.texture_coordinates.empty() ? texture_coordinate{} : data.texture_coordinates[i];
  set_quad(to.positions_and_u, i, {p.x - to.origin.x, p.y - to.origin.y, p.z - to.origin.z, u});
  set_quad(to.normals_and_v, i, {n.x, n.y, n.z, v});
  if (!data.second_texture_coordinates.empty()) {
    set_quad(to.second_uvs, i, {data.second_texture_coordinates[i].u, data.second_texture_coordinates[i].v});
  }
  if (!data.tangents.empty()) {
    const auto& [along, hand] = data.tangents[i];
    set_quad(to.tangents, i, {along.x, along.y, along.z, hand});
  }
  if (data.colors.empty()) return;
  const auto share = [](std::uint8_t level) { return static_cast<float>(level) * (1 / 255.0F); };
  const color c = data.colors[i];
  set_quad(to.colors, i, {share(c.r), share(c.g), share(c.b), share(c.a)});
}

std::array<std::uint32_t, 3> corners_of(const mesh_data& data, std::size_t triangle) {
  const std::uint32_t* index = data.indices.data();
  if (data.kind == primitive::triangles) return {index[3 * triangle], index[3 * triangle + 1], index[3 * triangle + 2]};
  if (data.kind == primitive::points) return {index[triangle / 2], index[triangle / 2], index[triangle / 2]};
  const std::uint32_t a = index[triangle / 2 * 2], b = index[triangle / 2 * 2 + 1];
  return {a, b, triangle % 2 == 0 ? b : a};
}

}  // namespace

void prepared_mesh::take_bounds(const mesh& shape) {
  origin = working_origin(shape);
  center = shape.bounds().center() - origin.as_vector();
  half_size = shape.bounds().size() / 2;
}

void prepared_mesh::prepare(const mesh& shape) {
  const mesh_data& data = shape.data();
  triangle_count = 0;  // Until all is done.
  if (std::max(data.positions.size(), shape.primitive_count()) > most_elements) {
    throw error{"a mesh may have at most 2^29 vertices and as many primitives"};
  }
  kind = data.kind;
  take_bounds(shape);

  positions_and_u.make_room(4 * data.positions.size());
  normals_and_v.make_room(4 * data.positions.size());
  colors.make_room(4 * data.colors.size());
  tangents.make_room(4 * data.tangents.size());
  second_uvs.make_room(4 * data.second_texture_coordinates.size());
  parallel_for_each(data.positions.size(), elements_per_task, [&](std::size_t i) { copy_vertex(data, i, *this); });

  const std::size_t count = shape.primitive_count() * (kind == primitive::triangles ? 1 : 2);
  corners.make_room(3 * (count + most_lanes));
  parallel_for_each(count + most_lanes, elements_per_task, [&](std::size_t triangle) {
    const auto [a, b, c] = corners_of(data, std::min(triangle, count - 1));
    corners[3 * triangle] = 4 * a, corners[3 * triangle + 1] = 4 * b, corners[3 * triangle + 2] = 4 * c;
  });
  triangle_count = static_cast<std::uint32_t>(count);
}

}  // namespace l3d::tiled
