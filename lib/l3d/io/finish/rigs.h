#pragma once

#include <l3d/geometry/rig.h>
#include <l3d/io/import/model_data.h>

namespace l3d::io {

/// The rig of an entry with joints or morph targets. `finished` is its mesh, with the same primitives in the same
/// order, but whose vertices may have been merged and split.
rig finish_rig(const mesh_entry& source, const mesh& finished);

}  // namespace l3d::io
