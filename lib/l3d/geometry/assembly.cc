#include <l3d/geometry/assembly.h>

namespace l3d {

std::vector<std::uint32_t> assemble(immediate_mode mode, std::uint32_t vertices) {
  std::vector<std::uint32_t> indices;
  assemble(mode, vertices, indices);
  return indices;
}

void assemble(immediate_mode mode, std::uint32_t vertices, std::vector<std::uint32_t>& indices) {
  using enum immediate_mode;
  indices.clear();
  const auto add = [&](std::initializer_list<std::uint32_t> corners) { indices.insert(indices.end(), corners); };
  for (std::uint32_t i = 0; i < vertices; ++i) {
    if (mode == points) add({i});
    if (mode == lines && i % 2 == 1) add({i - 1, i});
    if ((mode == line_strip || mode == line_loop) && i >= 1) add({i - 1, i});
    if (mode == triangles && i % 3 == 2) add({i - 2, i - 1, i});
    if (mode == triangle_strip && i >= 2) add({i - 2 + i % 2, i - 1 - i % 2, i});
    if ((mode == triangle_fan || mode == polygon) && i >= 2) add({0, i - 1, i});
    if (mode == quads && i % 4 == 3) add({i - 3, i - 2, i - 1, i - 3, i - 1, i});
  }
  if (mode == line_loop && vertices > 2) add({vertices - 1, 0});
}

}  // namespace l3d
