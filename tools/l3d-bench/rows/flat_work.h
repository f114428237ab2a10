#pragma once

#include <l3d/image/image.h>
#include <l3d/math/point.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "tools/l3d-bench/harness/row.h"

namespace l3d::bench {

enum class flat_job {
  polygons,
  stars,
  discs,
  strokes,
  rectangles,
  lines,
  faint_lines,
  circles,
  text,
  blits,
  enlarged_blits,
  shrunk_blits
};

constexpr bool is_one_pixel_wide(flat_job job) {
  return job == flat_job::lines || job == flat_job::faint_lines || job == flat_job::circles;
}

/// One thing to draw, inside the square of the work's size whose top left is `corner`.
struct flat_item {
  point_2d corner;
  std::vector<point_2d> points;
  color paint;
};

/// The same things at random places in a 1920×1080 picture, for each contender.
struct flat_work {
  static constexpr color background{40, 40, 40};
  static constexpr double stroke_width = 2;
  static constexpr const char* typeface = "DejaVu Sans";
  static constexpr const char* words = "Sphinx of black quartz, judge my vow";

  flat_work(flat_job job, int size, std::uint32_t seed);

  flat_job job;
  int size;
  std::vector<flat_item> items;
  image sprite;  ///< With every level of alpha.
};

/// Starts each run on a clean picture.
class flat_contender : public contender {
 public:
  flat_contender(flat_job job, int size, std::uint32_t seed) : work_{job, size, seed} {}

  void prepare(int number) override;
  std::optional<image> picture() override { return picture_; }

 protected:
  flat_work work_;
  image picture_{1920, 1080};
};

inline pixel pixel_at(const point_2d& p) { return {static_cast<int>(p.x), static_cast<int>(p.y)}; }

entrant enter_cairo(flat_job job, int size, std::uint32_t seed);
entrant enter_agg(flat_job job, int size, std::uint32_t seed);

/// What a job that is one pixel wide should draw, by the equations of its lines or circles.
image one_pixel_truth(const flat_work& work);

}  // namespace l3d::bench
