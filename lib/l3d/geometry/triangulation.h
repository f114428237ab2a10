#pragma once

#include <l3d/math/point.h>

#include <cstdint>
#include <span>
#include <vector>

namespace l3d {

/// Cuts a simple polygon of n corners into n − 2 triangles that wind as it does, and returns three indices of corners
/// for each. It may be concave, repeat corners, and reach a hole by a slit. Fewer than three corners give nothing.
/// A polygon that crosses itself or is not finite gives n − 2 triangles too, but they may overlap.
/// Unless edges touch or cross, it takes n log n steps.
std::vector<std::uint32_t> triangulate(std::span<const point_2d> corners);

/// The same for a simple polygon with simple holes, which lie apart inside it and may run either way round. Indices
/// count through the corners and then through each hole in turn.
std::vector<std::uint32_t> triangulate(std::span<const point_2d> corners, std::span<const std::vector<point_2d>> holes);

/// The same for a face in space, which should be roughly planar.
std::vector<std::uint32_t> triangulate(std::span<const point> corners);

}  // namespace l3d
