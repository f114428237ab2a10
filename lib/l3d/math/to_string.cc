#include <l3d/math/to_string.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <initializer_list>

namespace l3d {
namespace {

std::string in_brackets(std::initializer_list<double> values, int decimals) {
  std::string text;
  for (const double value : values) text += (text.empty() ? "(" : ", ") + to_string(value, decimals);
  return text + ')';
}

}  // namespace

std::string to_string(double value, int decimals) {
  std::array<char, 330> digits{};  // Enough for the largest double.
  const std::string text{
      digits.data(),
      std::to_chars(digits.begin(), digits.end(), value, std::chars_format::fixed, std::clamp(decimals, 0, 17)).ptr};
  const bool is_minus_zero = text[0] == '-' && text.find_first_not_of("-0.") == std::string::npos;
  return is_minus_zero ? text.substr(1) : text;
}

std::string to_string(angle value, int decimals) { return to_string(value.in_degrees(), decimals) + "°"; }
std::string to_string(const vector& v, int decimals) { return in_brackets({v.x, v.y, v.z}, decimals); }
std::string to_string(const point& p, int decimals) { return in_brackets({p.x, p.y, p.z}, decimals); }
std::string to_string(const vector_2d& v, int decimals) { return in_brackets({v.x, v.y}, decimals); }
std::string to_string(const point_2d& p, int decimals) { return in_brackets({p.x, p.y}, decimals); }
std::string to_string(const homogeneous& h, int decimals) { return in_brackets({h.x, h.y, h.z, h.w}, decimals); }

}  // namespace l3d
