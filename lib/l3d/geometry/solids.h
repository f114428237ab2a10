#pragma once

#include <l3d/geometry/curves.h>
#include <l3d/geometry/mesh.h>
#include <l3d/geometry/shape.h>
#include <l3d/math/angle.h>

#include <vector>

namespace l3d {

// Solids made by moving a flat figure. They have normals, which are sharp where faces meet at more than `crease`, and
// texture coordinates. A `section` is a simple polygon of either winding; each function throws if it has no area.

/// The section, which lies in the xy plane, pulled along z from −depth/2 to depth/2. Throws unless `depth` is above 0.
mesh extrusion(const std::vector<point_2d>& section, double depth, angle crease = 40_deg);
mesh extrusion(const std::vector<point_2d>& section, const std::vector<std::vector<point_2d>>& holes, double depth,
               angle crease = 40_deg);

/// The section carried along `path` at right angles to it, without twisting. Where the path starts, the section's y is
/// as near to up as can be. Corners are mitred, and an open path gets caps. Throws unless there are two distinct
/// points.
mesh sweep(const std::vector<point_2d>& section, const std::vector<point>& path, closure ends = closure::open,
           angle crease = 40_deg);

/// The profile turned about the y axis; its x is the distance from that axis. A profile that runs upward faces outward.
/// It is not capped: start and end on the axis for that. Throws unless there are 2 points, and 3 to 2²⁰ segments.
mesh revolution(const std::vector<point_2d>& profile, int segments, angle crease = 40_deg);

/// The same, choosing its own number of segments in a scene.
shape revolution(const std::vector<point_2d>& profile, angle crease = 40_deg);

}  // namespace l3d
