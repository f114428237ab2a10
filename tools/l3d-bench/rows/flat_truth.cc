#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "tools/l3d-bench/rows/flat_work.h"

namespace l3d::bench {
namespace {

void mix_into(image& picture, pixel at, color paint) {
  if (!picture.bounds().contains(at)) return;
  const color behind = picture.color_at(at);
  const auto mixed = [&](int old, int added) {
    return static_cast<int>(std::lround(std::lerp(old, added, paint.a / 255.0)));
  };
  picture.true_pixels()[at] =
      color{mixed(behind.r, paint.r), mixed(behind.g, paint.g), mixed(behind.b, paint.b)}.packed();
}

/// The nearest pixel at each step along the longer axis. A half rounds away from the start.
void add_true_line(image& picture, pixel from, pixel to, color paint) {
  const int dx = to.x - from.x, dy = to.y - from.y, steps = std::max(std::abs(dx), std::abs(dy));
  for (int i = 0; i <= steps; ++i) {
    const auto part_of = [&](int way) { return static_cast<int>(std::lround(1.0 * way * i / std::max(steps, 1))); };
    mix_into(picture, from + pixel{part_of(dx), part_of(dy)}, paint);
  }
}

/// The nearest pixel to y = ±√(r² − x²) where that is flatter than 45°, and likewise with x and y swapped.
void add_true_circle(image& picture, pixel center, int radius, color paint) {
  for (int x = -radius; x <= radius; ++x) {
    const auto y = static_cast<int>(std::lround(std::sqrt(radius * radius - x * x)));
    if (std::abs(x) > y) continue;
    for (const pixel offset : {pixel{x, y}, {x, -y}, {y, x}, {-y, x}}) mix_into(picture, center + offset, paint);
  }
}

}  // namespace

image one_pixel_truth(const flat_work& work) {
  image picture{1920, 1080, flat_work::background};
  for (const flat_item& item : work.items) {
    if (work.job == flat_job::circles) {
      add_true_circle(picture, pixel_at(item.corner + vector_2d(work.size, work.size) / 2), work.size / 2, item.paint);
    } else {
      add_true_line(picture, pixel_at(item.points[0]), pixel_at(item.points[1]), item.paint);
    }
  }
  return picture;
}

}  // namespace l3d::bench
