#pragma once

#include <l3d/geometry/mesh.h>

#include <array>

namespace l3d {

// Meshes that show where things are. Calls of `axes` or `grid` with the same argument give the same mesh.

/// A solid arrow whose shaft is `thickness` across. It is empty if `from` is `to`.
mesh arrow(const point& from, const point& to, double thickness = 0.04);

/// Three arrows of length 1 from the origin: x red, y green and z blue.
mesh axes(double thickness = 0.03);

/// Lines on the plane y = 0, one unit apart, that reach `reach` units from the origin each way.
/// Throws unless that is from 0 to 2²⁰.
mesh grid(int reach);

/// The twelve edges between corners in the order of `box::corners` and `camera::volume`.
mesh edges_between(const std::array<point, 8>& corners);

}  // namespace l3d
