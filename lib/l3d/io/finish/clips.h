#pragma once

#include <l3d/io/import/model_data.h>
#include <l3d/scene/player.h>

#include <functional>

namespace l3d::io {

/// Gives the player a clip for each of the data's. `node_at` gives the transform that was made for a node, or null if
/// that is not in the scene. A clip that is not valid moves nothing, and adds to `data.warnings`.
void finish_clips(model_data& data, const std::function<transform_node*(index)>& node_at, player& clips);

}  // namespace l3d::io
