#pragma once

#include <cmath>
#include <compare>
#include <numbers>

namespace l3d {

/// An angle that knows its unit: write `90_deg`, `degrees(d)` or `radians(r)`.
class angle {
 public:
  constexpr angle() = default;

  constexpr double in_radians() const { return radians_; }
  constexpr double in_degrees() const { return radians_ * (180 / std::numbers::pi); }

  constexpr angle& operator+=(angle other) { return *this = *this + other; }
  constexpr angle& operator-=(angle other) { return *this = *this - other; }

  friend constexpr angle radians(double value);
  friend constexpr angle operator+(angle a, angle b) { return angle{a.radians_ + b.radians_}; }
  friend constexpr angle operator-(angle a, angle b) { return angle{a.radians_ - b.radians_}; }
  friend constexpr angle operator-(angle a) { return angle{-a.radians_}; }
  friend constexpr angle operator*(angle a, double factor) { return angle{a.radians_ * factor}; }
  friend constexpr angle operator*(double factor, angle a) { return a * factor; }
  friend constexpr angle operator/(angle a, double divisor) { return angle{a.radians_ / divisor}; }
  friend constexpr double operator/(angle a, angle b) { return a.radians_ / b.radians_; }
  friend constexpr auto operator<=>(const angle&, const angle&) = default;

 private:
  constexpr explicit angle(double value) : radians_{value} {}

  double radians_ = 0;
};

constexpr angle radians(double value) { return angle{value}; }
constexpr angle degrees(double value) { return radians(value * (std::numbers::pi / 180)); }

inline double sin(angle a) { return std::sin(a.in_radians()); }
inline double cos(angle a) { return std::cos(a.in_radians()); }
inline double tan(angle a) { return std::tan(a.in_radians()); }

inline namespace literals {
constexpr angle operator""_deg(long double value) { return degrees(static_cast<double>(value)); }
constexpr angle operator""_deg(unsigned long long value) { return degrees(static_cast<double>(value)); }
}  // namespace literals

}  // namespace l3d

// `90_deg` works wherever l3d is included, as `90` would.
using l3d::literals::operator""_deg;
