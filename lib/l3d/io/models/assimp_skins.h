#pragma once

struct aiScene;

namespace l3d::io {

/// Moves the vertices of skinned meshes to where their joints hold them when no animation plays.
void pose_skins(aiScene& scene);

}  // namespace l3d::io
