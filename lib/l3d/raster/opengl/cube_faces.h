#pragma once

#include <l3d/raster/draw_list.h>

#include <optional>

namespace l3d::opengl {

inline constexpr int faces_of_cube = 6;

/// If the map is one face of a cube about its light, along the axes of the world: which of +x, −x, +y, −y, +z and −z.
/// A pixel can then go straight to its map, and need not try them all.
std::optional<int> cube_face_of(const shadow_map& map, const view_state& view);

}  // namespace l3d::opengl
