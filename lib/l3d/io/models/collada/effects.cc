#include <l3d/io/models/collada/document.h>

namespace l3d::io {
namespace {

texture_wrap collada_wrap(std::string_view mode) {
  return mode.empty() || mode == "WRAP" ? texture_wrap::repeat
         : mode == "MIRROR"             ? texture_wrap::mirror
                                        : texture_wrap::clamp;
}

struct effect_reader {
  collada_document& document;
  pugi::xml_node effect;
  const std::map<std::string, index>& sets;

  pugi::xml_node parameter(std::string_view sid) const {
    return effect.find_node([sid](pugi::xml_node each) {
      return each.name() == std::string_view{"newparam"} && each.attribute("sid").value() == sid;
    });
  }

  /// The <color> or <float> in a property, or in the parameter that it refers to.
  pugi::xml_node value_in(pugi::xml_node property) const {
    if (property.child("param")) return parameter(property.child("param").attribute("ref").value()).last_child();
    return property.child("color") ? property.child("color") : property.child("float");
  }

  /// A texture names a sampler, which in version 1.4 names a surface, which names the image. Exporters skip steps.
  map_entry map_in(pugi::xml_node property) const {
    const pugi::xml_node use = property.child("texture");
    const pugi::xml_node lookup = parameter(use.attribute("texture").value()).child("sampler2D");
    const pugi::xml_node surface = parameter(lookup.child_value("source")).child("surface");
    pugi::xml_node picture;
    for (const char* id : {surface.child_value("init_from"), lookup.child("instance_image").attribute("url").value(),
                           lookup.child_value("source"), use.attribute("texture").value()}) {
      if (!picture && *id != '\0') picture = document.find("image", id);
    }
    if (!picture) return {};

    const pugi::xml_node maya = use.child("extra").child("technique");
    const auto number = [&](const char* name, double usual) { return number_of(maya.child(name), usual); };
    const auto set = sets.find(use.attribute("texcoord").value());
    return {
        document.image(picture),
        {.wrap_u = collada_wrap(lookup.child_value("wrap_s")), .wrap_v = collada_wrap(lookup.child_value("wrap_t"))},
        {number("repeatU", 1), 0, number("offsetU", 0), 0, number("repeatV", 1), number("offsetV", 0), 0, 0, 1},
        set == sets.end() ? 0 : set->second};
  }

  material_input input_in(pugi::xml_node property, const rgb& usual) const {
    const std::vector<double> v = numbers_of(value_in(property));
    return {v.size() >= 3 ? rgb{v[0], v[1], v[2]} : usual, map_in(property)};
  }

  /// The mode says whether alpha or brightness counts, and whether 1 or 0 is opaque.
  void read_opacity(pugi::xml_node model, material_entry& made) const {
    const pugi::xml_node filter = model.child("transparent");
    const std::string_view mode = filter.attribute("opaque").as_string("A_ONE");
    const std::vector<double> v = numbers_of(value_in(filter));
    double amount = number_of(value_in(model.child("transparency")), 1);
    if (v.size() >= 4) amount *= mode.starts_with("RGB") ? 0.212671 * v[0] + 0.715160 * v[1] + 0.072169 * v[2] : v[3];
    made.white_is_clear = mode.ends_with("ZERO");
    made.opacity.map = map_in(filter);
    made.opacity.set(std::min(made.white_is_clear ? 1 - amount : amount, 1.0));
  }

  material_entry read() const {
    const pugi::xml_node technique = effect.child("profile_COMMON").child("technique");
    const pugi::xml_node model = technique.find_child([](pugi::xml_node each) {
      return std::ranges::contains(std::array{"constant", "lambert", "phong", "blinn"}, std::string_view{each.name()});
    });
    material_entry made{.is_unlit = model == technique.child("constant") && model,
                        .map_replaces_color = true,
                        .normals_may_be_heights = true,
                        .shininess = static_cast<float>(number_of(value_in(model.child("shininess")), 0)),
                        .color = input_in(model.child("diffuse"), unpainted),
                        .emission = input_in(model.child("emission"), black),
                        .specular = input_in(model.child("specular"), black),
                        .normal = {white, map_in(effect.find_node([](pugi::xml_node each) {
                                     return each.name() == std::string_view{"bump"};
                                   }))}};
    const bool glows = made.emission.factor != rgb{} || made.emission.map.image != none;
    if (made.is_unlit && glows) made.color = std::exchange(made.emission, {});
    read_opacity(model, made);
    made.settle();
    return made;
  }
};

}  // namespace

material_entry read_collada_effect(collada_document& document, pugi::xml_node effect,
                                   const std::map<std::string, index>& sets) {
  return effect_reader{document, effect, sets}.read();
}

}  // namespace l3d::io
