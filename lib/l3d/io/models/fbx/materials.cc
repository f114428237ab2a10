#include <l3d/io/models/fbx/objects.h>

#include <ranges>

namespace l3d::io {
namespace {

std::array<std::string_view, 3> paths_in(const fbx_record& source) {
  return {source["RelativeFilename"].text(), source["FileName"].text(), source["Filename"].text()};
}

/// Maya and 3ds Max keep their physical materials in properties such as "Maya|baseColor" and
/// "3dsMax|Parameters|base_color". This gives "basecolor" for both, and nothing for a property of FBX's own.
std::string vendors_name(std::string_view property) {
  std::string name = property.contains('|') ? lower_case(property.substr(property.rfind('|') + 1)) : "";
  std::erase(name, '_');
  return name;
}

/// A material's numbers and textures, by the names of its properties.
class fbx_properties {
 public:
  using names = std::initializer_list<std::string_view>;

  fbx_properties(const fbx_object& source, std::function<map_entry(const fbx_object&)> map_of)
      : source_{source}, map_of_{std::move(map_of)} {
    for (const fbx_record& each : (*source.record)["Properties70"].children)
      vendors_[vendors_name(each.text())] = &each;
  }

  bool has(const std::string& name) const { return vendors_.contains(name); }

  /// The first of those properties that has a value, and the first texture on any of them.
  material_input input(names choices, const rgb& usual) const {
    material_input made{usual};
    for (const std::string_view name : choices | std::views::reverse) {
      const auto found = vendors_.find(std::string{name});
      const std::vector<double>& v = (found != vendors_.end() ? *found->second : source_[name]).numbers;
      if (!v.empty()) made.factor = v.size() >= 3 ? rgb{v[0], v[1], v[2]} : rgb{v[0], v[0], v[0]};
    }
    const auto link = std::ranges::find_if(source_.links, [&](const fbx_object::link& each) {
      const bool is_wanted =
          std::ranges::contains(choices, each.property) || std::ranges::contains(choices, vendors_name(each.property));
      return is_wanted && each.object->type().ends_with("Texture");
    });
    if (link == source_.links.end()) return made;
    made.map = map_of_(*link->object);
    shown_.insert(link->object);
    return made;
  }

  /// The properties with a texture that no `input` has taken.
  std::vector<std::string_view> maps_left() const {
    std::vector<std::string_view> left;
    for (const fbx_object::link& each : source_.links) {
      if (each.object->type().ends_with("Texture") && !shown_.contains(each.object)) left.push_back(each.property);
    }
    return left;
  }

  /// The same, times the first of `weights`.
  material_input weighted(names choices, const rgb& usual, names weights) const {
    material_input made = input(choices, usual);
    made.factor = made.factor * input(weights, white).number();
    return made;
  }

 private:
  const fbx_object& source_;
  std::function<map_entry(const fbx_object&)> map_of_;
  std::map<std::string, const fbx_record*> vendors_;
  mutable std::set<const fbx_object*> shown_;
};

layers_entry fbx_layers(const fbx_properties& from) {
  const auto number = [&](fbx_properties::names choices, double usual) {
    return material_input{from.input(choices, rgb{white} * usual).factor};
  };
  return {.ior = number({"specularior", "transior", "indexofrefraction"}, 1.5).number(),
          .clearcoat = number({"coat", "coating", "coatweight", "clearcoat"}, 0),
          .clearcoat_roughness = number({"coatroughness", "clearcoatroughness"}, 0)};
}

material_entry fbx_physical(const fbx_properties& from) {
  material_entry made{
      .is_physical = true,
      .color = from.weighted({"basecolor", "basecolormap", "texcolormap"}, white, {"base", "baseweight"}),
      .opacity = from.input({"opacity", "geometryopacity", "opacitymap", "cutoutmap", "alphamap"}, white),
      .emission =
          from.weighted({"emissioncolor", "emitcolor", "emissive", "emissionmap", "emitcolormap", "texemissivemap"},
                        black, {"emission", "emissionweight", "emissiveintensity", "emissionluminance"}),
      .specular = from.input({"specularcolor", "reflcolor", "reflcolormap"}, white),
      .normal = {white, from.input({"normalcamera", "normalmap", "normmap", "bumpmap", "texnormalmap"}, white).map},
      .occlusion = {white, from.input({"aomap", "ambientocclusionmap", "texaomap"}, white).map},
      .roughness =
          from.input({"specularroughness", "roughness", "roughnessmap", "texroughnessmap"}, rgb{0.5, 0.5, 0.5}),
      .metalness = from.input({"metalness", "metallic", "basemetalness", "metalnessmap", "texmetallicmap"}, black),
      .transmission = from.input({"transmission", "transmissionweight", "transparency"}, black)};
  if (made.specular.map.image != none) made.specular.set(1);
  return made;
}

material_entry classic_material(const fbx_properties& from, std::string_view shading_model) {
  material_entry made{
      .shininess = from.input({"ShininessExponent", "Shininess"}, rgb{20.0, 20.0, 20.0}).number(),
      .color = from.weighted({"DiffuseColor", "Diffuse"}, unpainted, {"DiffuseFactor"}),
      .opacity = from.weighted({"TransparentColor", "TransparencyFactor"}, black, {"TransparencyFactor"}),
      .emission = from.weighted({"EmissiveColor"}, black, {"EmissiveFactor"}),
      .normal = {white, from.input({"NormalMap"}, white).map}};
  if (made.normal.map.image == none) made.normal.map = from.input({"Bump"}, white).map;
  if (lower_case(shading_model) != "lambert")
    made.specular = from.weighted({"SpecularColor"}, black, {"SpecularFactor"});
  if (made.specular.map.image == none) made.specular.map = from.input({"SpecularFactor"}, black).map;

  // Exporters disagree on the transparent colour and its factor, so the opacity that they add has the last word.
  const auto [r, g, b] = made.opacity.factor;
  made.opacity.factor = from.input({"Opacity"}, rgb{white} * (1 - (r + g + b) / 3)).factor;
  return made;
}

}  // namespace

fbx_materials::fbx_materials(import_job& job, const fbx_record& objects, bool is_binary)
    : job_{job}, is_binary_{is_binary} {
  for (const fbx_record& each : objects.children) {
    for (const std::string_view path : paths_in(each)) {
      if (!path.empty()) job.find(job.folder(), path);
      if (!path.empty() && !each["Content"].text().empty()) embedded_.emplace(path, &each["Content"]);
    }
  }
}

index fbx_materials::image_of(const fbx_object& texture) {
  std::vector<std::string_view> paths{std::from_range, paths_in(*texture.record)};
  for (const fbx_object* video : texture.linked("Video")) paths.append_range(paths_in(*video->record));
  std::erase(paths, "");
  for (const std::string_view path : paths) {
    if (!embedded_.contains(path)) continue;
    return cached(images_, embedded_[path], [&] {
      std::string bytes;
      for (const std::string& piece : embedded_[path]->texts) bytes += is_binary_ ? piece : from_base64(piece);
      return append(job_.images, {std::string{path}, std::move(bytes)});
    });
  }
  const auto found =
      std::ranges::find_if(paths, [this](auto path) { return job_.find(job_.folder(), path).has_value(); });
  if (!paths.empty()) return job_.external_image(job_.folder(), found != paths.end() ? *found : paths.front());
  return job_.missing_image("the texture " + in_quotes(texture.name()) + " is left out: it has no file");
}

map_entry fbx_materials::map_of(const fbx_object& source, const std::vector<std::string>& set_names) {
  // A layered texture, or a node of a shader, is shown as the first picture that goes into it.
  constexpr int most_steps = 16;
  const fbx_object* texture = &source;
  for (int step = 0; step < most_steps && paths_in(*texture->record) == std::array<std::string_view, 3>{}; ++step) {
    const auto is_texture = [](const fbx_object::link& each) { return each.object->type().ends_with("Texture"); };
    const auto inner = std::ranges::find_if(texture->links, is_texture);
    if (inner == texture->links.end()) break;
    if (std::ranges::count_if(texture->links, is_texture) > 1)
      job_.warn("only the first layer of a layered texture is shown");
    texture = inner->object;
  }
  const fbx_object& use = *texture;
  const auto wrap = [&](const char* mode) {
    return use[mode].number(0) == 0 ? texture_wrap::repeat : texture_wrap::clamp;
  };
  const vector scale = use.triple("Scaling", {1, 1, 1}), offset = use.triple("Translation");
  const angle turn = degrees(use.triple("Rotation").z);
  const auto set = std::ranges::find(set_names, text_of(use["UVSet"]));
  return {image_of(use),
          {.wrap_u = wrap("WrapModeU"), .wrap_v = wrap("WrapModeV")},
          {cos(turn) * scale.x, -sin(turn) * scale.y, offset.x, sin(turn) * scale.x, cos(turn) * scale.y, offset.y, 0,
           0, 1},
          static_cast<index>(set == set_names.end() ? 0 : set - set_names.begin())};
}

index fbx_materials::find(const fbx_object& source, const std::vector<std::string>& set_names) {
  return cached(materials_, {&source, set_names}, [&] {
    const fbx_properties from{source, [&](const fbx_object& texture) { return map_of(texture, set_names); }};
    material_entry made =
        from.has("basecolor") ? fbx_physical(from) : classic_material(from, (*source.record)["ShadingModel"].text());
    made.map_replaces_color = made.maps_replace_numbers = made.normals_may_be_heights = true;
    if (made.is_physical) made.layers = append(job_.layers, fbx_layers(from));
    if (made.is_physical && from.input({"roughnessinv"}, black).number() != 0) {
      made.roughness.set(1 - made.roughness.number());
      if (std::exchange(made.roughness.map, {}).image != none) job_.warn("its glossiness maps are left out");
    }
    for (const std::string_view name : from.maps_left()) job_.warn("its " + in_quotes(name) + " maps are left out");
    made.settle();
    return append(job_.materials, made);
  });
}

}  // namespace l3d::io
