#pragma once

// What a fill or a stroke should cover, found from the definitions and with none of the library's geometry.

#include <l3d/geometry/polygon.h>
#include <l3d/geometry/stroke.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <numbers>
#include <span>
#include <utility>
#include <vector>

#include "tests/raster_2d/sheet.h"

namespace l3d::testing {

using polygon_list = std::vector<std::vector<point_2d>>;

/// A square picture with 64 × 64 samples in each pixel, one bit each. Shapes are added to what it holds.
class true_area {
 public:
  explicit true_area(int side) : side_{side}, bits_(static_cast<std::size_t>(side) * side * fine) {}

  void fill(const polygon_list& shape, fill_rule rule = fill_rule::non_zero) {
    std::vector<crossing> crossings;
    for (const std::vector<point_2d>& corners : shape) {
      for (std::size_t i = 0; i < corners.size(); ++i) {
        const point_2d from = corners[i], to = corners[(i + 1) % corners.size()];
        const int end = sample_after(std::max(from.y, to.y));
        for (int line = sample_after(std::min(from.y, to.y)); line < end; ++line) {
          const double share = ((line + 0.5) / fine - from.y) / (to.y - from.y);
          const double x = from.x + share * (to.x - from.x) + stagger(line);
          crossings.push_back({line, sample_after(x), from.y < to.y ? 1 : -1});
        }
      }
    }
    std::ranges::sort(crossings, {}, [](const crossing& each) { return std::int64_t{each.line} << 32 | each.sample; });
    int winding = 0;
    for (std::size_t i = 0; i + 1 < crossings.size(); ++i) {
      winding += crossings[i].direction;
      if (is_inside(winding, rule)) set(crossings[i].line, crossings[i].sample, crossings[i + 1].sample);
    }
  }

  /// The slice of a disc that `spoke` sweeps as it turns by that many radians.
  void fill_sector(const point_2d& center, const vector_2d& spoke, double turn) {
    constexpr int steps = 96;
    std::vector<point_2d> corners{center};
    for (int i = 0; i <= steps; ++i) {
      corners.push_back(center + spoke * std::cos(turn * i / steps) + aside(spoke) * std::sin(turn * i / steps));
    }
    fill({corners});
  }

  /// A rectangle for each side, with the joins and caps that SVG describes. Neighbouring corners must differ.
  void stroke(std::span<const point_2d> corners, const stroke_style& style, closure ends = closure::open) {
    const std::size_t count = corners.size(), sides = ends == closure::closed ? count : count - 1;
    const auto along = [&](std::size_t i) {
      return normalized(corners[(i + 1) % count] - corners[i % count]) * (style.width / 2);
    };
    for (std::size_t i = 0; i < sides; ++i) {
      const point_2d to = corners[(i + 1) % count];
      sweep(corners[i], aside(along(i)), to, aside(along(i)));
      if (i + 1 < sides || ends == closure::closed) join(to, along(i), along(i + 1), style);
    }
    if (ends == closure::closed) return;
    cap(corners.front(), -along(0), style.cap);
    cap(corners.back(), along(sides - 1), style.cap);
  }

  /// All that a pen touches which is held square to the curve `at(t)`, in steps that are too fine to show.
  void stroke(const std::function<point_2d(double)>& at, const stroke_style& style) {
    const auto along = [&](double t) { return normalized(at(t + 1e-6) - at(t)) * (style.width / 2); };
    double t = 0, step = 1e-4;
    while (t < 1) {
      const double next = std::min(t + step, 1 - 1e-6);
      const double moved = distance(at(t), at(next));
      const double turn = length(along(next) - along(t)) / (style.width / 2);
      if ((turn > 0.02 || moved > 0.7) && step > 1e-6) {
        step /= 2;
        continue;
      }
      if (turn > 1) fill_sector(at(t), along(t), 2 * std::numbers::pi);
      sweep(at(t), aside(along(t)), at(next), aside(along(next)));
      t = next == 1 - 1e-6 ? 1 : next;
      step = std::min(step * 1.5, 0.01);
    }
    cap(at(0), -along(0), style.cap);
    cap(at(1), along(1 - 1e-6), style.cap);
  }

  /// `in` and `out` are the two directions, half a width long.
  void join(const point_2d& corner, const vector_2d& in, const vector_2d& out, const stroke_style& style) {
    const double turn = std::atan2(cross(in, out), dot(in, out)), outward = turn > 0 ? -1 : 1;
    const vector_2d first = aside(in) * outward, second = aside(out) * outward;
    if (style.join == line_join::round) return fill_sector(corner, first, turn);
    const bool pointed = style.join == line_join::miter && 1 / std::cos(turn / 2) <= style.miter_limit;
    const point_2d tip = corner + first + in * (pointed ? std::tan(std::abs(turn) / 2) : 0);
    fill({{corner, corner + first, tip, corner + second}});
  }

  /// The greatest, in 255ths of a pixel, from what was drawn in white.
  double error_of(const sheet& page) const {
    double greatest = 0;
    page.for_each_pixel([&](pixel p, color value) {
      int count = 0;
      for (int line = p.y * fine; line < (p.y + 1) * fine; ++line) count += std::popcount(bits_[line * side_ + p.x]);
      greatest = std::max(greatest, std::abs(value.g - 255.0 * count / (fine * fine)));
    });
    return greatest;
  }

 private:
  static constexpr int fine = 64;

  struct crossing {
    int line, sample, direction;
  };

  /// Each line's samples are moved along by another amount, so that upright hairlines cannot hide between them.
  static double stagger(int line) { return ((line * 27 % fine + 0.5) / fine - 0.5) / fine; }
  static vector_2d aside(const vector_2d& v) { return {-v.y, v.x}; }
  int sample_after(double place) const {
    return static_cast<int>(std::clamp<double>(std::ceil(place * fine - 0.5), 0, side_ * fine));
  }

  void set(int line, int first, int end) {
    for (int x = first / fine; x * fine < end && first < end; ++x) {
      const std::uint64_t ones = ~std::uint64_t{0};
      bits_[line * side_ + x] |= ones << std::max(first - x * fine, 0) & ones >> std::max((x + 1) * fine - end, 0);
    }
  }

  void sweep(const point_2d& from, const vector_2d& first, const point_2d& to, const vector_2d& second) {
    fill({{from + first, to + second, to - second, from - first}});
  }

  void cap(const point_2d& end, const vector_2d& outward, line_cap kind) {
    if (kind == line_cap::round) fill_sector(end, -aside(outward), std::numbers::pi);
    if (kind == line_cap::square) sweep(end, aside(outward), end + outward, aside(outward));
  }

  int side_;
  std::vector<std::uint64_t> bits_;
};

}  // namespace l3d::testing
