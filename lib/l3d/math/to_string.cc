#include <l3d/math/format.h>
#include <l3d/math/to_string.h>

#include <algorithm>
#include <format>
#include <span>

namespace l3d {
namespace {

using formatting::numbers_of;

std::string in_brackets(std::span<const double> values, int decimals) {
  std::string text;
  for (const double value : values) text += (text.empty() ? "(" : ", ") + to_string(value, decimals);
  return text + ')';
}

}  // namespace

std::string to_string(double value, int decimals) {
  const std::string text = std::format("{:.{}f}", value, std::clamp(decimals, 0, 17));
  const bool is_minus_zero = text[0] == '-' && text.find_first_not_of("-0.") == std::string::npos;
  return is_minus_zero ? text.substr(1) : text;
}

std::string to_string(angle value, int decimals) { return to_string(value.in_degrees(), decimals) + "°"; }
std::string to_string(const vector& v, int decimals) { return in_brackets(numbers_of(v), decimals); }
std::string to_string(const point& p, int decimals) { return in_brackets(numbers_of(p), decimals); }
std::string to_string(const vector_2d& v, int decimals) { return in_brackets(numbers_of(v), decimals); }
std::string to_string(const point_2d& p, int decimals) { return in_brackets(numbers_of(p), decimals); }
std::string to_string(const homogeneous& h, int decimals) { return in_brackets(numbers_of(h), decimals); }

}  // namespace l3d
