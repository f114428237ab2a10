#pragma once

#include "tools/l3d-bench/scenes/props.h"
#include "tools/l3d-bench/scenes/scene.h"

namespace l3d::bench {

/// One textured boulder with highlights, on a third of the screen.
scene boulder_scene(dice& random, int columns, int rows);

scene model_scene(dice& random);     ///< A boulder of 8,000 triangles.
scene dense_scene(dice& random);     ///< A boulder of a million.
scene interior_scene(dice& random);  ///< 200 pillars in a hall, in no order, seen from among them.
scene crowd_scene(dice& random);     ///< 20,000 instances of four meshes of 120 triangles.
scene smoke_scene(dice& random);     ///< 8,000 blended squares of about 45 pixels a side.

}  // namespace l3d::bench
