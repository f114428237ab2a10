#pragma once

#include <l3d/io/staging.h>

namespace l3d::io {

/// The file's camera to look through, where its transforms put it, and widened so that a picture of that aspect holds
/// all that the camera was set up to show. Unless the settings name or steer it, a model's camera is taken only if it
/// shows the model whole and at a fair size. Throws if the settings name one that is not there.
std::optional<camera> choose_camera(const model& shown, const view_settings& settings, double aspect);

}  // namespace l3d::io
