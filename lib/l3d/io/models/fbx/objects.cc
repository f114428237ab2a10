#include <l3d/io/models/fbx/objects.h>

namespace l3d::io {

/// Text has "Model::name", and binary "name\0\1Model".
std::string fbx_object::name() const {
  const std::string_view whole = record->text();
  if (whole.contains('\0')) return std::string{whole.substr(0, whole.find('\0'))};
  return std::string{whole.contains("::") ? whole.substr(whole.find("::") + 2) : whole};
}

const fbx_record& fbx_object::operator[](std::string_view property) const {
  for (const fbx_record* holder : {record, defaults}) {
    if (holder == nullptr) continue;
    for (const fbx_record& each : (*holder)["Properties70"].children) {
      if (each.text() == property) return each;
    }
  }
  return (*record)[""];
}

vector fbx_object::triple(std::string_view property, const vector& fallback) const {
  const std::vector<double>& v = (*this)[property].numbers;
  return v.size() >= 3 ? vector{v[0], v[1], v[2]} : fallback;
}

std::vector<const fbx_object*> fbx_object::linked(std::string_view wanted_type) const {
  std::vector<const fbx_object*> found;
  for (const auto& [object, property] : links) {
    if (object->type() == wanted_type && property.empty()) found.push_back(object);
  }
  return found;
}

std::map<std::int64_t, fbx_object> connect_fbx(const fbx_record& file) {
  std::map<std::string_view, const fbx_record*> templates;
  for (const fbx_record& kind : file["Definitions"].children) templates[kind.text()] = &kind["PropertyTemplate"];

  std::map<std::int64_t, fbx_object> objects{{0, {&file["GlobalSettings"]}}};
  for (const fbx_record& each : file["Objects"].children) {
    if (!each.ids.empty()) objects.try_emplace(each.ids[0], &each, templates[each.name]);
  }
  for (const fbx_record& each : file["Connections"].children) {
    if (each.ids.size() < 2 || !objects.contains(each.ids[0]) || !objects.contains(each.ids[1])) continue;
    objects[each.ids[1]].links.push_back({&objects[each.ids[0]], each.text(1)});
  }
  return objects;
}

}  // namespace l3d::io
