#include <l3d/raster/2d/column_coverage.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace l3d {
namespace {

/// An edge that is not upright. The column runs from x = 0 to 1, and its top is at y = 0.
struct column_edge {
  point_2d left, right;
  int direction;  ///< 1 if it runs right, and −1 if left.

  double y_at(double x) const { return left.y + (right.y - left.y) * (x - left.x) / (right.x - left.x); }
};

/// How much of the pixel from y = 0 to 1 lies below a line that crosses it from y = `top` down to `bottom`.
double share_below(double top, double bottom) {
  if (bottom - top < 1e-9) return std::clamp(1 - top, 0.0, 1.0);
  const double enters = std::clamp(-top / (bottom - top), 0.0, 1.0);
  const double leaves = std::clamp((1 - top) / (bottom - top), 0.0, 1.0);
  return enters + (leaves - enters) * (1 - std::lerp(top, bottom, (enters + leaves) / 2));
}

/// Whether every edge goes right across the slice, and they lie in the given order on both of its sides.
bool is_plain(const std::vector<column_edge>& edges, double left, double right) {
  const auto is_in_order = [&](double x) {
    return std::ranges::is_sorted(edges, {}, [x](const column_edge& each) { return each.y_at(x); });
  };
  const auto goes_across = [=](const column_edge& each) { return each.left.x <= left && each.right.x >= right; };
  return std::ranges::all_of(edges, goes_across) && is_in_order(left) && is_in_order(right);
}

struct sliced_column {
  static constexpr double thinnest = 1.0 / 1024;

  // [slices]
  void add_slice(std::vector<column_edge> edges, double left, double right) {
    const double middle = (left + right) / 2;
    std::erase_if(edges, [=](const column_edge& each) { return each.right.x <= left || each.left.x >= right; });
    std::ranges::sort(edges, {}, [=](const column_edge& each) { return each.y_at(middle); });
    if (right - left > thinnest && !is_plain(edges, left, right)) {
      add_slice(edges, left, middle);
      add_slice(edges, middle, right);
      return;
    }

    int winding = 0;
    for (const column_edge& each : edges) {
      if (each.left.x > middle || each.right.x <= middle) continue;
      const bool was_inside = is_inside(winding, rule);
      winding += each.direction;
      if (is_inside(winding, rule) == was_inside) continue;
      add_area_below(each.y_at(left), each.y_at(right), was_inside ? left - right : right - left);
    }
  }
  // [/slices]

  void add_area_below(double one_end, double other_end, double width) {
    const auto [top, bottom] = std::minmax(one_end, other_end);
    const double rows = changes.size();
    double above = 0;
    for (auto row = static_cast<std::size_t>(std::clamp(top, 0.0, rows)); row < changes.size() && above < 1; ++row) {
      const double share = share_below(top - row, bottom - row);
      changes[row] += width * (share - above);
      above = share;
    }
  }

  fill_rule rule;
  std::vector<double> changes;  ///< Each pixel's area less that of the one above, so only those near an edge change.
};

}  // namespace

std::vector<double> column_coverage(const outline& shape, fill_rule rule, pixel top, int height) {
  const vector_2d corner(top.x, top.y);
  std::vector<column_edge> edges;
  shape.for_each_edge([&](const point_2d& start, const point_2d& end) {
    const point_2d from = start - corner, to = end - corner;
    if (from.x < to.x && to.x > 0 && from.x < 1) edges.push_back({from, to, 1});
    if (to.x < from.x && from.x > 0 && to.x < 1) edges.push_back({to, from, -1});
  });
  sliced_column column{rule, std::vector<double>(height)};
  column.add_slice(std::move(edges), 0, 1);

  std::vector<double> coverage(height);
  std::partial_sum(column.changes.begin(), column.changes.end(), coverage.begin());
  for (double& share : coverage) share = std::clamp(share, 0.0, 1.0);
  return coverage;
}

}  // namespace l3d
