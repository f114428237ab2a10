#include <l3d/io/models/collada/index.h>

namespace l3d::io {
namespace {

/// Elements of one kind may stand in for each other. Careless files give those of different kinds the same id.
std::string_view kind_of(std::string_view tag) {
  return tag == "visual_scene" ? "node" : tag == "controller" ? "geometry" : tag;
}

}  // namespace

collada_index::collada_index(pugi::xml_node root) {
  for (const char* keys : {"//@id", "//node/@name"}) {
    for (const pugi::xpath_node& key : root.select_nodes(keys)) {
      const std::string url = std::string{"#"} + key.attribute().value();
      by_kind_and_url_.try_emplace({kind_of(key.parent().name()), url}, key.parent());
    }
  }
}

pugi::xml_node collada_index::find(std::string_view tag, pugi::xml_attribute url) const {
  const auto found = by_kind_and_url_.find({kind_of(tag), url.value()});
  return found == by_kind_and_url_.end() ? pugi::xml_node{} : found->second;
}

pugi::xml_node collada_index::target_of(pugi::xml_node instance) const {
  const std::string_view tag = instance.name();
  return find(tag.substr(tag.find('_') + 1), instance.attribute("url"));
}

}  // namespace l3d::io
