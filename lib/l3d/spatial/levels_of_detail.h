#pragma once

#include <l3d/geometry/shape.h>

namespace l3d {

/// A shape that a world draws with fewer triangles where it is small on the screen: the coarsest of up to ten
/// simplified meshes whose error is within `draw_options::tolerance`. Its standard mesh, which `cast_ray` and
/// collisions use, is `finest` itself.
///
/// Simplifying keeps seams and open borders where they are, so pieces of a surface still meet. It weighs positions
/// alone: a pattern of vertex colours on a flat area may be lost.
shape with_levels_of_detail(const mesh& finest);

}  // namespace l3d
