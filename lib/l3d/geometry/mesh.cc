#include <l3d/error.h>
#include <l3d/geometry/mesh.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <utility>

namespace l3d {
namespace {

void require_one_per_position(const char* name, std::size_t count, std::size_t positions) {
  if (count == 0 || count == positions) return;
  throw error{"mesh: " + std::to_string(count) + " " + name + " for " + std::to_string(positions) + " positions"};
}

void require_valid_indices(const mesh_data& data) {
  const auto corners = static_cast<std::size_t>(data.kind);
  if (data.indices.size() % corners != 0) {
    throw error{"mesh: " + std::to_string(data.indices.size()) + " indices is not a multiple of " +
                std::to_string(corners)};
  }
  if (data.indices.empty()) return;
  const std::uint32_t highest = std::ranges::max(data.indices);
  if (highest >= data.positions.size()) {
    throw error{"mesh: index " + std::to_string(highest) + " is out of range; there are " +
                std::to_string(data.positions.size()) + " positions"};
  }
}

}  // namespace

// In floats, for meshes that are made anew in every frame.
box finite_bounds(const std::vector<float3>& positions) {
  float3 low = box{}.min, high = box{}.max;
  for (const auto& [x, y, z] : positions) {
    if (std::isnan(x * 0 + y * 0 + z * 0)) continue;
    low.x = std::min(low.x, x), low.y = std::min(low.y, y), low.z = std::min(low.z, z);
    high.x = std::max(high.x, x), high.y = std::max(high.y, y), high.z = std::max(high.z, z);
  }
  return {low.as_point(), high.as_point()};
}

void mesh_data::clear() {
  for_each_array([](auto& array) { array.clear(); }, *this);
  indices.clear();
}

void complete(mesh_data& data) {
  require_one_per_position("normals", data.normals.size(), data.positions.size());
  require_one_per_position("texture coordinates", data.texture_coordinates.size(), data.positions.size());
  require_one_per_position("colours", data.colors.size(), data.positions.size());
  require_one_per_position("second texture coordinates", data.second_texture_coordinates.size(), data.positions.size());
  require_one_per_position("tangents", data.tangents.size(), data.positions.size());
  if (data.indices.empty()) {
    data.indices.resize(data.positions.size());
    std::iota(data.indices.begin(), data.indices.end(), 0U);
  }
  require_valid_indices(data);
}

mesh::contents::contents(mesh_data unchecked) : data{std::move(unchecked)}, bounds{finite_bounds(data.positions)} {
  complete(data);
}

mesh::mesh(mesh_data data) : shared_{std::make_shared<const contents>(std::move(data))} {}

}  // namespace l3d
