#pragma once

#include <l3d/geometry/mesh.h>

namespace l3d {

// With `cube`, the five regular solids. These four have their corners on `sphere()`, flat faces, and the whole of a
// texture spread over each face's circumcircle. Every call gives the same mesh.

mesh tetrahedron();
mesh octahedron();
mesh dodecahedron();
mesh icosahedron();

}  // namespace l3d
