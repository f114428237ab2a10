#pragma once

#include <l3d/standard.h>

namespace l3d {

/// A stretch of time. `count()` gives it as a number.
using seconds = std::chrono::duration<double>;

}  // namespace l3d
