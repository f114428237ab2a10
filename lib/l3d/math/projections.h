#pragma once

#include <l3d/math/angle.h>
#include <l3d/math/matrix.h>
#include <l3d/math/pixel.h>

namespace l3d {

// A projection takes what a camera at the origin sees, looking down −z, to the cube [−1, 1]³, with the near plane at
// z = −1. `near` and `far` are distances in front of the camera. Each throws if its volume is empty.

/// `aspect` is width over height.
matrix perspective(angle vertical_field_of_view, double aspect, double near, double far);

/// A perspective whose window on the near plane need not be centred.
matrix frustum(double left, double right, double bottom, double top, double near, double far);

matrix orthographic(double left, double right, double bottom, double top, double near, double far);

/// Takes the cube [−1, 1]³ to `area`, where y grows downward, and z to [0, 1].
matrix viewport(const rectangle& area);

}  // namespace l3d
