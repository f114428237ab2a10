#include <l3d/io/import/formats.h>
#include <l3d/io/import/json.h>
#include <l3d/io/scenes/scene_builder.h>
#include <l3d/math/transforms.h>

#include <algorithm>

namespace l3d::io {
namespace {

/// An object of the scene file. Each `read` leaves its variable alone if the key is absent.
class json_fields {
 public:
  explicit json_fields(const json& object) : object_{object} {}

  const json* find(const char* key) const {
    const auto found = object_.find(key);
    return found == object_.end() || found->is_null() ? nullptr : &*found;
  }

  bool read(const char* key, std::string& text) const {
    const json* value = find(key);
    if (value != nullptr && !value->is_string()) throw error{in_quotes(key) + " must be a string"};
    if (value != nullptr) text = value->get<std::string>();
    return value != nullptr;
  }

  bool read(const char* key, double& number) const {
    const json* value = find(key);
    if (value != nullptr && !value->is_number()) throw error{in_quotes(key) + " must be a number"};
    if (value != nullptr) number = value->get<double>();
    return value != nullptr;
  }

  /// A point, a vector or a colour. A colour may have an alpha, which means nothing.
  template <class Triple>
  bool read(const char* key, Triple& triple) const {
    const json* value = find(key);
    if (value == nullptr) return false;
    const std::vector<double> v = numbers(*value, std::is_same_v<Triple, rgb> && value->size() == 4 ? 4 : 3, key);
    triple = {v[0], v[1], v[2]};
    return true;
  }

  static std::vector<double> numbers(const json& list, std::size_t count, const char* key) {
    if (!list.is_array() || list.size() != count ||
        !std::all_of(list.begin(), list.end(), [](const json& v) { return v.is_number(); })) {
      throw error{in_quotes(key) + " must be a list of " + std::to_string(count) + " numbers"};
    }
    return list.get<std::vector<double>>();
  }

 private:
  const json& object_;
};

matrix json_matrix(const json& rows) {
  if (!rows.is_array() || rows.size() != 4) throw error{"'matrix' must be a list of 4 rows"};
  matrix m;
  for (std::size_t row = 0; row < 4; ++row) {
    const std::vector<double> values = json_fields::numbers(rows[row], 4, "matrix");
    for (std::size_t column = 0; column < 4; ++column) m(row, column) = values[column];
  }
  return m;
}

matrix json_transform(const json_fields& group) {
  vector offset, factors{1, 1, 1};
  group.read("translate", offset);
  group.read("scale", factors);
  matrix product = translation(offset);
  if (const json* turn = group.find("rotate")) {
    const std::vector<double> v = json_fields::numbers(*turn, 4, "rotate");
    product = product * scene_rotation({v[0], v[1], v[2]}, v[3]);
  }
  const json* rows = group.find("matrix");
  return product * scaling(factors) * (rows != nullptr ? json_matrix(*rows) : matrix{});
}

scene_camera json_camera(const json_fields& from) {
  scene_camera made;
  from.read("position", made.position);
  from.read("up", made.up);
  from.read("focus", made.focus);
  from.read("heightAngle", made.height_angle);
  from.read("aperture", made.aperture);
  if (vector look; from.read("look", look)) made.look = look;
  return made;
}

scene_light json_light(const json_fields& from) {
  scene_light made;
  from.read("type", made.type);
  from.read("color", made.color);
  from.read("direction", made.direction);
  from.read("attenuationCoeff", made.attenuation);
  from.read("angle", made.angle);
  from.read("penumbra", made.penumbra);
  made.type = lower_case(made.type);
  return made;
}

scene_primitive json_primitive(const json_fields& from) {
  scene_primitive made;
  if (!from.read("type", made.type)) throw error{"a primitive needs a 'type'"};
  made.type = lower_case(made.type);
  from.read("meshFile", made.mesh_file);
  from.read("ambient", made.ambient);
  from.read("diffuse", made.diffuse);
  from.read("specular", made.specular);
  from.read("reflective", made.reflective);
  from.read("transparent", made.transparent);
  from.read("shininess", made.shininess);
  from.read("blend", made.blend);
  from.read("textureFile", made.texture_file);
  from.read("bumpMapFile", made.bump_file);
  from.read("textureU", made.repeat_u);
  from.read("textureV", made.repeat_v);
  return made;
}

class json_scene_reader {
 public:
  json_scene_reader(import_job& job, const std::string& text) : job_{job}, text_{text}, builder_{job} {}

  void read(const json& document) {
    if (!document.contains("groups")) throw error{"this is not a scene file: it has no 'groups'"};
    visit(document, "the file", {"name", "globalData", "cameraData", "templateGroups", "groups"},
          [&](const json_fields& scene) {
            if (const json* data = scene.find("globalData")) read_coefficients(*data);
            if (const json* data = scene.find("cameraData")) {
              visit(*data, "cameraData", {"position", "up", "look", "focus", "heightAngle", "aperture", "focalLength"},
                    [&](const json_fields& fields) { builder_.add(json_camera(fields)); });
            }
            for (const json& group : list(scene, "templateGroups")) note_template(group);
            add_groups(scene, model_data::root);
          });
    builder_.finish();
  }

 private:
  /// Calls `action` with an object's fields, so that its errors get the object's line. A misspelt key gets a warning.
  void visit(const json& object, const char* what, std::initializer_list<std::string_view> keys,
             const std::function<void(const json_fields&)>& action) {
    if (!object.is_object()) throw error{std::string{what} + " must be an object"};
    const json& offset = object[json_builder::offset_key];
    located(text_, offset.is_number_unsigned() ? offset.get<std::size_t>() : 0, [&] { action(json_fields{object}); });
    for (const auto& field : object.items()) {
      const bool is_known = field.key() == json_builder::offset_key || std::ranges::count(keys, field.key()) > 0;
      if (!is_known) job_.warn("the unknown key " + in_quotes(field.key()) + " in " + what + " is ignored");
    }
  }

  static const json& list(const json_fields& parent, const char* key) {
    static const json none = json::array();
    const json* found = parent.find(key);
    if (found != nullptr && !found->is_array()) throw error{in_quotes(key) + " must be a list"};
    return found != nullptr ? *found : none;
  }

  void visit_group(const json& group, const std::function<void(const json_fields&)>& action) {
    visit(group, "a group", {"name", "translate", "rotate", "scale", "matrix", "lights", "primitives", "groups"},
          action);
  }

  void read_coefficients(const json& data) {
    visit(data, "globalData", {"ambientCoeff", "diffuseCoeff", "specularCoeff", "transparentCoeff"},
          [&](const json_fields& fields) {
            fields.read("ambientCoeff", builder_.coefficients.ambient);
            fields.read("diffuseCoeff", builder_.coefficients.diffuse);
            fields.read("specularCoeff", builder_.coefficients.specular);
          });
  }

  void note_template(const json& group) {
    visit_group(group, [&](const json_fields& fields) {
      std::string name;
      if (!fields.read("name", name)) throw error{"a template needs a 'name'"};
      if (!templates_.emplace(name, &group).second) throw error{"a second template is named " + in_quotes(name)};
    });
  }

  void add_groups(const json_fields& parent, index into) {
    for (const json& group : list(parent, "groups")) {
      visit_group(group, [&](const json_fields& fields) { builder_.link(into, instance_or_group(fields)); });
    }
  }

  index instance_or_group(const json_fields& fields) {
    std::string name;
    if (!fields.read("name", name)) return build(fields);
    const auto found = templates_.find(name);
    if (found == templates_.end()) {
      const bool is_hollow = !fields.find("groups") && !fields.find("primitives") && !fields.find("lights");
      if (is_hollow) throw error{"unknown template " + in_quotes(name)};
      return build(fields);
    }
    if (json_transform(fields) != matrix{})
      job_.warn("an instance of " + in_quotes(name) + " ignores its own transform; put that in a group around it");
    return builder_.master(name, [&] {
      index made = none;
      visit_group(*found->second, [&](const json_fields& definition) { made = build(definition); });
      return made;
    });
  }

  index build(const json_fields& fields) {
    const nesting_level level{depth_};
    std::string name;
    fields.read("name", name);
    const index made = builder_.add_group(name);
    builder_.place(made, json_transform(fields));
    for (const json& source : list(fields, "lights")) {
      visit(source, "a light",
            {"name", "type", "color", "direction", "attenuationCoeff", "angle", "penumbra", "width", "height"},
            [&](const json_fields& light) { builder_.add(json_light(light), made); });
    }
    for (const json& source : list(fields, "primitives")) {
      visit(source, "a primitive",
            {"name", "type", "meshFile", "ambient", "diffuse", "specular", "reflective", "transparent", "shininess",
             "ior", "blend", "textureFile", "textureU", "textureV", "bumpMapFile", "bumpMapU", "bumpMapV"},
            [&](const json_fields& primitive) { builder_.add(json_primitive(primitive), made); });
    }
    add_groups(fields, made);
    return made;
  }

  import_job& job_;
  const std::string& text_;
  scene_builder builder_;
  std::map<std::string, const json*> templates_;
  int depth_ = 0;
};

}  // namespace

void read_json_scene(import_job& job, std::string bytes) {
  const std::string text = as_text(std::move(bytes));
  json_scene_reader{job, text}.read(json_builder::parse(text, true));
}

}  // namespace l3d::io
