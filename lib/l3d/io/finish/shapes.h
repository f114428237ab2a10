#pragma once

#include <l3d/geometry/shape.h>
#include <l3d/io/finish/looks.h>

namespace l3d::io {

/// The mesh at rest, with repeated vertices merged, and the normals computed that are missing or have no length.
shape finish_shape(const mesh_entry& source, const mesh_layout& layout);

}  // namespace l3d::io
