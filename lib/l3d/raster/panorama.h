#pragma once

#include <l3d/image/pixel_array.h>
#include <l3d/linear_color.h>
#include <l3d/math/quaternion.h>

#include <filesystem>

namespace l3d {

/// The light from all directions, laid out as `environment` takes it. It can be changed before it is prepared.
using panorama = pixel_array<linear_rgb>;

/// Those of `environment::studio` and `load_environment`.
panorama studio_panorama();
panorama load_panorama(const std::filesystem::path& file);

/// What came from the direction d now comes from `turn * d`.
panorama turned(const panorama& light, const quaternion& turn);

}  // namespace l3d
