#include <l3d/io/models/gltf/arrays.h>
#include <l3d/io/models/gltf/materials.h>

#include <algorithm>
#include <cmath>

namespace l3d::io {
namespace {

rgb linear_factor(const std::vector<double>& factor) {
  return factor.size() >= 3 ? from_linear(factor[0], factor[1], factor[2]) : rgb{};
}

texture_wrap gltf_wrap(int mode) {
  if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return texture_wrap::clamp;
  return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? texture_wrap::mirror : texture_wrap::repeat;
}

sampler gltf_sampler(const tinygltf::Sampler& source) {
  const bool is_blocky = source.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST;
  return {is_blocky ? texture_filter::nearest : texture_filter::trilinear, gltf_wrap(source.wrapS),
          gltf_wrap(source.wrapT)};
}

texture gltf_image(import_job& job, const tinygltf::Model& document, int number) {
  const tinygltf::Image& source = checked(document.images, number, "images");
  const std::string name = "image " + std::to_string(number);
  if (source.bufferView >= 0) return job.embedded_texture(name, view_bytes(document, source.bufferView));
  if (source.image.empty()) return job.external_texture(job.folder(), source.uri);
  return job.embedded_texture(name, {reinterpret_cast<const char*>(source.image.data()), source.image.size()});
}

void apply_texture(import_job& job, const tinygltf::Model& document, const tinygltf::TextureInfo& use,
                   gltf_material& to) {
  const tinygltf::Texture& source = checked(document.textures, use.index, "textures");
  if (source.source < 0) return job.warn("a texture that is only in WebP or KTX is left out");
  to.look.texture = gltf_image(job, document, source.source);
  if (source.sampler >= 0) to.look.sampler = gltf_sampler(checked(document.samplers, source.sampler, "samplers"));

  const tinygltf::Value& change = extension(use.extensions, "KHR_texture_transform");
  const std::vector<double> offset = numbers_or(member(change, "offset"), {0, 0});
  const std::vector<double> scale = numbers_or(member(change, "scale"), {1, 1});
  const angle turn = radians(number_or(member(change, "rotation"), 0));
  constexpr matrix_2d upward{1, 0, 0, 0, -1, 1, 0, 0, 1};  // glTF's v runs down the picture.
  to.texture_transform = upward * matrix_2d{cos(turn) * scale[0],
                                            sin(turn) * scale[1],
                                            offset[0],
                                            -sin(turn) * scale[0],
                                            cos(turn) * scale[1],
                                            offset[1],
                                            0,
                                            0,
                                            1};
  to.coordinate_set = member(change, "texCoord").IsInt() ? change.Get("texCoord").GetNumberAsInt() : use.texCoord;
}

/// The older way to describe a material, in the terms of the newer.
tinygltf::PbrMetallicRoughness from_specular_glossiness(const tinygltf::Value& source) {
  tinygltf::PbrMetallicRoughness converted;
  converted.baseColorFactor = numbers_or(member(source, "diffuseFactor"), {1, 1, 1, 1});
  converted.metallicFactor = 0;
  converted.roughnessFactor = 1 - number_or(member(source, "glossinessFactor"), 1);
  if (const tinygltf::Value& map = member(source, "diffuseTexture"); map.IsObject()) {
    converted.baseColorTexture.index = member(map, "index").GetNumberAsInt();
    converted.baseColorTexture.texCoord = member(map, "texCoord").GetNumberAsInt();
    if (member(map, "extensions").IsObject()) {
      converted.baseColorTexture.extensions = map.Get("extensions").Get<tinygltf::Value::Object>();
    }
  }
  return converted;
}

/// The highlight narrows as the surface gets smoother, takes the colour of a metal, and is gone at roughness 1.
void set_highlight(material& look, const tinygltf::PbrMetallicRoughness& source) {
  const double roughness = std::clamp(source.roughnessFactor, 0.0, 1.0);
  const double metal = std::clamp(source.metallicFactor, 0.0, 1.0);
  look.specular = lerp(rgb{0.4, 0.4, 0.4}, look.diffuse, metal) * (1 - roughness);
  look.shininess = static_cast<float>(std::clamp(0.5 / std::pow(std::max(roughness, 0.1), 4), 4.0, 256.0));
}

}  // namespace

rgb from_linear(double red, double green, double blue) {
  const auto encode = [](double value) {
    return value <= 0.0031308 ? 12.92 * std::max(value, 0.0) : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
  };
  return {encode(red), encode(green), encode(blue)};
}

gltf_material convert_gltf_material(import_job& job, const tinygltf::Model& document, int number) {
  gltf_material made;
  if (number < 0) return made;
  const tinygltf::Material& source = checked(document.materials, number, "materials");
  const tinygltf::Value& older = extension(source.extensions, "KHR_materials_pbrSpecularGlossiness");
  const auto surface = older.IsObject() ? from_specular_glossiness(older) : source.pbrMetallicRoughness;

  material& look = made.look;
  look.diffuse = linear_factor(surface.baseColorFactor);
  set_highlight(look, surface);
  if (surface.baseColorTexture.index >= 0) apply_texture(job, document, surface.baseColorTexture, made);

  // A material has one texture. A glow that is confined by another must not cover the whole surface.
  if (source.emissiveTexture.index < 0) {
    look.emission = linear_factor(source.emissiveFactor);
  } else if (is_nearly_black(look.diffuse)) {
    apply_texture(job, document, source.emissiveTexture, made);
    look.diffuse = linear_factor(source.emissiveFactor);
    look.shading = shading::unlit;
  }
  if (source.extensions.contains("KHR_materials_unlit")) look.shading = shading::unlit;
  if (source.doubleSided) look.cull = culling::none;
  if (source.alphaMode == "MASK" || source.alphaMode == "BLEND") {
    look.alpha = source.alphaMode == "MASK" ? alpha_mode::test : alpha_mode::blend;
    look.alpha_cutoff = static_cast<float>(source.alphaCutoff);
    look.opacity = static_cast<float>(surface.baseColorFactor.at(3));
  }

  // Glass lets light through without being marked as blending.
  const double clearness =
      number_or(member(extension(source.extensions, "KHR_materials_transmission"), "transmissionFactor"), 0);
  look.opacity *= static_cast<float>(1 - 0.7 * std::clamp(clearness, 0.0, 1.0));
  return made;
}

}  // namespace l3d::io
