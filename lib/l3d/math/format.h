#pragma once

// `std::format` and `std::print` for points, vectors, angles, matrices and colours. The specification applies to each
// number: "{:.1f}" gives "(1.5, 0.0, -2.0)" or "30.0°". A matrix is a list of its rows.

#include <l3d/color.h>
#include <l3d/math/angle.h>
#include <l3d/math/matrix.h>
#include <l3d/math/pixel.h>
#include <l3d/math/quaternion.h>

#include <array>
#include <concepts>
#include <cstddef>
#include <format>
#include <string_view>

namespace l3d::formatting {

/// The numbers of a value, in the order in which its braces take them.
constexpr std::array<double, 3> numbers_of(const point& p) { return {p.x, p.y, p.z}; }
constexpr std::array<double, 3> numbers_of(const vector& v) { return {v.x, v.y, v.z}; }
constexpr std::array<double, 2> numbers_of(const point_2d& p) { return {p.x, p.y}; }
constexpr std::array<double, 2> numbers_of(const vector_2d& v) { return {v.x, v.y}; }
constexpr std::array<double, 4> numbers_of(const homogeneous& h) { return {h.x, h.y, h.z, h.w}; }
constexpr std::array<double, 4> numbers_of(const quaternion& q) { return {q.w, q.x, q.y, q.z}; }
constexpr std::array<int, 2> numbers_of(const pixel& p) { return {p.x, p.y}; }
constexpr std::array<int, 4> numbers_of(const color& c) { return {c.r, c.g, c.b, c.a}; }
constexpr std::array<float, 3> numbers_of(const rgb& c) { return {c.r, c.g, c.b}; }

template <class Value, class... Types>
concept one_of = (std::same_as<Value, Types> || ...);

template <class Value>
concept list_of_numbers = one_of<Value, point, vector, point_2d, vector_2d, homogeneous, quaternion, pixel, color, rgb>;

/// Writes lists in brackets, and each number in them as the specification says.
template <class Number>
class list_formatter {
 public:
  constexpr auto parse(std::format_parse_context& context) { return number_.parse(context); }

 protected:
  auto write_number(Number value, auto& context) const {
    return number_.format(value + Number{0}, context);  // The sum turns −0 into 0.
  }

  static auto write_text(std::string_view text, auto& context) {
    auto out = context.out();
    for (const char letter : text) *out++ = letter;
    return out;
  }

  static auto write_list(std::size_t count, auto& context, auto write_item) {
    for (std::size_t i = 0; i < count; ++i) {
      context.advance_to(write_text(i == 0 ? "(" : ", ", context));
      context.advance_to(write_item(i));
    }
    return write_text(")", context);
  }

 private:
  std::formatter<Number> number_;
};

}  // namespace l3d::formatting

template <l3d::formatting::list_of_numbers Value>
struct std::formatter<Value>
    : l3d::formatting::list_formatter<typename decltype(l3d::formatting::numbers_of(Value{}))::value_type> {
  auto format(const Value& value, auto& context) const {
    const auto all = l3d::formatting::numbers_of(value);
    return this->write_list(all.size(), context, [&](size_t i) { return this->write_number(all[i], context); });
  }
};

template <std::size_t N>
struct std::formatter<l3d::square_matrix<N>> : l3d::formatting::list_formatter<double> {
  auto format(const l3d::square_matrix<N>& m, auto& context) const {
    return write_list(N, context, [&](size_t row) {
      return write_list(N, context, [&](size_t column) { return write_number(m(row, column), context); });
    });
  }
};

/// In degrees. A plain "{}" gives 15 digits, which hides the rounding on the way to radians and back.
template <std::same_as<l3d::angle> Angle>
struct std::formatter<Angle> : l3d::formatting::list_formatter<decltype(Angle{}.in_degrees())> {
  constexpr auto parse(format_parse_context& context) {
    if (context.begin() != context.end() && *context.begin() != '}') return this->list_formatter::parse(context);
    format_parse_context plain{".15g"};
    this->list_formatter::parse(plain);
    return context.begin();
  }

  auto format(Angle value, auto& context) const {
    context.advance_to(this->write_number(value.in_degrees(), context));
    return this->write_text("°", context);
  }
};
