#pragma once

#include <l3d/geometry/mesh.h>

#include <boost/test/unit_test.hpp>
#include <map>
#include <tuple>
#include <utility>

namespace l3d::testing {

inline vector corner_of(const mesh_data& data, std::size_t corner) {
  return data.positions[data.indices[corner]].as_vector();
}

/// By the divergence theorem. Negative if the mesh is inside out.
inline double volume_of(const mesh& solid) {
  const mesh_data& data = solid.data();
  double sum = 0;
  for (std::size_t i = 0; i < data.indices.size(); i += 3) {
    sum += dot(corner_of(data, i), cross(corner_of(data, i + 1), corner_of(data, i + 2)));
  }
  return sum / 6;
}

/// Whether each edge is walked once in each direction, between exactly the same positions.
inline bool is_closed(const mesh& solid) {
  const mesh_data& data = solid.data();
  const auto place = [&](std::size_t corner) {
    const auto [x, y, z] = corner_of(data, corner);
    return std::tuple{x, y, z};
  };
  std::map<std::pair<decltype(place(0)), decltype(place(0))>, int> walks;
  for (std::size_t i = 0; i < data.indices.size(); ++i) ++walks[{place(i), place(i - i % 3 + (i + 1) % 3)}];
  for (const auto& [edge, count] : walks) {
    if (count != 1 || !walks.contains({edge.second, edge.first})) return false;
  }
  return !walks.empty();
}

/// Whether each normal has length 1 and lies within about 45° of that of its faces.
inline bool has_sound_normals(const mesh& solid) {
  const mesh_data& data = solid.data();
  for (std::size_t i = 0; i < data.indices.size(); ++i) {
    const std::size_t first = i - i % 3;
    const vector a = corner_of(data, first), b = corner_of(data, first + 1), c = corner_of(data, first + 2);
    const vector normal = data.normals.at(data.indices[i]).as_vector();
    if (std::abs(length(normal) - 1) > 1e-6 || !(dot(normal, normalized(cross(b - a, c - a))) > 0.7)) return false;
  }
  return true;
}

inline void check_solid(const char* name, const mesh& solid, double volume, double percent) {
  BOOST_TEST_CONTEXT(name) {
    BOOST_TEST(is_closed(solid));
    BOOST_TEST(has_sound_normals(solid));
    BOOST_CHECK_CLOSE(volume_of(solid), volume, percent);
    BOOST_TEST(solid.data().texture_coordinates.size() == solid.data().positions.size());
  }
}

}  // namespace l3d::testing
