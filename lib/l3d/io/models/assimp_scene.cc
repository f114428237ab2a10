#include <assimp/scene.h>
#include <l3d/error.h>
#include <l3d/io/import/surfaces.h>
#include <l3d/io/import/text.h>
#include <l3d/io/models/assimp_materials.h>
#include <l3d/io/models/assimp_scene.h>
#include <l3d/math/transforms.h>

#include <algorithm>
#include <cmath>

namespace l3d::io {
namespace {

vector to_vector(const aiVector3D& v) { return {v.x, v.y, v.z}; }

matrix to_matrix(const aiMatrix4x4& m) {
  return {m.a1, m.a2, m.a3, m.a4, m.b1, m.b2, m.b3, m.b4, m.c1, m.c2, m.c3, m.c4, 0, 0, 0, 1};
}

primitive kind_of(const aiFace& face) { return static_cast<primitive>(std::min(face.mNumIndices, 3U)); }

/// Points the faces at the new vertices.
mesh_data one_vertex_per_corner(const mesh_data& shared, std::span<aiFace> faces, const corner_values& own) {
  mesh_data apart{.texture_coordinates = own.places, .colors = own.colors};
  for (const aiFace& face : faces) {
    for (unsigned& index : std::span{face.mIndices, face.mNumIndices}) {
      if (index >= shared.positions.size()) throw error{index_out_of_range(index, shared.positions.size())};
      const auto copy = [index](const auto& from, auto& to) {
        if (!from.empty()) to.push_back(from[index]);
      };
      copy(shared.positions, apart.positions);
      copy(shared.normals, apart.normals);
      if (own.places.empty()) copy(shared.texture_coordinates, apart.texture_coordinates);
      if (own.colors.empty()) copy(shared.colors, apart.colors);
      index = apart.positions.size() - 1;
    }
  }
  return apart;
}

/// Vertices with no faces are a point cloud.
std::vector<mesh_data> split_by_kind(const mesh_data& vertices, std::span<const aiFace> faces) {
  std::vector<mesh_data> parts;
  for (const primitive kind : {primitive::triangles, primitive::lines, primitive::points}) {
    const auto is_of_kind = [kind](const aiFace& face) { return kind_of(face) == kind; };
    const bool is_cloud = faces.empty() && kind == primitive::points && !vertices.positions.empty();
    if (!is_cloud && std::ranges::none_of(faces, is_of_kind)) continue;
    mesh_data& data = parts.emplace_back(vertices);
    data.kind = kind;
    for (const aiFace& face : faces) {
      if (is_of_kind(face)) add_primitives(data, {face.mIndices, face.mNumIndices});
    }
  }
  return parts;
}

/// FBX says which way is up, and assimp leaves that to us.
vector up_axis_of(const aiScene& scene) {
  int axis = 1, sign = 1;
  if (scene.mMetaData != nullptr && scene.mMetaData->Get("UpAxis", axis)) scene.mMetaData->Get("UpAxisSign", sign);
  return (axis == 0 ? vector{1, 0, 0} : axis == 2 ? vector{0, 0, 1} : vector{0, 1, 0}) * (sign < 0 ? -1 : 1);
}

/// assimp makes a node of each pivot, offset and rotation that goes into the transform of one FBX node.
bool is_pivot_step(const aiNode& source) {
  return source.mNumMeshes == 0 &&
         std::string_view{source.mName.C_Str()}.find("_$AssimpFbx$_") != std::string_view::npos;
}

bool is_hidden(const aiNode& source) {
  float visibility = 1;
  return source.mMetaData != nullptr && source.mMetaData->Get("Visibility", visibility) && visibility == 0;
}

class assimp_converter {
 public:
  assimp_converter(import_job& job, aiScene& scene, assimp_format format, const assimp_extras& extras)
      : job_{job}, scene_{scene}, format_{format}, extras_{extras} {}

  void convert() {
    mention_textures(job_, scene_);
    for (aiMesh*& source : std::span{scene_.mMeshes, scene_.mNumMeshes}) {
      objects_.push_back(convert_mesh(std::unique_ptr<aiMesh>{std::exchange(source, nullptr)}));
    }
    for (const aiCamera* source : std::span{scene_.mCameras, scene_.mNumCameras})
      cameras_[source->mName.C_Str()] = source;
    if (scene_.mRootNode != nullptr)
      add_node(*scene_.mRootNode, *job_.result().root, translation(extras_.origin), true);
    job_.result().up = format_ == assimp_format::three_mf ? vector{0, 0, 1} : up_axis_of(scene_);
  }

 private:
  using object_list = std::vector<std::shared_ptr<object_node>>;

  const mapped_material& material_of(const aiMesh& source) {
    const auto [entry, is_new] = materials_.try_emplace(source.mMaterialIndex, mapped_material{plain_material()});
    if (!is_new) return entry->second;

    const bool has_none =
        format_ == assimp_format::stl || format_ == assimp_format::ply || format_ == assimp_format::three_mf;
    if (extras_.paint) entry->second.look = {.texture = extras_.paint, .cull = culling::none};
    if (has_none || source.mMaterialIndex >= scene_.mNumMaterials) return entry->second;
    const aiMaterial& own = *scene_.mMaterials[source.mMaterialIndex];
    if (own.GetName() != aiString{AI_DEFAULT_MATERIAL_NAME}) entry->second = convert_assimp_material(job_, scene_, own);
    return entry->second;
  }

  mesh_data vertices_of(const aiMesh& source) const {
    const auto convert_all = [&]<class Value>(const aiVector3D* from, std::vector<Value>& to, auto convert) {
      if (from == nullptr) return;
      to.resize(source.mNumVertices);
      std::transform(from, from + to.size(), to.begin(), convert);
    };
    mesh_data data;
    convert_all(source.mVertices, data.positions, to_vector);
    // Those of an STL file belong to its facets, and are often zero or wrong.
    if (format_ != assimp_format::stl) convert_all(source.mNormals, data.normals, to_vector);
    convert_all(source.mTextureCoords[0], data.texture_coordinates,
                [](const aiVector3D& place) { return texture_coordinate{place.x, place.y}; });
    if (source.mColors[0] == nullptr || source.mNumVertices == 0) return data;

    // Exporters fill in black for a mesh that nobody painted.
    data.colors = to_colors({&source.mColors[0]->r, std::size_t{source.mNumVertices} * 4}, 4);
    if (std::ranges::all_of(data.colors, [](color c) { return c.with_alpha(255) == black; })) data.colors = {};
    return data;
  }

  /// One object for each kind of primitive that the mesh has.
  object_list convert_mesh(std::unique_ptr<aiMesh> source) {
    const std::span faces{source->mFaces, source->mFaces != nullptr ? source->mNumFaces : 0};
    mesh_data vertices = vertices_of(*source);
    const auto own = extras_.corners.find(objects_.size());
    if (own != extras_.corners.end()) vertices = one_vertex_per_corner(vertices, faces, own->second);
    std::vector<mesh_data> parts = split_by_kind(std::exchange(vertices, {}), faces);

    mapped_material found = material_of(*source);
    if (own != extras_.corners.end() && !own->second.colors.empty()) found.look.diffuse = white;
    const std::string name = source->mName.C_Str();
    source.reset();

    object_list objects;
    for (mesh_data& data : parts) {
      transform_texture_coordinates(data, found.texture_transform);
      const mesh shape = finished_mesh(job_, std::move(data));
      objects.push_back(std::make_shared<object_node>(shape, fitted_to(shape, found.look)));
      objects.back()->set_name(name);
    }
    return objects;
  }

  void add_camera(const aiCamera& source, group_node& parent) {
    add_file_camera(job_, parent, source.mName.C_Str(), [&](camera& viewer) {
      viewer.look_at({}, point{} + to_vector(source.mLookAt), to_vector(source.mUp));
      const double aspect = source.mAspect > 0 ? source.mAspect : 1;
      viewer.set_perspective(radians(2 * std::atan(std::tan(source.mHorizontalFOV / 2) / aspect)));
    });
  }

  /// `above` is the transform between `parent` and `source`. A hidden node hides all meshes below it, but no camera.
  void add_node(const aiNode& source, group_node& parent, const matrix& above, bool is_shown) {
    const matrix transform = above * to_matrix(source.mTransformation);
    const std::span children{source.mChildren, source.mNumChildren};
    if (is_pivot_step(source)) {
      for (const aiNode* child : children) add_node(*child, parent, transform, is_shown);
      return;
    }
    const nesting_level level{depth_};
    transform_node& made = parent.add_transform(transform);
    if (source.mName.C_Str()[0] != '<') made.set_name(source.mName.C_Str());  // Such names are assimp's own.
    is_shown = is_shown && !is_hidden(source);
    if (!is_shown && source.mNumMeshes > 0) job_.warn("its hidden meshes are left out");
    for (const unsigned number : std::span{source.mMeshes, is_shown ? source.mNumMeshes : 0}) {
      if (number >= objects_.size()) throw error{index_out_of_range(number, objects_.size(), "meshes")};
      for (const auto& object : objects_[number]) made.add(object);
    }
    if (const auto found = cameras_.find(source.mName.C_Str()); found != cameras_.end())
      add_camera(*found->second, made);
    for (const aiNode* child : children) add_node(*child, made, {}, is_shown);
  }

  import_job& job_;
  aiScene& scene_;
  assimp_format format_;
  const assimp_extras& extras_;
  std::map<unsigned, mapped_material> materials_;
  std::map<std::string, const aiCamera*> cameras_;
  std::vector<object_list> objects_;
  int depth_ = 0;
};

}  // namespace

void add_assimp_scene(import_job& job, aiScene& scene, assimp_format format, const assimp_extras& extras) {
  assimp_converter{job, scene, format, extras}.convert();
}

}  // namespace l3d::io
