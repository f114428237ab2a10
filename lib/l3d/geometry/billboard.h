#pragma once

#include <l3d/geometry/mesh.h>
#include <l3d/math/angle.h>

#include <cstdint>
#include <optional>
#include <span>
#include <utility>

namespace l3d {

/// A rectangle that turns to face whoever looks at it.
struct billboard {
  point position{};
  vector_2d size{1, 1};
  angle turn{};  ///< Counter-clockwise about its position, as it is seen.
  color tint = white;
  std::uint32_t cell = 0;  ///< Which picture of a sheet it shows: row by row from the top left, and round again.
};

struct billboard_style {
  /// The point of each that lies at its position: (0, 0) is its bottom left corner and (1, 1) its top right.
  point_2d anchor{0.5, 0.5};

  /// If set, they stand along this and turn only about it, as trees and people do.
  std::optional<vector> upright{};

  /// The texture is a sheet of this many pictures.
  std::uint16_t columns = 1, rows = 1;
};

/// The viewer's `right` and `up`, or as near to them as standing upright allows.
std::pair<vector, vector> billboard_axes(const billboard_style& style, const vector& right, const vector& up);

/// Makes `result` two triangles for each, as a viewer needs them whose picture runs along `right` and `up`. A size is
/// measured in the lengths of those. Memory that `result` has is used again.
void face_billboards(std::span<const billboard> boards, const billboard_style& style, const vector& right,
                     const vector& up, mesh_data& result);

/// Holds them however they turn. Those that are not finite are left out.
box billboard_bounds(std::span<const billboard> boards, const billboard_style& style);

}  // namespace l3d
