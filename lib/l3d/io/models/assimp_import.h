#pragma once

#include <l3d/io/import/import_job.h>

#include <string_view>

namespace l3d::io {

/// The only importers of assimp's that ever run.
enum class assimp_format { stl, ply, three_mf, collada, fbx, gltf_1 };

/// Adds the model in `bytes`, which stand for the job's file. `paint` is a texture for a format that has no materials.
void import_with_assimp(import_job& job, assimp_format format, std::string bytes, const texture& paint = {});

}  // namespace l3d::io
