#pragma once

#include <l3d/io/models/collada/document.h>

namespace l3d::io {

/// The transform of a node's child such as <rotate>, which holds the numbers `v`: at least sixteen, with zeros added.
matrix collada_step(std::string_view tag, const std::vector<double>& v);

/// What the clips of a file may move.
struct collada_cast {
  std::map<pugi::xml_node, index> nodes;
  std::multimap<pugi::xml_node, index> weights;  ///< The nodes that each <source> of morph weights is for.
};

/// Each <animation_clip> is a clip. If there are none, all the animations together are one.
void read_collada_clips(import_job& job, const collada_document& document, const collada_cast& cast);

}  // namespace l3d::io
