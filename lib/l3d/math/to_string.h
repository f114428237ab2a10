#pragma once

#include <l3d/math/angle.h>
#include <l3d/math/point.h>

#include <string>

namespace l3d {

// For labels and messages: "1.50", "30°", "(1.50, 0.00, -2.00)". `decimals` is from 0 to 17.
// Unlike `std::format`, these give no sign to a number that rounds to zero, so that a label does not flicker.

std::string to_string(double value, int decimals = 2);
std::string to_string(angle value, int decimals = 0);
std::string to_string(const vector& v, int decimals = 2);
std::string to_string(const point& p, int decimals = 2);
std::string to_string(const vector_2d& v, int decimals = 2);
std::string to_string(const point_2d& p, int decimals = 2);
std::string to_string(const homogeneous& h, int decimals = 2);

}  // namespace l3d
