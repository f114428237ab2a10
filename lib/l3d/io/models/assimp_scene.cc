#include <assimp/scene.h>
#include <l3d/error.h>
#include <l3d/io/import/surfaces.h>
#include <l3d/io/import/text.h>
#include <l3d/io/models/assimp_scene.h>

#include <algorithm>
#include <cmath>

namespace l3d::io {
namespace {

vector to_vector(const aiVector3D& v) { return {v.x, v.y, v.z}; }

matrix to_matrix(const aiMatrix4x4& m) {
  return {m.a1, m.a2, m.a3, m.a4, m.b1, m.b2, m.b3, m.b4, m.c1, m.c2, m.c3, m.c4, 0, 0, 0, 1};
}

template <class Value>
Value property(const aiMaterial& source, const char* key, unsigned type, unsigned index, Value fallback) {
  source.Get(key, type, index, fallback);
  return fallback;
}

rgb color_property(const aiMaterial& source, const char* key, unsigned type, unsigned index, const rgb& fallback) {
  const aiColor3D value = property(source, key, type, index, aiColor3D{fallback.r, fallback.g, fallback.b});
  return {value.r, value.g, value.b};
}

texture_wrap to_wrap(int mode) {
  if (mode == aiTextureMapMode_Mirror) return texture_wrap::mirror;
  return mode == aiTextureMapMode_Wrap ? texture_wrap::repeat : texture_wrap::clamp;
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

class assimp_converter {
 public:
  assimp_converter(import_job& job, aiScene& scene, assimp_format format, const assimp_extras& extras)
      : job_{job}, scene_{scene}, format_{format}, extras_{extras} {}

  void convert() {
    for (aiMesh*& source : std::span{scene_.mMeshes, scene_.mNumMeshes}) {
      objects_.push_back(convert_mesh(std::unique_ptr<aiMesh>{std::exchange(source, nullptr)}));
    }
    for (const aiCamera* source : std::span{scene_.mCameras, scene_.mNumCameras})
      cameras_[source->mName.C_Str()] = source;
    if (scene_.mRootNode != nullptr) add_node(*scene_.mRootNode, *job_.result().root);
    job_.result().up = format_ == assimp_format::three_mf ? vector{0, 0, 1} : up_axis_of(scene_);
  }

 private:
  using object_list = std::vector<std::shared_ptr<object_node>>;

  texture texture_of(const aiMaterial& source, aiTextureType type) {
    aiString path;
    if (source.GetTexture(type, 0, &path) != aiReturn_SUCCESS || path.length == 0) return {};
    const aiTexture* inside = scene_.GetEmbeddedTexture(path.C_Str());
    if (inside == nullptr || inside->mHeight != 0 || inside->mWidth == 0) {
      return job_.external_texture(job_.folder(), path.C_Str());
    }
    return job_.embedded_texture(path.C_Str(), {reinterpret_cast<const char*>(inside->pcData), inside->mWidth});
  }

  mapped_material convert_material(const aiMaterial& source) {
    const aiTextureType type =
        source.GetTextureCount(aiTextureType_DIFFUSE) > 0 ? aiTextureType_DIFFUSE : aiTextureType_BASE_COLOR;
    material look{.diffuse = color_property(source, AI_MATKEY_COLOR_DIFFUSE, plain_material().diffuse),
                  .specular = color_property(source, AI_MATKEY_COLOR_SPECULAR, black),
                  .shininess = property(source, AI_MATKEY_SHININESS, 0.0F),
                  .emission = color_property(source, AI_MATKEY_COLOR_EMISSIVE, black),
                  .texture = texture_of(source, type),
                  .sampler = {.wrap_u = to_wrap(property(source, AI_MATKEY_MAPPINGMODE_U(type, 0), 0)),
                              .wrap_v = to_wrap(property(source, AI_MATKEY_MAPPINGMODE_V(type, 0), 0))},
                  .opacity = property(source, AI_MATKEY_OPACITY, 1.0F)};
    if (look.texture) look.diffuse = white;  // In these formats a texture takes the place of the colour.
    const bool is_lambert = property(source, AI_MATKEY_SHADING_MODEL, 0) == aiShadingMode_Gouraud;
    if (source.GetTextureCount(aiTextureType_EMISSIVE) + source.GetTextureCount(aiTextureType_EMISSION_COLOR) > 0)
      look.emission = black;
    if (is_lambert) look.specular = black;
    settle_classic_material(job_, look, texture_of(source, aiTextureType_OPACITY));

    const aiUVTransform map = property(source, AI_MATKEY_UVTRANSFORM(type, 0), aiUVTransform{});
    return {look, {map.mScaling.x, 0, map.mTranslation.x, 0, map.mScaling.y, map.mTranslation.y, 0, 0, 1}};
  }

  const mapped_material& material_of(const aiMesh& source) {
    const auto [entry, is_new] = materials_.try_emplace(source.mMaterialIndex, mapped_material{plain_material()});
    if (!is_new) return entry->second;

    const bool has_none =
        format_ == assimp_format::stl || format_ == assimp_format::ply || format_ == assimp_format::three_mf;
    if (extras_.paint) entry->second.look = {.texture = extras_.paint, .cull = culling::none};
    if (has_none || source.mMaterialIndex >= scene_.mNumMaterials) return entry->second;
    const aiMaterial& own = *scene_.mMaterials[source.mMaterialIndex];
    if (own.GetName() != aiString{AI_DEFAULT_MATERIAL_NAME}) entry->second = convert_material(own);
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

  void add_node(const aiNode& source, group_node& parent) {
    const nesting_level level{depth_};
    transform_node& made = parent.add_transform(to_matrix(source.mTransformation));
    if (source.mName.C_Str()[0] != '<') made.set_name(source.mName.C_Str());  // Such names are assimp's own.
    for (const unsigned number : std::span{source.mMeshes, source.mNumMeshes}) {
      if (number >= objects_.size()) throw error{index_out_of_range(number, objects_.size(), "meshes")};
      for (const auto& object : objects_[number]) made.add(object);
    }
    if (const auto found = cameras_.find(source.mName.C_Str()); found != cameras_.end())
      add_camera(*found->second, made);
    for (const aiNode* child : std::span{source.mChildren, source.mNumChildren}) add_node(*child, made);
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
