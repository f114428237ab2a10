#include <l3d/error.h>
#include <l3d/geometry/guides.h>
#include <l3d/geometry/shapes.h>
#include <l3d/geometry/surface.h>
#include <l3d/math/quaternion.h>
#include <l3d/math/transforms.h>

#include <algorithm>

#include "l3d/geometry/sharing/mesh_cache.h"

namespace l3d {
namespace {

mesh_data three_arrows(double thickness) {
  mesh_data all;
  const auto add_axis = [&](const point& tip, color paint) {
    mesh_data axis = arrow({}, tip, thickness).data();
    axis.colors.assign(axis.positions.size(), paint);
    append(all, axis);
  };
  add_axis({1, 0, 0}, {240, 80, 80});
  add_axis({0, 1, 0}, {100, 220, 100});
  add_axis({0, 0, 1}, {90, 140, 255});
  return all;
}

mesh_data grid_lines(int reach) {
  mesh_data lines{.kind = primitive::lines};
  const double end = reach;
  for (int line = -reach; line <= reach; ++line) {
    const double at = line;
    lines.positions.insert(lines.positions.end(), {{at, 0, -end}, {at, 0, end}, {-end, 0, at}, {end, 0, at}});
  }
  return lines;
}

}  // namespace

mesh arrow(const point& from, const point& to, double thickness) {
  if (from == to) return {};
  const double whole = distance(from, to), head = std::min(5 * thickness, whole / 2), shaft = whole - head;
  const matrix aimed = translation(from - point{}) * rotation(quaternion::between({0, 1, 0}, to - from));
  mesh_data solid;
  append(solid, cylinder(16).data(), aimed * translation({0, shaft / 2, 0}) * scaling({thickness, shaft, thickness}));
  append(solid, cone(16).data(),
         aimed * translation({0, shaft + head / 2, 0}) * scaling({3 * thickness, head, 3 * thickness}));
  return mesh{std::move(solid)};
}

mesh axes(double thickness) {
  static mesh_cache shared;
  return shared.find_or_make({.thickness = thickness}, [=] { return three_arrows(thickness); });
}

mesh grid(int reach) {
  if (reach < 0 || reach > 1 << 20) throw error{"grid: the reach must be from 0 to 1,048,576"};
  static mesh_cache shared;
  return shared.find_or_make({reach}, [=] { return grid_lines(reach); });
}

mesh edges_between(const std::array<point, 8>& corners) {
  return mesh{{.positions = {corners.begin(), corners.end()},
               .indices = {0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7},
               .kind = primitive::lines}};
}

}  // namespace l3d
