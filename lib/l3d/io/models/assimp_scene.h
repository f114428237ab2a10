#pragma once

#include <l3d/io/models/assimp_import.h>

namespace l3d::io {

/// Turns what assimp read into nodes. It may release the scene's meshes as it goes.
void add_assimp_scene(import_job& job, aiScene& scene, assimp_format format, const assimp_extras& extras);

}  // namespace l3d::io
