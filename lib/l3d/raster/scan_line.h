#pragma once

// Three ways to choose the pixels of a line. Each calls `visit(scan_step)` once a pixel, from `from` to `to`.

#include <l3d/math/pixel.h>

#include <cmath>
#include <cstdint>
#include <cstdlib>

namespace l3d {

/// One pixel of a line or curve, as an algorithm lights it.
struct scan_step {
  pixel at;

  /// Bresenham and midpoint methods: the parameter whose sign chooses the next pixel.
  /// The other methods: the exact coordinate that was rounded to get this one.
  double decision = 0;
};

/// A line as seen from its own octant, where it runs `major` pixels along and `minor` ≤ `major` pixels aside.
// [line-octant]
struct line_octant {
  constexpr line_octant(pixel from, pixel to) {
    const std::int64_t dx = std::int64_t{to.x} - from.x, dy = std::int64_t{to.y} - from.y;
    const int sign_x = dx < 0 ? -1 : 1, sign_y = dy < 0 ? -1 : 1;
    // Factors of 0 and 1, since the processor cannot guess which way a line will lean.
    const int steep = static_cast<int>(dy * sign_y > dx * sign_x), shallow = 1 - steep;
    along = {shallow * sign_x, steep * sign_y};
    aside = {steep * sign_x, shallow * sign_y};
    major = dx * along.x + dy * along.y;
    minor = dx * aside.x + dy * aside.y;
  }

  std::int64_t major = 0, minor = 0;
  pixel along, aside;  ///< One step in each of the two directions.
};
// [/line-octant]

/// The pixel whose index is nearest to (x, y). Both must fit an `int`.
inline pixel rounded(double x, double y) {
  return {static_cast<int>(std::floor(x + 0.5)), static_cast<int>(std::floor(y + 0.5))};
}

/// Evaluates y = m·x + b in each column, or x = m·y + b in each row if the line is steep.
// [slope-intercept]
template <class Visit>
void slope_intercept_line(pixel from, pixel to, Visit visit) {
  const line_octant line{from, to};
  const bool steep = line.along.x == 0;
  const double x0 = steep ? from.y : from.x, y0 = steep ? from.x : from.y;
  const double x1 = steep ? to.y : to.x, y1 = steep ? to.x : to.y;
  const double m = x1 == x0 ? 0 : (y1 - y0) / (x1 - x0), b = y0 - m * x0;
  for (std::int64_t i = 0; i <= line.major; ++i) {
    const double x = x1 < x0 ? x0 - i : x0 + i, y = m * x + b;
    visit(scan_step{steep ? rounded(y, x) : rounded(x, y), y});
  }
}
// [/slope-intercept]

/// The digital differential analyser adds the same small step again and again.
// [dda]
template <class Visit>
void dda_line(pixel from, pixel to, Visit visit) {
  const line_octant line{from, to};
  const vector_2d step = (to.center() - from.center()) / std::max<double>(line.major, 1);
  vector_2d moved;
  for (std::int64_t i = 0; i <= line.major; ++i, moved += step) {
    const point_2d exact = point_2d(from.x, from.y) + moved;
    visit(scan_step{rounded(exact.x, exact.y), line.along.x == 0 ? exact.x : exact.y});
  }
}
// [/dda]

/// A run of Bresenham's algorithm, ready to start.
// [bresenham]
struct bresenham_walk {
  constexpr bresenham_walk(pixel from, pixel to)
      : line{from, to}, at{from}, decision{2 * line.minor - line.major}, pixels_left{line.major + 1} {}

  template <class Visit>
  constexpr void run(Visit visit) {
    while (pixels_left > 0) {
      visit(scan_step{at, static_cast<double>(decision)});
      if (--pixels_left == 0) break;
      // All ones if p < 0, which takes back the step aside. The processor would often guess a branch here wrong.
      const std::int64_t straight = decision >> 63;
      at.x += line.along.x + static_cast<int>(~straight & line.aside.x);
      at.y += line.along.y + static_cast<int>(~straight & line.aside.y);
      decision += 2 * (line.minor - line.major) + (straight & 2 * line.major);
    }
  }

  line_octant line;
  pixel at;
  std::int64_t decision, pixels_left;
};
// [/bresenham]

/// The part of the line's walk that lies in `window`: the same pixels and parameters, found without the walking.
bresenham_walk clipped_walk(pixel from, pixel to, const rectangle& window);

/// Whole numbers only. Where the line passes halfway between two pixels, it takes the one nearer to `to`.
template <class Visit>
constexpr void bresenham_line(pixel from, pixel to, Visit visit) {
  bresenham_walk{from, to}.run(visit);
}

/// Only the steps inside `window`, in time that follows their number.
template <class Visit>
void bresenham_line(pixel from, pixel to, const rectangle& window, Visit visit) {
  bresenham_walk walk = window.contains(from) && window.contains(to) ? bresenham_walk{from, to}  //
                                                                     : clipped_walk(from, to, window);
  walk.run(visit);
}

}  // namespace l3d
