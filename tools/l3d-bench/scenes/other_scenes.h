#pragma once

// Each of these leans on one feature that the five scenes leave out.

#include "tools/l3d-bench/scenes/props.h"
#include "tools/l3d-bench/scenes/stage.h"

namespace l3d::bench {

stage cube_stage(dice& random);
stage lamps_stage(dice& random);         ///< The interior under four point lights and four spots.
stage foliage_stage(dice& random);       ///< 6,000 alpha-tested, two-sided squares.
stage wireframe_stage(dice& random);     ///< The edges of 100,000 triangles.
stage points_stage(dice& random);        ///< A million, each with its colour.
stage waves_stage(dice& random);         ///< A new mesh of 80,000 triangles each frame.
stage shader_stage(dice& random);        ///< The model, veined by a shader.
stage orthographic_stage(dice& random);  ///< The crowd in a parallel view.

}  // namespace l3d::bench
