#pragma once

// Each of these leans on one feature that the five scenes leave out.

#include "tools/l3d-bench/scenes/props.h"
#include "tools/l3d-bench/scenes/scene.h"

namespace l3d::bench {

scene cube_scene(dice& random);
scene lamps_scene(dice& random);         ///< The interior under four point lights and four spots.
scene foliage_scene(dice& random);       ///< 6,000 alpha-tested, two-sided squares.
scene wireframe_scene(dice& random);     ///< The edges of 100,000 triangles.
scene points_scene(dice& random);        ///< A million, each with its colour.
scene waves_scene(dice& random);         ///< A new mesh of 80,000 triangles each frame.
scene shader_scene(dice& random);        ///< The model, veined by a shader.
scene orthographic_scene(dice& random);  ///< The crowd in a parallel view.

}  // namespace l3d::bench
