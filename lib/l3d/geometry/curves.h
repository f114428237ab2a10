#pragma once

// Curves through or near control points, which are all `point_2d` or all `point`, in a vector, array or span.
// The parameter t runs from 0 to 1 over the whole curve.

#include <l3d/error.h>
#include <l3d/math/point.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace l3d {

template <class Points>
concept control_points = std::ranges::contiguous_range<Points> && any_point<std::ranges::range_value_t<Points>>;

/// A point of a curve, and the derivative by t there.
template <any_point Point>
struct curve_point {
  Point position;
  decltype(Point{} - Point{}) tangent;
};

/// De Casteljau's algorithm, which uses up `points`: interpolate between neighbours until only one point is left.
// [de-casteljau]
template <any_point Point>
curve_point<Point> de_casteljau(std::span<Point> points, double t) {
  curve_point<Point> result;
  for (std::size_t left = points.size() - 1; left > 0; --left) {
    result.tangent = (points[1] - points[0]) * static_cast<double>(points.size() - 1);
    for (std::size_t i = 0; i < left; ++i) points[i] = lerp(points[i], points[i + 1], t);
  }
  result.position = points[0];
  return result;
}
// [/de-casteljau]

/// The Bézier curve of any degree. Throws if there is no control point.
template <control_points Points, class Point = std::ranges::range_value_t<Points>>
curve_point<Point> bezier_at(const Points& controls, double t) {
  if (std::ranges::empty(controls)) throw error{"a Bézier curve needs a control point"};
  std::array<Point, 4> few;
  if (std::ranges::size(controls) <= few.size()) {
    return de_casteljau(std::span<Point>{few.begin(), std::ranges::copy(controls, few.begin()).out}, t);
  }
  std::vector<Point> many(std::ranges::begin(controls), std::ranges::end(controls));
  return de_casteljau(std::span{many}, t);
}

enum class spline {
  b_spline,     ///< Uniform and cubic. It passes near its control points, and its curvature has no jumps.
  catmull_rom,  ///< It passes through its control points.
};

/// An open spline runs from its first control point to its last. A closed one comes round to where it began.
enum class closure { open, closed };

/// A spline has one cubic piece from each control point to the next.
constexpr std::size_t spline_pieces(std::size_t controls, closure ends) {
  return ends == closure::closed || controls == 0 ? controls : controls - 1;
}

/// One of those pieces, as the control points of a Bézier curve.
template <control_points Points, class Point = std::ranges::range_value_t<Points>>
std::array<Point, 4> spline_piece(spline kind, const Points& controls, std::size_t piece,
                                  closure ends = closure::open) {
  const std::size_t count = std::ranges::size(controls);
  const auto at = [&](std::size_t i) { return std::ranges::data(controls)[i % count]; };
  const bool open = ends == closure::open;
  const Point b = at(piece), c = at(piece + 1);

  // An end has no neighbour beyond it, so it gets the mirror image of the one it has.
  const Point a = open && piece == 0 ? lerp(c, b, 2) : at(piece + count - 1);
  const Point d = open && piece + 2 >= count ? lerp(b, c, 2) : at(piece + 2);

  // [spline-piece]
  if (kind == spline::catmull_rom) return {b, b + (c - a) / 6, c - (d - b) / 6, c};
  return {b + ((a - b) + (c - b)) / 6, lerp(b, c, 1.0 / 3), lerp(b, c, 2.0 / 3), c + ((b - c) + (d - c)) / 6};
  // [/spline-piece]
}

/// Each piece takes an equal share of t. Throws if there are fewer than two control points.
template <control_points Points, class Point = std::ranges::range_value_t<Points>>
curve_point<Point> spline_at(spline kind, const Points& controls, double t, closure ends = closure::open) {
  if (std::ranges::size(controls) < 2) throw error{"a spline needs two control points"};
  const auto pieces = static_cast<double>(spline_pieces(std::ranges::size(controls), ends));
  const auto piece = static_cast<std::size_t>(t > 0 ? std::min(t * pieces, pieces - 1) : 0);
  curve_point<Point> result = bezier_at(spline_piece(kind, controls, piece, ends), t * pieces - piece);
  result.tangent *= pieces;
  return result;
}

}  // namespace l3d
