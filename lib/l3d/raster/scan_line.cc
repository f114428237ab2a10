#include <l3d/raster/scan_line.h>

#include <algorithm>

namespace l3d {
namespace {

// A product of two sides of a line can need 66 bits.
using wide_integer = __int128;

struct step_range {
  std::int64_t first, last;
};

/// The numbers of steps in `direction` after which one is between the window's two sides that lie across it.
step_range steps_inside(pixel from, pixel direction, const rectangle& window) {
  const bool level = direction.x != 0;
  const std::int64_t low = level ? std::int64_t{window.x} - from.x : std::int64_t{window.y} - from.y;
  const std::int64_t high = low + (level ? window.width : window.height) - 1;
  return direction.x + direction.y > 0 ? step_range{low, high} : step_range{-high, -low};
}

/// Bresenham's choices in closed form: minor · steps / major, rounded.
std::int64_t steps_aside_after(const line_octant& line, std::int64_t steps) {
  if (line.major == 0) return 0;
  return static_cast<std::int64_t>((wide_integer{2} * line.minor * steps + line.major) /
                                   (wide_integer{2} * line.major));
}

/// The inverse: the first step at which the walk is at least `aside` pixels aside.
std::int64_t first_step_aside(const line_octant& line, std::int64_t aside) {
  if (aside <= 0) return 0;
  if (aside > line.minor) return line.major + 1;
  const wide_integer divisor = wide_integer{2} * line.minor;
  return static_cast<std::int64_t>((wide_integer{line.major} * (2 * aside - 1) + divisor - 1) / divisor);
}

}  // namespace

bresenham_walk clipped_walk(pixel from, pixel to, const rectangle& window) {
  bresenham_walk walk{from, to};
  const line_octant& line = walk.line;
  const step_range along = steps_inside(from, line.along, window), aside = steps_inside(from, line.aside, window);
  const std::int64_t first = std::max(along.first, first_step_aside(line, aside.first));
  const std::int64_t last = std::min(along.last, first_step_aside(line, aside.last + 1) - 1);
  walk.pixels_left = std::max<std::int64_t>(last - first + 1, 0);
  if (walk.pixels_left == 0) return walk;

  const std::int64_t moved = steps_aside_after(line, first);
  walk.at = {static_cast<int>(from.x + first * line.along.x + moved * line.aside.x),
             static_cast<int>(from.y + first * line.along.y + moved * line.aside.y)};
  walk.decision += static_cast<std::int64_t>(2 * (wide_integer{line.minor} * first - wide_integer{line.major} * moved));
  return walk;
}

}  // namespace l3d
