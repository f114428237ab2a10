#pragma once

#include <l3d/scene/node.h>

#include <span>

namespace l3d::io {

/// A floor that shows only shadows, and is just large enough for those that `lights` throw of a model.
/// `upright` turns the model so that y is up, and `bounds` hold it then.
std::shared_ptr<transform_node> ground_under(const box& bounds, const matrix& upright, std::span<const light> lights);

}  // namespace l3d::io
