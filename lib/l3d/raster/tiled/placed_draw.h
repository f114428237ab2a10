#pragma once

#include <l3d/raster/common/window_polygon.h>
#include <l3d/raster/tiled/plan.h>

#include <array>
#include <cstdint>
#include <optional>

namespace l3d::tiled {

/// One draw call with its matrices composed.
struct placed_draw {
  const prepared_mesh* mesh;
  const surface_plan* surface;
  window_transform to_window;
  std::array<matrix_row, 3> to_view, normal_to_view;
  const draw_call* call;
  std::uint32_t id;
  unsigned cut_by;  ///< One bit for each clip plane that passes through the mesh's bounds.
  int half_thickness;

  /// A triangle's area on the screen, positive if it runs clockwise, times `front_sign` is positive for a front.
  float front_sign;
  culling cull;

  /// The slow way to the screen, for a triangle that the kernels find to need clipping.
  window_polygon clipped(std::uint32_t triangle) const;

  /// One row for each plane in `cut_by`, which gives a position's height above it. Returns those that it has filled.
  std::span<const matrix_row> cutting_planes(std::array<matrix_row, most_clip_planes>& rows) const;

  /// The texture coordinates of a clipped triangle's corners, times the sampler's repeats, and less whole repeats.
  std::array<texture_coordinate, window_polygon::capacity> coordinates_of(std::uint32_t triangle,
                                                                          const window_polygon& polygon) const;
};

/// Nothing if the mesh's bounds are out of sight.
std::optional<placed_draw> place(const draw_call& call, const frame_plan& plan);

}  // namespace l3d::tiled
