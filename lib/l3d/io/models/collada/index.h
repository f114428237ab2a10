#pragma once

#include <map>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <utility>

namespace l3d::io {

/// Follows the URLs in a Collada document, as assimp will.
class collada_index {
 public:
  explicit collada_index(pugi::xml_node root);

  /// The result is empty if there is no such element.
  pugi::xml_node find(std::string_view tag, pugi::xml_attribute url) const;

  /// What an element such as <instance_geometry> shows.
  pugi::xml_node target_of(pugi::xml_node instance) const;

 private:
  std::map<std::pair<std::string_view, std::string>, pugi::xml_node> by_kind_and_url_;
};

}  // namespace l3d::io
