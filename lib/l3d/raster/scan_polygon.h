#pragma once

#include <l3d/geometry/outline.h>
#include <l3d/geometry/polygon.h>
#include <l3d/math/pixel.h>
#include <l3d/standard.h>

#include <cstdint>
#include <span>
#include <vector>

namespace l3d {

/// The pixels of row `y` from `left` up to, but not including, `right`.
struct pixel_span {
  int y = 0, left = 0, right = 0;
  friend constexpr bool operator==(const pixel_span&, const pixel_span&) = default;
};

/// The scan-line fill. Corners are rounded to 1/256 of a pixel. A pixel is inside if its centre is, or if its centre is
/// on a top or left edge, so polygons that share an edge share no pixel and leave no gap.
class polygon_scanner {
 public:
  static constexpr double max_coordinate = 1 << 20;

  /// Calls `visit` with batches of spans inside `window`, from the top down.
  /// Throws if a coordinate is beyond ±`max_coordinate` or not finite: clip such a shape first.
  void scan(const outline& shape, fill_rule rule, const rectangle& window,
            const std::function<void(std::span<const pixel_span>)>& visit);

 private:
  struct edge {
    int top, bottom;  ///< Its rows, without `bottom`.
    int winding;

    // The first pixel whose centre is on or right of the edge is ⌈numerator / denominator⌉.
    std::int64_t numerator, step, denominator;
    std::int64_t column = 0;
  };

  void add_edge(const point_2d& from, const point_2d& to, const rectangle& window);
  void add_spans(int y, fill_rule rule, const rectangle& window);

  std::vector<edge> waiting_, active_;
  std::vector<pixel_span> spans_;
};

}  // namespace l3d
