#pragma once

#include <l3d/raster/light.h>
#include <l3d/scene/drawing/sight.h>

#include <vector>

namespace l3d {

/// Appends the outlooks of a light's shadow maps, the finest first. Between them they hold all of `scene` that `seen`
/// shows. Each is at most `side` texels across, and moves only in whole texels, and seldom, so shadows keep still.
void add_light_outlooks(const light& source, const outlook& seen, const box& scene, int side, std::vector<outlook>& to);

}  // namespace l3d
