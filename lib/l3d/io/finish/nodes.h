#pragma once

#include <l3d/io/import/model_data.h>
#include <l3d/io/load.h>

namespace l3d::io {

/// Makes a scene graph of the data, in its rest pose, on several threads. It adds to `data.warnings` and changes
/// nothing else there. Throws for a cycle, or beyond `load_limits`.
model finish_model(model_data& data);

}  // namespace l3d::io
