#include <assimp/scene.h>
#include <l3d/io/import/text.h>
#include <l3d/io/models/assimp_materials.h>

#include <span>

namespace l3d::io {
namespace {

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

texture texture_of(import_job& job, const aiScene& scene, const aiMaterial& source, aiTextureType type) {
  aiString path;
  if (source.GetTexture(type, 0, &path) != aiReturn_SUCCESS) return {};
  if (path.length == 0) {  // Of the two paths in FBX, assimp passes on only the relative one.
    job.warn("a texture of the material " + in_quotes(source.GetName().C_Str()) +
             " is left out: it has no relative path");
    return {};
  }
  const aiTexture* inside = scene.GetEmbeddedTexture(path.C_Str());
  if (inside == nullptr || inside->mHeight != 0 || inside->mWidth == 0) {
    return job.external_texture(job.folder(), path.C_Str());
  }
  return job.embedded_texture(path.C_Str(), {reinterpret_cast<const char*>(inside->pcData), inside->mWidth});
}

}  // namespace

void mention_textures(import_job& job, const aiScene& scene) {
  for (const aiMaterial* source : std::span{scene.mMaterials, scene.mNumMaterials}) {
    for (const aiMaterialProperty* each : std::span{source->mProperties, source->mNumProperties}) {
      aiString path;
      if (each->mType == aiPTI_String && std::string_view{each->mKey.C_Str()}.ends_with("file") &&
          source->Get(each->mKey.C_Str(), each->mSemantic, each->mIndex, path) == aiReturn_SUCCESS) {
        job.mention(job.folder(), path.C_Str());
      }
    }
  }
}

mapped_material convert_assimp_material(import_job& job, const aiScene& scene, const aiMaterial& source) {
  const auto has_texture = [&](aiTextureType type) { return source.GetTextureCount(type) > 0; };
  const int model = property(source, AI_MATKEY_SHADING_MODEL, 0);
  const bool is_unlit = model == aiShadingMode_NoShading;  // Collada's <constant>, whose colour is its emission.
  const aiTextureType type = is_unlit && has_texture(aiTextureType_EMISSIVE) ? aiTextureType_EMISSIVE
                             : has_texture(aiTextureType_DIFFUSE)            ? aiTextureType_DIFFUSE
                                                                             : aiTextureType_BASE_COLOR;
  material look{.diffuse = color_property(source, AI_MATKEY_COLOR_DIFFUSE, plain_material().diffuse),
                .specular = color_property(source, AI_MATKEY_COLOR_SPECULAR, black),
                .shininess = property(source, AI_MATKEY_SHININESS, 0.0F),
                .emission = color_property(source, AI_MATKEY_COLOR_EMISSIVE, black),
                .texture = texture_of(job, scene, source, type),
                .sampler = {.wrap_u = to_wrap(property(source, AI_MATKEY_MAPPINGMODE_U(type, 0), 0)),
                            .wrap_v = to_wrap(property(source, AI_MATKEY_MAPPINGMODE_V(type, 0), 0))},
                .opacity = property(source, AI_MATKEY_OPACITY, 1.0F),
                .shading = is_unlit ? shading::unlit : shading::phong};
  if (is_unlit && look.emission != black) look.diffuse = std::exchange(look.emission, black);
  if (look.texture) look.diffuse = white;  // In these formats a texture takes the place of the colour.
  if (has_texture(aiTextureType_EMISSIVE) || has_texture(aiTextureType_EMISSION_COLOR)) look.emission = black;
  if (model == aiShadingMode_Gouraud) look.specular = black;  // assimp's name for Lambert.
  settle_classic_material(job, look, texture_of(job, scene, source, aiTextureType_OPACITY));

  const aiUVTransform map = property(source, AI_MATKEY_UVTRANSFORM(type, 0), aiUVTransform{});
  return {look, {map.mScaling.x, 0, map.mTranslation.x, 0, map.mScaling.y, map.mTranslation.y, 0, 0, 1}};
}

}  // namespace l3d::io
