#pragma once

// Durations, clocks and `std::function`, for public headers. All of <chrono> and <functional> would make a small app
// a fifth slower to compile.

#include <bits/chrono.h>
#include <bits/std_function.h>
