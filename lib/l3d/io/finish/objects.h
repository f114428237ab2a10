#pragma once

#include <l3d/io/finish/shapes.h>
#include <l3d/io/load.h>

#include <span>

namespace l3d::io {

struct empty_object {
  object_entry entry;
  std::shared_ptr<object_node> node;
};

/// Gives the objects their shapes and materials, and returns the materials that they have in each variant.
std::vector<material_variant> finish_objects(model_data& data, std::span<const empty_object> objects);

}  // namespace l3d::io
