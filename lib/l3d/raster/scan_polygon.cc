#include <l3d/error.h>
#include <l3d/raster/scan_polygon.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace l3d {
namespace {

constexpr std::int64_t steps_per_pixel = 256;

/// In 256ths of a pixel, from the centre of pixel 0.
std::int64_t snapped_from_center(double coordinate) {
  if (!(std::abs(coordinate) <= polygon_scanner::max_coordinate)) throw error{"a polygon to scan is too large"};
  return std::llrint(coordinate * steps_per_pixel) - steps_per_pixel / 2;
}

constexpr std::int64_t quotient_rounded_up(std::int64_t numerator, std::int64_t denominator) {
  return numerator / denominator + (numerator % denominator > 0 ? 1 : 0);
}

}  // namespace

void polygon_scanner::scan(const outline& shape, fill_rule rule, const rectangle& window,
                           const std::function<void(std::span<const pixel_span>)>& visit) {
  constexpr std::size_t batch = 1024;
  waiting_.clear();
  active_.clear();
  spans_.clear();
  shape.for_each_edge([&](const point_2d& from, const point_2d& to) { add_edge(from, to, window); });
  std::ranges::sort(waiting_, std::greater{}, &edge::top);

  for (int y = 0; !waiting_.empty() || !active_.empty(); ++y) {
    if (active_.empty()) y = waiting_.back().top;
    for (; !waiting_.empty() && waiting_.back().top == y; waiting_.pop_back()) active_.push_back(waiting_.back());
    add_spans(y, rule, window);
    std::erase_if(active_, [y](const edge& each) { return each.bottom == y + 1; });
    if (spans_.size() >= batch) {
      visit(spans_);
      spans_.clear();
    }
  }
  if (!spans_.empty()) visit(spans_);
}

void polygon_scanner::add_edge(const point_2d& from, const point_2d& to, const rectangle& window) {
  const bool down = from.y < to.y;
  const point_2d &upper = down ? from : to, &lower = down ? to : from;
  const std::int64_t x = snapped_from_center(upper.x), dx = snapped_from_center(lower.x) - x;
  const std::int64_t y = snapped_from_center(upper.y), dy = snapped_from_center(lower.y) - y;
  const std::int64_t top = std::max<std::int64_t>(quotient_rounded_up(y, steps_per_pixel), window.y);
  const std::int64_t bottom = std::min(quotient_rounded_up(y + dy, steps_per_pixel), window.bottom());
  if (top >= bottom) return;
  waiting_.push_back({.top = static_cast<int>(top),
                      .bottom = static_cast<int>(bottom),
                      .winding = down ? 1 : -1,
                      .numerator = x * dy + (top * steps_per_pixel - y) * dx,
                      .step = steps_per_pixel * dx,
                      .denominator = steps_per_pixel * dy});
}

// [scan-row]
void polygon_scanner::add_spans(int y, fill_rule rule, const rectangle& window) {
  for (edge& each : active_) {
    each.column =
        std::clamp<std::int64_t>(quotient_rounded_up(each.numerator, each.denominator), window.x, window.right());
    each.numerator += each.step;
  }
  std::ranges::sort(active_, {}, &edge::column);

  int winding = 0, left = 0;
  for (const edge& each : active_) {
    const int column = static_cast<int>(each.column);
    if (is_inside(winding, rule) && left < column) spans_.push_back({y, left, column});
    winding += each.winding;
    left = column;
  }
}
// [/scan-row]

}  // namespace l3d
