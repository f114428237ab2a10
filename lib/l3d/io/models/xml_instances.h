#pragma once

#include <functional>
#include <pugixml.hpp>
#include <vector>

namespace l3d::io {

/// assimp copies every instance in Collada and 3MF, and never stops if one holds itself. This throws first, for a cycle
/// or for more than `load_limits::copied_nodes`. `parts_of` gives the elements that one holds or refers to.
void require_few_instances(pugi::xml_node root,
                           const std::function<std::vector<pugi::xml_node>(pugi::xml_node)>& parts_of);

}  // namespace l3d::io
