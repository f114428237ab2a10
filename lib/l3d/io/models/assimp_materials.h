#pragma once

#include <l3d/io/import/surfaces.h>

struct aiMaterial;
struct aiScene;

namespace l3d::io {

/// `scene` holds the embedded textures.
mapped_material convert_assimp_material(import_job& job, const aiScene& scene, const aiMaterial& source);

}  // namespace l3d::io
