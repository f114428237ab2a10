#pragma once

// The formulas of this folder, for one point at a time.
//
// Each is written once, in the language that C++ and GLSL share: a number is a `real`, three are a `triple`, and a
// choice between numbers is `choose`. Each rasterizer says what those are, and then includes the same text.

#include <algorithm>
#include <cmath>

namespace l3d::formulas {

using real = double;
using std::abs, std::cos, std::exp2, std::floor, std::log2, std::pow, std::sqrt;

inline real min(real a, real b) { return std::min(a, b); }
inline real max(real a, real b) { return a > b ? a : b; }
inline real choose(bool condition, real yes, real no) { return condition ? yes : no; }

#define FORMULA inline
#include <l3d/raster/shading/triples.inc>
// The types come first.
#include <l3d/raster/shading/display.inc>
#include <l3d/raster/shading/microfacets.inc>
#include <l3d/raster/shading/panorama.inc>
#include <l3d/raster/shading/slots.inc>
#undef FORMULA

}  // namespace l3d::formulas
