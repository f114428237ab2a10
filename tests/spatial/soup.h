#pragma once

#include <l3d/geometry/mesh.h>

#include "tests/support/random_values.h"

namespace l3d::testing {

/// Loose triangles of up to `size` across, scattered from −5 to 5.
inline mesh random_triangles(random_values& random, int count, double size, const matrix& m = {}) {
  mesh_data data;
  for (int i = 0; i < count; ++i) {
    const point middle = random.place();
    for (int k = 0; k < 3; ++k) data.positions.emplace_back(m * (middle + random.direction() * (size / 10)));
  }
  return mesh{std::move(data)};
}

inline void append(mesh_data& to, const mesh& part, const matrix& m = {}) {
  for (const std::uint32_t i : part.data().indices) to.positions.emplace_back(m * part.data().positions[i].as_point());
}

}  // namespace l3d::testing
