#pragma once

#include <l3d/geometry/outline.h>
#include <l3d/geometry/polygon.h>
#include <l3d/math/pixel.h>

#include <vector>

namespace l3d {

/// The reference's smooth fill: the share, from 0 to 1, that a shape covers of `height` pixels from `top` downward.
std::vector<double> column_coverage(const outline& shape, fill_rule rule, pixel top, int height);

}  // namespace l3d
