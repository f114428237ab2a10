#include <l3d/error.h>
#include <l3d/geometry/curves.h>
#include <l3d/geometry/patches.h>

#include <algorithm>
#include <cmath>

namespace l3d {
namespace {

// [patch]
/// A curve of curves: each row gives a point at u, and those four control a curve in v.
surface_point raw_patch_point(const patch_controls& rows, double u, double v) {
  std::array<point, 4> positions, tangents;
  for (std::size_t i = 0; i < 4; ++i) {
    const curve_point<point> on_row = bezier_at(rows[i], u);
    positions[i] = on_row.position;
    tangents[i] = point{} + on_row.tangent;
  }
  const curve_point<point> along_v = bezier_at(positions, v);
  const vector along_u = bezier_at(tangents, v).position - point{};
  return {along_v.position, cross(along_u, along_v.tangent)};
}
// [/patch]

/// A grid of m × n cells strays by at most (|Suu| / m² + 2|Suv| / mn + |Svv| / n²) / 8, which is at most
/// `along_u` / m² + `along_v` / n².
struct patch_bend {
  double along_u = 0, along_v = 0;
};

/// The second differences of the control points bound the derivatives.
patch_bend bend_of(const patch_controls& p) {
  double uu = 0, vv = 0, uv = 0;
  for (std::size_t i = 0; i < 4; ++i) {
    for (std::size_t j = 0; j < 3; ++j) {
      if (j < 2) uu = std::max(uu, length((p[i][j] - p[i][j + 1]) + (p[i][j + 2] - p[i][j + 1])));
      if (j < 2) vv = std::max(vv, length((p[j][i] - p[j + 1][i]) + (p[j + 2][i] - p[j + 1][i])));
      if (i < 3) uv = std::max(uv, length((p[i][j] - p[i][j + 1]) - (p[i + 1][j] - p[i + 1][j + 1])));
    }
  }
  return {(6 * uu + 9 * uv) / 8, (6 * vv + 9 * uv) / 8};
}

/// How many cells a direction needs, to stray no further than `cells` do in the one that bends most.
int cells_for(double bend, double most_bend, int cells) {
  if (bend == 0) return 1;
  return bend < most_bend ? std::max(1, static_cast<int>(std::ceil(cells * std::sqrt(bend / most_bend)))) : cells;
}

/// One surface from a grid of patches that is `columns` wide.
shape quilt(std::vector<patch_controls> patches, int columns) {
  const int rows = static_cast<int>(patches.size()) / columns, longer = std::max(columns, rows);
  box bounds;
  patch_bend bend;
  for (const patch_controls& patch : patches) {
    const auto [along_u, along_v] = bend_of(patch);
    bend = {std::max(bend.along_u, along_u), std::max(bend.along_v, along_v)};
    for (std::size_t i = 0; i < 16; ++i) bounds.include(patch[i / 4][i % 4]);
  }
  const double most_bend = std::max(bend.along_u, bend.along_v);
  const auto tessellate = [=, patches = std::move(patches)](int segments) {
    const int each = (segments + longer - 1) / longer;
    const int across = cells_for(bend.along_u, most_bend, each), up = cells_for(bend.along_v, most_bend, each);
    return mesh{parametric_surface(columns * across, rows * up, [&](double u, double v) {
      const int column = std::min(static_cast<int>(u * columns), columns - 1);
      const int row = std::min(static_cast<int>(v * rows), rows - 1);
      return bezier_patch_at(patches[row * columns + column], u * columns - column, v * rows - row);
    })};
  };
  return {tessellate, 2 * most_bend * longer * longer, bounds};
}

}  // namespace

surface_point bezier_patch_at(const patch_controls& rows, double u, double v) {
  // An edge that has shrunk to a point has no normal, but the surface just inside it has.
  const auto inside = [](double t) { return std::clamp(t, 1e-6, 1 - 1e-6); };
  surface_point result = raw_patch_point(rows, u, v);
  if (inside(u) != u || inside(v) != v) result.normal = raw_patch_point(rows, inside(u), inside(v)).normal;
  return {result.position, normalized(result.normal)};
}

shape bezier_patch(const patch_controls& rows) { return quilt({rows}, 1); }

shape b_spline_patch(const std::vector<std::vector<point>>& rows) {
  const auto is_uneven = [&rows](const std::vector<point>& row) { return row.size() != rows[0].size(); };
  if (rows.size() < 2 || rows[0].size() < 2 || std::ranges::any_of(rows, is_uneven)) {
    throw error{"b_spline_patch: the control points must form a grid of at least 2 by 2"};
  }
  // Each cell of the net is a Bézier patch: convert along the rows, then along the columns that result.
  const std::size_t across = rows[0].size() - 1, up = rows.size() - 1;
  std::vector<patch_controls> patches(across * up);
  std::vector<point> column(rows.size());
  for (std::size_t x = 0; x < 4 * across; ++x) {
    for (std::size_t y = 0; y <= up; ++y) column[y] = spline_piece(spline::b_spline, rows[y], x / 4)[x % 4];
    for (std::size_t y = 0; y < 4 * up; ++y) {
      patches[y / 4 * across + x / 4][y % 4][x % 4] = spline_piece(spline::b_spline, column, y / 4)[y % 4];
    }
  }
  return quilt(std::move(patches), static_cast<int>(across));
}

}  // namespace l3d
