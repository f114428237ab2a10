#pragma once

#include <l3d/scene/node.h>

namespace l3d::io {

/// Some exporters write every face twice, once for each side, with a material for each. Drawn from both sides, the two
/// would fight. This makes one-sided the objects whose faces have such twins in other objects of their group.
void cull_twinned_faces(node& root);

}  // namespace l3d::io
