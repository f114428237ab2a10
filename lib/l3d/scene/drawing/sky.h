#pragma once

#include <l3d/raster/rasterizer_3d.h>
#include <l3d/scene/sight.h>

namespace l3d {

/// Draws a panorama behind all else. It leaves the rasterizer with another view and projection.
void draw_sky(rasterizer_3d& rasterizer, const outlook& seen, const texture& panorama);

}  // namespace l3d
