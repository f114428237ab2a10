#pragma once

#include <l3d/geometry/mesh.h>
#include <l3d/io/import/import_job.h>

#include <map>
#include <memory>
#include <string>
#include <vector>

struct aiScene;

namespace l3d::io {

/// The only importers of assimp's that ever run.
enum class assimp_format { stl, ply, three_mf, collada, fbx, gltf_1 };

/// What a format gives the corners of faces, and assimp drops. Each is empty or has an entry for each corner, in order.
struct corner_values {
  std::vector<color> colors{};
  std::vector<texture_coordinate> places{};
};

/// What a cleaning step found that assimp will not.
struct assimp_extras {
  vector origin{};                              ///< What the positions are measured from.
  texture paint{};                              ///< For a format that has no materials.
  std::map<unsigned, corner_values> corners{};  ///< By the number of the mesh.
};

/// `bytes` stand for the job's file.
std::unique_ptr<aiScene> read_assimp_scene(import_job& job, assimp_format format, std::string bytes);

/// Adds the model in `bytes` as one more child of the root.
void import_with_assimp(import_job& job, assimp_format format, std::string bytes, const assimp_extras& extras = {});

}  // namespace l3d::io
