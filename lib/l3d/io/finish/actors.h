#pragma once

#include <l3d/io/import/model_data.h>
#include <l3d/scene/actor.h>

#include <functional>
#include <span>

namespace l3d::io {

/// Whether the model's root must be an `actor`.
bool can_move(const model_data& data);

/// Whether the node must be a `deforming_node`, with objects of its own.
bool is_deformed(const model_data& data, const node_entry& source);

/// An object beneath such a node. It has its finished mesh, at rest.
struct deformed_object {
  index node, mesh;
  std::shared_ptr<object_node> object;
};

/// The transform that was made for a node, or null if there is none in the scene.
using transform_finder = std::function<transform_node*(index)>;

/// Gives the objects their rigs, and the actor its skins and clips. It adds to `data.warnings`.
void finish_actor(model_data& data, std::span<const deformed_object> objects, const transform_finder& transform_at,
                  actor& root);

}  // namespace l3d::io
