#include <l3d/error.h>
#include <l3d/geometry/surface.h>
#include <l3d/math/angle.h>

#include <cmath>
#include <utility>

namespace l3d {
namespace {

bool has_same_arrays(const mesh_data& a, const mesh_data& b) {
  bool same = a.kind == b.kind;
  for_each_array([&same](const auto& one, const auto& other) { same &= one.empty() == other.empty(); }, a, b);
  return same;
}

}  // namespace

mesh_data parametric_surface(int columns, int rows, const std::function<surface_point(double, double)>& at) {
  if (columns < 1 || rows < 1 || std::int64_t{columns} * rows > 1 << 26) {
    throw error{"surface: the grid must have from 1 to 67,108,864 cells"};
  }
  mesh_data grid;
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      const double u = 1.0 * column / columns, v = 1.0 * row / rows;
      const surface_point sample = at(u, v);
      grid.positions.emplace_back(sample.position);
      grid.normals.emplace_back(normalized(sample.normal));
      grid.texture_coordinates.emplace_back(u, v);
    }
  }
  const auto add_triangle = [&grid](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const std::vector<float3>& p = grid.positions;
    if (p[a] != p[b] && p[b] != p[c] && p[c] != p[a]) grid.indices.insert(grid.indices.end(), {a, b, c});
  };
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const std::uint32_t below = row * (columns + 1) + column, above = below + columns + 1;
      add_triangle(below, below + 1, above + 1);
      add_triangle(below, above + 1, above);
    }
  }
  if (grid.indices.empty()) return {};
  return grid;
}

void append(mesh_data& whole, mesh_data part, const matrix& placement) {
  complete(part);
  if (part.positions.empty()) return;
  if (whole.positions.empty()) {
    whole.kind = part.kind;
  } else if (!has_same_arrays(whole, part)) {
    throw error{"append: the meshes differ in their kind of primitive or in which arrays they have"};
  }
  if (whole.indices.empty()) complete(whole);
  const std::size_t first_index = whole.indices.size();
  const auto first_vertex = static_cast<std::uint32_t>(whole.positions.size());
  for (const std::uint32_t index : part.indices) whole.indices.push_back(first_vertex + index);
  if (part.kind == primitive::triangles && mirrors(placement)) {
    for (std::size_t i = first_index; i + 2 < whole.indices.size(); i += 3) {
      std::swap(whole.indices[i + 1], whole.indices[i + 2]);
    }
  }

  const matrix turn = normal_matrix(placement);
  for (float3& position : part.positions) position = placement * position.as_point();
  for (float3& normal : part.normals) normal = normalized(turn * normal.as_vector());
  const float hand = mirrors(placement) ? -1 : 1;
  for (tangent& along : part.tangents) along = {normalized(placement * along.direction.as_vector()), along.hand * hand};
  for_each_array([](auto& to, const auto& from) { to.append_range(from); }, whole, part);
}

void require_segments(int segments) {
  if (segments < 3 || segments > 1 << 20) throw error{"a round shape must have from 3 to 1,048,576 segments"};
}

vector_2d around_circle(double turns) {
  const auto snapped = [](double value) { return std::abs(value) < 1e-12 ? 0 : value; };
  return {snapped(cos(360_deg * turns)), snapped(sin(360_deg * turns))};
}

}  // namespace l3d
