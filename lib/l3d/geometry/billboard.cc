#include <l3d/geometry/billboard.h>
#include <l3d/parallel.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <mutex>

namespace l3d {
namespace {

constexpr std::size_t billboards_per_task = 4096;
constexpr std::array<point_2d, 4> billboard_corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
constexpr std::array<std::uint32_t, 6> billboard_triangles{0, 1, 2, 0, 2, 3};

}  // namespace

std::pair<vector, vector> billboard_axes(const billboard_style& style, const vector& right, const vector& up) {
  if (!style.upright) return {right, up};
  const vector across = cross(*style.upright, cross(right, up));
  return {(across == vector{} ? right : normalized(across) * length(right)), normalized(*style.upright) * length(up)};
}

void face_billboards(std::span<const billboard> boards, const billboard_style& style, const vector& viewers_right,
                     const vector& viewers_up, mesh_data& result) {
  result.positions.resize(4 * boards.size());
  result.texture_coordinates.resize(4 * boards.size());
  result.colors.resize(4 * boards.size());
  result.indices.resize(6 * boards.size());
  const auto [right, up] = billboard_axes(style, viewers_right, viewers_up);
  const std::uint32_t columns = std::max<std::uint32_t>(style.columns, 1),
                      rows = std::max<std::uint32_t>(style.rows, 1);
  const vector_2d cell_size{1.0 / columns, 1.0 / rows};

  parallel_for_each(boards.size(), billboards_per_task, [&](std::size_t i) {
    const billboard& board = boards[i];
    const double column = board.cell % columns, row = rows - 1 - board.cell / columns % rows;
    // [corners]
    const double c = cos(board.turn), s = sin(board.turn);
    const vector across = (right * c + up * s) * board.size.x, upward = (up * c - right * s) * board.size.y;
    for (std::size_t k = 0; k < 4; ++k) {
      const auto [x, y] = billboard_corners[k];
      result.positions[4 * i + k] = board.position + across * (x - style.anchor.x) + upward * (y - style.anchor.y);
      result.texture_coordinates[4 * i + k] = {(column + x) * cell_size.x, (row + y) * cell_size.y};
      result.colors[4 * i + k] = board.tint;
    }
    // [/corners]
    for (std::size_t k = 0; k < 6; ++k) result.indices[6 * i + k] = 4 * i + billboard_triangles[k];
  });
}

box billboard_bounds(std::span<const billboard> boards, const billboard_style& style) {
  const vector_2d farthest{std::max(style.anchor.x, 1 - style.anchor.x), std::max(style.anchor.y, 1 - style.anchor.y)};
  box all;
  std::mutex adding;
  const auto include_some = [&](std::size_t begin, std::size_t end) {
    box some;
    for (const billboard& board : boards.subspan(begin, end - begin)) {
      const double radius = length(vector_2d{board.size.x * farthest.x, board.size.y * farthest.y});
      const vector reach{radius, radius, radius};
      if (is_finite(board.position + reach)) some.include(box{board.position - reach, board.position + reach});
    }
    const std::scoped_lock lock{adding};
    all.include(some);
  };
  parallel_for_ranges(boards.size(), billboards_per_task, std::cref(include_some));
  return all;
}

}  // namespace l3d
