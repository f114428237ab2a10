#pragma once

#include <l3d/l3d.h>

// The islands and the sky, all from formulas. The sea is the plane y = 0.

inline const l3d::vector to_sun = normalized(l3d::vector{-0.5, 0.17, -0.85});
inline constexpr l3d::rgb sunlight{1.25, 0.88, 0.56}, skylight{0.46, 0.46, 0.6}, haze{0.93, 0.68, 0.58};

double ground_height(double x, double z);

/// From 0 in the shadow of a hill to 1 in the open.
double sunshine_at(const l3d::point& p);

/// The land above the sea, with its light and shadow painted on.
l3d::mesh terrain();

/// A ball around the origin, to be seen from inside. Its lower half mirrors the upper, as the sea does.
l3d::mesh sky();

/// Ripples, as a pattern of colour and opacity that repeats.
l3d::texture ripples();
