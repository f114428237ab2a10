#include <l3d/io/import/formats.h>
#include <l3d/io/import/xml.h>
#include <l3d/io/scenes/scene_builder.h>
#include <l3d/math/transforms.h>

#include <array>
#include <cmath>

namespace l3d::io {
namespace {

std::string tag_of(pugi::xml_node element) { return lower_case(element.name()); }
std::string word_in(pugi::xml_node element, const char* name) {
  return lower_case(trimmed(element.attribute(name).value()));
}

double number_in(pugi::xml_node element, const char* name = "v") {
  const pugi::xml_attribute attribute = element.attribute(name);
  if (!attribute) throw error{"<" + tag_of(element) + "> lacks the attribute '" + name + "'"};
  const std::optional<double> value = to_number(trimmed(attribute.value()));
  if (!value || !std::isfinite(*value)) throw error{in_quotes(attribute.value()) + " is not a number"};
  return *value;
}

/// A point, a vector or a colour, in any of the three spellings.
template <class Triple>
Triple triple_in(pugi::xml_node element) {
  using names = std::array<const char*, 3>;
  const names spelt = element.attribute("r")    ? names{"r", "g", "b"}
                      : element.attribute("v1") ? names{"v1", "v2", "v3"}
                                                : names{"x", "y", "z"};
  return {number_in(element, spelt[0]), number_in(element, spelt[1]), number_in(element, spelt[2])};
}

std::string file_in(pugi::xml_node element) {
  for (const char* name : {"file", "meshfile", "filename"}) {
    if (const auto attribute = element.attribute(name)) return attribute.value();
  }
  return {};
}

matrix xml_matrix(pugi::xml_node element) {
  matrix m;
  std::size_t row = 0;
  for (const pugi::xml_node line : element) {
    if (line.type() != pugi::node_element || row++ >= 4) continue;
    const auto names = line.attribute("a") ? std::array{"a", "b", "c", "d"} : std::array{"v1", "v2", "v3", "v4"};
    for (std::size_t column = 0; column < 4; ++column) m(row - 1, column) = number_in(line, names[column]);
  }
  if (row != 4) throw error{"a matrix needs 4 rows"};
  return m;
}

/// What to do with each child element, by its tag.
using tag_actions = std::initializer_list<std::pair<std::string_view, std::function<void(pugi::xml_node)>>>;

template <class Value>
auto into(Value& variable) {
  return [&variable](pugi::xml_node element) {
    if constexpr (std::is_same_v<Value, double>) {
      variable = number_in(element);
    } else {
      variable = triple_in<Value>(element);
    }
  };
}

void pass_over(pugi::xml_node /*element*/) {}

class xml_scene_reader {
 public:
  xml_scene_reader(import_job& job, const std::string& text) : job_{job}, text_{text}, builder_{job} {}

  void read(pugi::xml_node scene) {
    if (tag_of(scene) != "scenefile") throw error{"this is not a scene file: it does not start with <scenefile>"};
    visit(scene, {{"globaldata", [&](auto element) { read_coefficients(element); }},
                  {"cameradata", [&](auto element) { read_camera(element); }},
                  {"lightdata", [&](auto element) { read_light(element); }},
                  {"object", [&](auto element) { note_tree(element); }}});
    if (!trees_.contains("root")) throw error{"there is no tree named 'root'"};
    builder_.link(model_data::root, master("root"));
    builder_.finish();
  }

 private:
  /// Errors get the line of the child that they arise in. A misspelt tag gets a warning.
  void visit(pugi::xml_node parent, tag_actions actions) {
    for (const pugi::xml_node child : parent) {
      if (child.type() != pugi::node_element) continue;
      const auto* action = std::ranges::find(actions, tag_of(child), &tag_actions::value_type::first);
      if (action == actions.end()) {
        job_.warn("the unknown element " + in_quotes(child.name()) + " in <" + tag_of(parent) + "> is ignored");
      } else {
        located(text_, child.offset_debug(), [&] { action->second(child); });
      }
    }
  }

  void read_coefficients(pugi::xml_node element) {
    scene_coefficients& all = builder_.coefficients;
    visit(element, {{"ambientcoeff", into(all.ambient)},
                    {"diffusecoeff", into(all.diffuse)},
                    {"specularcoeff", into(all.specular)},
                    {"transparentcoeff", pass_over}});
  }

  void read_camera(pugi::xml_node element) {
    scene_camera made;
    visit(element, {{"pos", into(made.position)},
                    {"up", into(made.up)},
                    {"look", [&](auto look) { made.look = triple_in<vector>(look); }},
                    {"focus", into(made.focus)},
                    {"heightangle", into(made.height_angle)},
                    {"aperture", into(made.aperture)},
                    {"focallength", pass_over},
                    {"aspectratio", pass_over}});
    builder_.add(made);
  }

  void read_light(pugi::xml_node element) {
    scene_light made{.position = {3, 3, 3}};
    visit(element, {{"type", [&](auto type) { made.type = word_in(type, "v"); }},
                    {"color", into(made.color)},
                    {"position", into(made.position)},
                    {"direction", into(made.direction)},
                    {"function", into(made.attenuation)},
                    {"angle", into(made.angle)},
                    {"penumbra", into(made.penumbra)},
                    {"id", pass_over},
                    {"radius", pass_over},
                    {"width", pass_over},
                    {"height", pass_over}});
    builder_.add(made, model_data::root);
  }

  void note_tree(pugi::xml_node element) {
    const std::string name = element.attribute("name").value();
    if (word_in(element, "type") != "tree" || name.empty())
      throw error{"an object at the top must be a tree with a name"};
    if (!trees_.emplace(name, element).second) throw error{"a second tree is named " + in_quotes(name)};
  }

  index master(const std::string& name) {
    const auto found = trees_.find(name);
    if (found == trees_.end()) throw error{"unknown master " + in_quotes(name)};
    return builder_.master(name, [&] { return build_tree(found->second); });
  }

  index build_tree(pugi::xml_node element) {
    const nesting_level level{depth_};
    const index tree = builder_.add_group(element.attribute("name").value());
    visit(element, {{"transblock", [&](auto block) { builder_.link(tree, build_block(block)); }}});
    return tree;
  }

  index build_block(pugi::xml_node element) {
    const index block = builder_.add_group("");
    matrix transform;
    const auto then = [&](const matrix& next) { builder_.place(block, transform = transform * next); };
    visit(element,
          {{"translate", [&](auto step) { then(translation(triple_in<vector>(step))); }},
           {"rotate", [&](auto step) { then(scene_rotation(triple_in<vector>(step), number_in(step, "angle"))); }},
           {"scale", [&](auto step) { then(scaling(triple_in<vector>(step))); }},
           {"matrix", [&](auto step) { then(xml_matrix(step)); }},
           {"object", [&](auto object) { add_object(object, block); }}});
    return block;
  }

  void add_object(pugi::xml_node element, index parent) {
    const std::string type = word_in(element, "type");
    if (type == "master") {
      builder_.link(parent, master(element.attribute("name").value()));
    } else if (type == "tree") {
      builder_.link(parent, build_tree(element));
    } else if (type == "primitive") {
      builder_.add(read_primitive(element), parent);
    } else {
      throw error{"unknown object type " + in_quotes(type) + "; it can be tree, master or primitive"};
    }
  }

  scene_primitive read_primitive(pugi::xml_node element) {
    scene_primitive made{.type = word_in(element, "name"), .mesh_file = file_in(element)};
    const auto read_texture = [&](pugi::xml_node map) {
      made.texture_file = file_in(map);
      if (map.attribute("u")) made.repeat_u = number_in(map, "u");
      if (map.attribute("v")) made.repeat_v = number_in(map, "v");
    };
    visit(element, {{"ambient", into(made.ambient)},
                    {"diffuse", into(made.diffuse)},
                    {"specular", into(made.specular)},
                    {"reflective", into(made.reflective)},
                    {"transparent", into(made.transparent)},
                    {"shininess", into(made.shininess)},
                    {"blend", into(made.blend)},
                    {"texture", read_texture},
                    {"ior", pass_over},
                    {"emissive", pass_over},
                    {"bumpmap", [&](pugi::xml_node map) { made.bump_file = file_in(map); }}});
    return made;
  }

  import_job& job_;
  const std::string& text_;
  scene_builder builder_;
  std::map<std::string, pugi::xml_node> trees_;
  int depth_ = 0;
};

}  // namespace

void read_xml_scene(import_job& job, std::string bytes) {
  const std::string text = as_text(std::move(bytes));
  const pugi::xml_document document = parse_xml(text);
  if (document.child("COLLADA")) return read_collada(job, text);
  xml_scene_reader{job, text}.read(document.document_element());
}

}  // namespace l3d::io
