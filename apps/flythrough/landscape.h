#pragma once

#include <l3d/l3d.h>

// The islands and the sky, all from formulas. The sea is the plane y = 0.

inline const l3d::vector to_sun = normalized(l3d::vector{-0.5, 0.26, -0.85});
inline constexpr l3d::rgb sunlight{1.25, 0.88, 0.56}, skylight{0.46, 0.46, 0.6}, haze{0.93, 0.68, 0.58};

double ground_height(double x, double z);

/// The land above the sea.
l3d::mesh terrain();

/// A panorama of the sky with its sun.
l3d::texture sky();

/// Ripples, as a pattern that repeats.
l3d::texture ripples();
