#pragma once

#include <l3d/geometry/mesh.h>
#include <l3d/geometry/shape.h>

namespace l3d {

// All these fit in the cube [−½, ½]³, have normals and texture coordinates, and have y as their axis.
// A texture stands upright on every side and goes once round a curved one, starting from +x. On a top face its upper
// edge lies toward −z, and on a bottom face toward +z.
//
// Calls with the same arguments give the same meshes, so `add(torus())` in a loop makes instances, not copies.

mesh cube();

/// Lies flat at y = 0 and faces up.
mesh square();

// These choose their own detail in a scene.
shape sphere();
shape cylinder();
shape cone();  ///< Its tip is at +y.

/// A ring whose tube is `thickness` across. Throws unless that is above 0 and at most ½.
shape torus(double thickness = 0.25);

// The same, with a fixed number of segments around the axis. They throw unless that is from 3 to 2²⁰.
mesh sphere(int segments);
mesh cylinder(int segments);
mesh cone(int segments);
mesh torus(double thickness, int segments);

}  // namespace l3d
