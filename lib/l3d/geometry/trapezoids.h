#pragma once

#include <l3d/geometry/outline.h>
#include <l3d/geometry/polygon.h>

#include <vector>

namespace l3d {

/// Triangles that cover the inside of finite contours exactly once, however they cross or nest: three corners for
/// each, counter-clockwise with y up. They meet corner to corner. Unlike `triangulate`, this adds corners of its own.
std::vector<point_2d> filling_triangles(const outline& contours, fill_rule rule);

}  // namespace l3d
