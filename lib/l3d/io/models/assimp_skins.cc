#include <assimp/scene.h>
#include <l3d/io/models/assimp_skins.h>

#include <algorithm>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace l3d::io {
namespace {

/// The transforms to the scene's space. Of several instances, the first counts.
struct placements {
  std::map<std::string, aiMatrix4x4> of_nodes;
  std::map<unsigned, aiMatrix4x4> of_meshes;

  void add(const aiNode& source, const aiMatrix4x4& parent) {
    const aiMatrix4x4 own = parent * source.mTransformation;
    of_nodes.emplace(source.mName.C_Str(), own);
    for (const unsigned number : std::span{source.mMeshes, source.mNumMeshes}) of_meshes.emplace(number, own);
    for (const aiNode* child : std::span{source.mChildren, source.mNumChildren}) add(*child, own);
  }
};

/// Joints alone place a skin, so `to_mesh` undoes the transform of the node that holds it.
void pose_skin(aiMesh& skin, const aiMatrix4x4& to_mesh, const std::map<std::string, aiMatrix4x4>& joints) {
  std::vector<aiMatrix4x4> sums(skin.mNumVertices, aiMatrix4x4{} * 0.0F);
  for (const aiBone* bone : std::span{skin.mBones, skin.mNumBones}) {
    const auto joint = joints.find(bone->mName.C_Str());
    if (joint == joints.end()) return;  // Posing only a part would tear it.
    const aiMatrix4x4 move = to_mesh * joint->second * bone->mOffsetMatrix;
    for (const auto& [vertex, weight] : std::span{bone->mWeights, bone->mNumWeights})
      sums.at(vertex) = sums.at(vertex) + move * weight;
  }
  for (std::size_t i = 0; i < sums.size(); ++i) {
    const float total_weight = sums[i].d4;
    if (!(total_weight > 0)) continue;
    skin.mVertices[i] = sums[i] * skin.mVertices[i] / total_weight;
    if (skin.HasNormals()) skin.mNormals[i] *= aiMatrix3x3{sums[i]}.Inverse().Transpose();
  }
}

}  // namespace

void pose_skins(aiScene& scene) {
  const std::span meshes{scene.mMeshes, scene.mNumMeshes};
  if (scene.mRootNode == nullptr || std::ranges::none_of(meshes, &aiMesh::HasBones)) return;
  placements placed;
  placed.add(*scene.mRootNode, {});
  for (auto& [number, placement] : placed.of_meshes) {
    if (meshes[number]->HasBones()) pose_skin(*meshes[number], placement.Inverse(), placed.of_nodes);
  }
}

}  // namespace l3d::io
