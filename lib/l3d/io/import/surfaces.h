#pragma once

#include <l3d/geometry/mesh.h>
#include <l3d/io/import/import_job.h>
#include <l3d/math/matrix.h>
#include <l3d/raster/material.h>

#include <cstdint>
#include <span>
#include <vector>

namespace l3d::io {

// What the readers of all model formats do to meshes, materials and cameras.

/// Appends, as `data.kind` says, points, a chain of lines, or the triangles of a face that may be concave.
/// Throws if a corner is out of range.
void add_primitives(mesh_data& data, std::span<const std::uint32_t> corners);

/// Checks the arrays, merges repeated vertices, and computes the normals that are missing or have no length.
mesh finished_mesh(import_job& job, mesh_data data);

/// What to measure positions from before they become floats, which would lose the detail of a model in a map's
/// coordinates. It is zero unless the bounds are far away for their size.
vector origin_for(const box& bounds);

/// Three or four channels for each vertex, all on a scale to 1 or all on a scale to 255.
std::vector<color> to_colors(std::span<const float> channels, std::size_t channels_per_vertex);

/// A material, and what it does to the texture coordinates of the meshes that have it.
struct mapped_material {
  material look{};
  matrix_2d texture_transform{};
};

void transform_texture_coordinates(mesh_data& data, const matrix_2d& change);

/// Then a material's glow shows more of it than its colour does.
bool is_nearly_black(const rgb& paint);

/// For geometry that comes with no material: light grey, and seen from both sides.
material plain_material();

/// `look`, changed to show the mesh's vertex colours if it is plain, with points large enough to see, and
/// with faces that lie back to back kept apart.
material fitted_to(const mesh& shape, material look);

/// Fills in a material of the formats before glTF, in which exporters write values that they do not mean.
/// `mask` holds the opacity, and may be the material's own texture.
void settle_classic_material(import_job& job, material& look, const texture& mask);

/// Adds a camera as `set_up` leaves it. A model is of use without its camera, so an error there is only a warning.
void add_file_camera(import_job& job, group_node& parent, const std::string& name,
                     const std::function<void(camera&)>& set_up);

}  // namespace l3d::io
