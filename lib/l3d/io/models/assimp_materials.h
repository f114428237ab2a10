#pragma once

#include <l3d/io/import/surfaces.h>

struct aiMaterial;
struct aiScene;

namespace l3d::io {

/// `scene` holds the embedded textures.
mapped_material convert_assimp_material(import_job& job, const aiScene& scene, const aiMaterial& source);

/// Also those that are not drawn, such as bump maps.
void mention_textures(import_job& job, const aiScene& scene);

}  // namespace l3d::io
