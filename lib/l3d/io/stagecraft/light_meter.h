#pragma once

#include <l3d/scene/node.h>

namespace l3d::io {

/// How much light a model's own lamps throw on its better lit parts, where 1 shows a matte surface in its own colour.
/// It goes by a sample of the triangles, weighted by area, and knows nothing of shadows.
double metered_light(const node& root);

}  // namespace l3d::io
