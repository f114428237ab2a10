#pragma once

#include "tools/l3d-bench/scenes/props.h"
#include "tools/l3d-bench/scenes/stage.h"

namespace l3d::bench {

/// One textured boulder with highlights, on a third of the screen.
stage boulder_stage(dice& random, int columns, int rows);

stage model_stage(dice& random);     ///< A boulder of 8,000 triangles.
stage dense_stage(dice& random);     ///< A boulder of a million.
stage interior_stage(dice& random);  ///< 200 pillars in a hall, in no order, seen from among them.
stage crowd_stage(dice& random);     ///< 20,000 instances of four meshes of 120 triangles.
stage smoke_stage(dice& random);     ///< 8,000 blended squares of about 45 pixels a side.

}  // namespace l3d::bench
