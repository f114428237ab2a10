#include <l3d/io/models/gltf/parts.h>

namespace l3d::io {
namespace {

sampler gltf_sampler(gltf_value source) {
  constexpr std::size_t nearest = 9728, linear = 9729, clamp_to_edge = 33071, mirrored_repeat = 33648;
  const auto wrap = [](std::size_t mode) {
    return mode == clamp_to_edge     ? texture_wrap::clamp
           : mode == mirrored_repeat ? texture_wrap::mirror
                                     : texture_wrap::repeat;
  };
  sampler made{.wrap_u = wrap(source["wrapS"].whole()), .wrap_v = wrap(source["wrapT"].whole())};
  const std::size_t reduced = source["minFilter"].whole();
  if (reduced == nearest || reduced == linear)
    made.filter = reduced == nearest ? texture_filter::nearest : texture_filter::bilinear;
  const bool is_blocky = source["magFilter"].whole() == nearest;
  if (is_blocky != (reduced == nearest)) made.enlarged = is_blocky ? texture_filter::nearest : texture_filter::bilinear;
  return made;
}

/// KHR_texture_transform, between two flips, as glTF's v runs down the picture.
matrix_2d gltf_layout(gltf_value change) {
  const std::vector<double> offset = change["offset"].numbers({0, 0}), scale = change["scale"].numbers({1, 1});
  const angle turn = radians(change["rotation"].number(0));
  constexpr matrix_2d upward{1, 0, 0, 0, -1, 1, 0, 0, 1};
  const matrix_2d turned_and_moved{cos(turn), sin(turn), offset[0], -sin(turn), cos(turn), offset[1], 0, 0, 1};
  return upward * turned_and_moved * matrix_2d{scale[0], 0, 0, 0, scale[1], 0, 0, 0, 1} * upward;
}

rgb rgb_in(gltf_value factor, const rgb& fallback) {
  const std::vector<double> v = factor.numbers();
  return v.size() >= 3 ? rgb{v[0], v[1], v[2]} : fallback;
}

struct gltf_material_reader {
  import_job& job;
  gltf_document& document;

  map_entry map_of(gltf_value use) const {
    if (!use.is_text() && !use["index"]) return {};
    const gltf_value source = document.follow("textures", use.is_text() ? use : use["index"]);
    const gltf_value picture = source.extension("EXT_texture_webp")["source"].or_else(source["source"]);
    const gltf_value change = use.extension("KHR_texture_transform");
    return {picture ? document.image(picture) : job.missing_image("a texture that is only in KTX2 or AVIF is left out"),
            gltf_sampler(source["sampler"] ? document.follow("samplers", source["sampler"]) : gltf_value{}),
            gltf_layout(change), static_cast<index>(change["texCoord"].or_else(use["texCoord"]).whole())};
  }

  material_input number_of(gltf_value factor, double usual, gltf_value use) const {
    material_input made{.map = map_of(use)};
    made.set(factor.number(usual));
    return made;
  }

  material_input color_of(gltf_value factor, const rgb& usual, gltf_value use) const {
    return {rgb_in(factor, usual), map_of(use)};
  }

  layers_entry layers_of(gltf_value source) const {
    const auto extension = [&](const char* name) { return source.extension(std::string{"KHR_materials_"} + name); };
    const auto number = [](gltf_value value, double usual) { return static_cast<float>(value.number(usual)); };
    const gltf_value coat = extension("clearcoat"), cloth = extension("sheen"), volume = extension("volume");
    const gltf_value film = extension("iridescence"), grooves = extension("anisotropy");
    return {.ior = number(extension("ior")["ior"], 1.5),
            .clearcoat = number_of(coat["clearcoatFactor"], 0, coat["clearcoatTexture"]),
            .clearcoat_roughness = number_of(coat["clearcoatRoughnessFactor"], 0, coat["clearcoatRoughnessTexture"]),
            .clearcoat_normal = number_of(coat["clearcoatNormalTexture"]["scale"], 1, coat["clearcoatNormalTexture"]),
            .sheen = color_of(cloth["sheenColorFactor"], black, cloth["sheenColorTexture"]),
            .sheen_roughness = number_of(cloth["sheenRoughnessFactor"], 0, cloth["sheenRoughnessTexture"]),
            .thickness = number_of(volume["thicknessFactor"], 0, volume["thicknessTexture"]),
            .attenuation_color = rgb_in(volume["attenuationColor"], white),
            .attenuation_distance = number(volume["attenuationDistance"], box::infinity),
            .iridescence = number_of(film["iridescenceFactor"], 0, film["iridescenceTexture"]),
            .film_ior = number(film["iridescenceIor"], 1.3),
            .thinnest_film = number(film["iridescenceThicknessMinimum"], 100),
            .thickest_film = number_of(film["iridescenceThicknessMaximum"], 400, film["iridescenceThicknessTexture"]),
            .anisotropy = number_of(grooves["anisotropyStrength"], 0, grooves["anisotropyTexture"]),
            .anisotropy_radians = number(grooves["anisotropyRotation"], 0)};
  }

  material_entry physical(gltf_value source) const {
    material_entry made{.is_physical = true,
                        .is_unlit = static_cast<bool>(source.extension("KHR_materials_unlit")),
                        .is_two_sided = source["doubleSided"].flag(false),
                        .alpha_cutoff = static_cast<float>(source["alphaCutoff"].number(0.5))};
    const std::string_view mode = source["alphaMode"].text();
    made.alpha = mode == "MASK" ? alpha_mode::test : mode == "BLEND" ? alpha_mode::blend : alpha_mode::opaque;

    const gltf_value surface = source["pbrMetallicRoughness"],
                     older = source.extension("KHR_materials_pbrSpecularGlossiness");
    const gltf_value paint = older ? older["diffuseFactor"] : surface["baseColorFactor"];
    made.color = color_of(paint, white, older ? older["diffuseTexture"] : surface["baseColorTexture"]);
    made.opacity.set(paint.numbers({1, 1, 1, 1}).back());
    if (made.is_unlit) return made;

    layers_entry layers = layers_of(source);
    if (older) {
      made.roughness.set(1 - older["glossinessFactor"].number(1));
      made.specular = color_of(older["specularFactor"], white, older["specularGlossinessTexture"]);
      layers.glossiness = made.specular.map;
      layers.ior = 0;  // It reflects all, so the specular colour is the reflectance itself.
    } else {
      const gltf_value shine = source.extension("KHR_materials_specular");
      made.roughness = number_of(surface["roughnessFactor"], 1, surface["metallicRoughnessTexture"]);
      made.metalness = number_of(surface["metallicFactor"], 1, surface["metallicRoughnessTexture"]);
      made.specular = color_of(shine["specularColorFactor"], white, shine["specularColorTexture"]);
      layers.specular_strength = number_of(shine["specularFactor"], 1, shine["specularTexture"]);
    }
    made.layers = append(job.layers, layers);
    const double glow = source.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(1);
    made.emission = {rgb_in(source["emissiveFactor"], black) * glow, map_of(source["emissiveTexture"])};
    made.normal = number_of(source["normalTexture"]["scale"], 1, source["normalTexture"]);
    made.occlusion = number_of(source["occlusionTexture"]["strength"], 1, source["occlusionTexture"]);
    const gltf_value glass = source.extension("KHR_materials_transmission");
    made.transmission = number_of(glass["transmissionFactor"], 0, glass["transmissionTexture"]);
    return made;
  }

  /// Version 1 has shaders, whose inputs mostly have the classic names. Each is a colour or the name of a texture.
  material_entry classic(gltf_value source) const {
    const gltf_value values = source.extension("KHR_materials_common")["values"].or_else(source["values"]);
    const auto input = [&](gltf_value value, const rgb& usual) {
      return value.is_text() ? material_input{usual, map_of(value)} : material_input{rgb_in(value, usual)};
    };
    material_entry made{.map_replaces_color = true,
                        .shininess = static_cast<float>(values["shininess"].numbers({0}).front()),
                        .color = input(values["diffuse"], unpainted),
                        .emission = input(values["emission"], black),
                        .specular = input(values["specular"], black)};
    made.opacity.set(values["transparency"].numbers({1}).front());
    made.settle();
    return made;
  }
};

}  // namespace

material_entry read_gltf_material(import_job& job, gltf_document& document, gltf_value source) {
  const gltf_material_reader reader{job, document};
  return document.is_version_1() ? reader.classic(source) : reader.physical(source);
}

}  // namespace l3d::io
