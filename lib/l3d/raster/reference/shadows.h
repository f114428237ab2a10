#pragma once

#include <l3d/raster/draw_list.h>

#include <cstddef>
#include <span>

namespace l3d::reference {

/// The share of a light that no caster keeps from a point. Everything is in view space, and `normal` has length 1.
double unshadowed_share(std::span<const shadow_map> maps, std::size_t light, const point& position,
                        const vector& normal);

}  // namespace l3d::reference
