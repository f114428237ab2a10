#pragma once

#include <chrono>

namespace l3d {

/// A stretch of time. `count()` gives it as a number.
using seconds = std::chrono::duration<double>;

}  // namespace l3d
