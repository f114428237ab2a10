#include <l3d/raster/2d/rim.h>
#include <l3d/raster/rasterizer_2d_imp.h>

#include <bit>
#include <cmath>
#include <limits>
#include <optional>
#include <ranges>

namespace l3d {
namespace {

constexpr std::size_t unlimited_crossings = std::numeric_limits<std::size_t>::max();

/// Units of the grid to a pixel: as many as `grid_edge` allows.
double grid_scale(const rectangle& area) {
  constexpr unsigned largest = 1 << 26, margins = 2 * rasterizer_2d_imp::guard_band;
  return largest >> std::bit_width(std::max(area.width, area.height) + margins);
}

/// Doubles as large as this addend are whole numbers.
double nearest_whole(double value) { return value + 0x1.8p52 - 0x1.8p52; }

/// Whether two edges in a row are both above the picture, or both below it, so that one could stand for them.
bool is_hidden_bend(const grid_edge& first, const grid_edge& second, double bottom) {
  const bool above = std::max({first.from.y, first.to.y, second.to.y}) < 0;
  const bool below = std::min({first.from.y, first.to.y, second.to.y}) > bottom;
  return (above || below) && first.to == second.from;
}

/// The border between columns to cut a slab at, if two would have clearly fewer pairs of edges than the one.
std::optional<double> best_cut(const slab& part) {
  constexpr std::size_t few_edges = 256, polled_edges = 64;
  constexpr double worthwhile = 0.8;
  if (part.edges.size() <= few_edges || part.right - part.left == part.pixel_size) return std::nullopt;

  // The stride is odd, so as not to meet the same side of one rectangle after another.
  const auto polled = part.edges | std::views::stride(part.edges.size() / polled_edges | 1);
  const double count = polled.size();
  double sum = 0;
  for (const grid_edge& each : polled) sum += std::max(each.left(), part.left) + std::min(each.right(), part.right);
  const double mean = nearest_whole(sum / (2 * count * part.pixel_size)) * part.pixel_size;
  const double cut = std::clamp(mean, part.left + part.pixel_size, part.right - part.pixel_size);
  const double before = std::ranges::count_if(polled, [=](const grid_edge& each) { return each.left() < cut; });
  const double after = std::ranges::count_if(polled, [=](const grid_edge& each) { return each.right() > cut; });
  if (before * before + after * after > worthwhile * count * count) return std::nullopt;
  return cut;
}

}  // namespace

std::span<const rim_piece> rim_finder::find(const outline& shape, fill_rule rule, const rectangle& area) {
  const double scale = grid_scale(area), right = area.width * scale, bottom = area.height * scale;
  const point_2d origin(area.x, area.y);
  const auto on_grid = [=](const point_2d& p) {
    return point_2d{nearest_whole((p.x - origin.x) * scale), nearest_whole((p.y - origin.y) * scale)};
  };
  if (edges_.size() < shape.points().size()) edges_.resize(shape.points().size());
  grid_edge *const first = edges_.data(), *end = first;
  shape.for_each_edge([&](const point_2d& from, const point_2d& to) {
    grid_edge edge{on_grid(from), on_grid(to)};
    if ((edge.to.y < 0 || edge.to.y > bottom) && end != first && is_hidden_bend(end[-1], edge, bottom)) {
      edge.from = (--end)->from;
    }
    if (edge.reaches_between(0, right)) *end++ = edge;
  });
  rim_.keep(0);
  divide({{first, end}, 0, right, bottom, scale, rule}, 0);
  return rim_.all();
}

void rim_finder::divide(const slab& part, std::size_t depth) {
  const std::optional<double> cut = best_cut(part);
  if (!cut) return resolve(part);

  if (halves_.size() == depth) halves_.emplace_back();
  if (halves_[depth].size() < part.edges.size()) halves_[depth].resize(part.edges.size());
  grid_edge* const first = halves_[depth].data();
  for (const auto& [left, right] : {std::pair{part.left, *cut}, {*cut, part.right}}) {
    const auto is_in_half = [=](const grid_edge& each) { return each.reaches_between(left, right); };
    grid_edge* const end = std::ranges::copy_if(part.edges, first, is_in_half).out;
    divide({{first, end}, left, right, part.bottom, part.pixel_size, part.rule}, depth + 1);
  }
}

void rim_finder::resolve(const slab& part) {
  constexpr std::size_t always_traced = 512;
  if (part.edges.size() <= always_traced) {
    tracer_->trace(part, unlimited_crossings, rim_);
    return;
  }
  // Tracing is tried for about as long as sampling would take, and within a limit on its memory.
  constexpr double pairs_per_step = 16, steps_per_crossing = 8, most_crossings = 1 << 22;
  const double steps = rim_sampler::steps_for(part), edges = part.edges.size();
  const std::size_t kept = rim_.all().size();
  const auto crossings = static_cast<std::size_t>(std::min(steps / steps_per_crossing, most_crossings));
  if (edges * edges < steps * pairs_per_step && tracer_->trace(part, crossings, rim_)) return;
  rim_.keep(kept);
  sampler_.sample(part, rim_);
}

}  // namespace l3d
