#include <l3d/raster/2d/rim.h>

#include <bit>
#include <cmath>
#include <functional>
#include <random>
#include <utility>

namespace l3d {
namespace {

/// How far the edges run inside the slab, across and down, in pixels.
vector_2d total_run(const slab& part) {
  vector_2d sum;
  for (const grid_edge& each : part.edges) {
    const double inside = std::min(each.right(), part.right) - std::max(each.left(), part.left);
    const double share = inside > 0 ? inside / (each.right() - each.left()) : 1;
    sum += vector_2d{inside, std::min(share * std::abs(each.to.y - each.from.y), part.bottom)};
  }
  return sum / part.pixel_size;
}

}  // namespace

/// The steeper the edges, the more the coverage differs from line to line, and the fewer lines each edge meets.
int rim_sampler::lines_per_column(const slab& part) {
  constexpr double fewest = 32, most = 256;
  const vector_2d run = total_run(part);
  return static_cast<int>(std::min(fewest * (1 + run.y / std::max(run.x, 1.0)), most));
}

double rim_sampler::steps_for(const slab& part) {
  constexpr double rows_per_step = 8;
  const double pixels = (part.right - part.left) * part.bottom / (part.pixel_size * part.pixel_size);
  return lines_per_column(part) * (total_run(part).x + pixels / rows_per_step);
}

void rim_sampler::sample(const slab& part, rim_pieces& rim) {
  constexpr double tolerable_noise = 1.0 / 16;
  constexpr int enough_for_anything = 2048;
  const std::size_t kept = rim.all().size();
  int lines = lines_per_column(part);
  while (sample_with(lines, part, rim) > tolerable_noise && lines < enough_for_anything) {
    rim.keep(kept);
    lines = std::min(4 * lines, enough_for_anything);
  }
}

/// Returns how far the even lines alone would be from the result, in the pixel where that is most.
double rim_sampler::sample_with(int lines, const slab& part, rim_pieces& rim) {
  const int rows = static_cast<int>(part.bottom / part.pixel_size);
  windings_.resize(std::max<std::size_t>(windings_.size(), std::size_t{levels} * (rows + 1)));
  marked_.assign(rows + 1, 0);
  active_.clear();
  waiting_.clear();
  for (const auto& [from, to] : part.edges) {
    if (from.x == to.x) continue;
    const auto [start, end] = std::minmax(from, to, [](const point_2d& a, const point_2d& b) { return a.x < b.x; });
    waiting_.push_back({start.x / part.pixel_size, end.x / part.pixel_size, start.y * levels / part.pixel_size,
                        levels * (to.y - from.y) / (to.x - from.x), from.x < to.x ? 1 : -1});
  }
  std::ranges::sort(waiting_, std::greater{}, &sloped_edge::left);

  // Lines at even steps could fall in with a fine pattern.
  std::minstd_rand random;
  std::uniform_real_distribution jitter{0.0, 1.0};
  int noise = 0;
  for (auto column = static_cast<int>(part.left / part.pixel_size); column * part.pixel_size < part.right; ++column) {
    for (std::vector<int>& changes : changes_) changes.assign(rows + 1, 0);
    for (int line = 0; line < lines; ++line) {
      mark_crossings(column + (line + jitter(random)) / lines, rows);
      add_marked(part.rule, changes_[line % 2]);
    }
    rim_piece* next = rim.room_for(rows);
    for (int row = 0, disagreement = 0; row < rows; ++row) {
      const int even = changes_[0][row], odd = changes_[1][row];
      disagreement += even - odd;
      noise = std::max(noise, std::abs(disagreement));
      const float weight = static_cast<float>(even + odd) / static_cast<float>(levels * lines);
      if (weight != 0) *next++ = {static_cast<float>(column), column + 1.0f, static_cast<float>(row), 0, weight};
    }
    rim.keep_up_to(next);
  }
  return 1.0 * noise / (levels * lines);
}

/// Edges below the picture land in a spare row.
void rim_sampler::mark_crossings(double x, int rows) {
  for (; !waiting_.empty() && waiting_.back().left <= x; waiting_.pop_back()) active_.push_back(waiting_.back());
  std::erase_if(active_, [x](const sloped_edge& each) { return each.right <= x; });
  for (const sloped_edge& each : active_) {
    const double height = each.y + each.slope * (x - each.left);
    const auto level = static_cast<unsigned>(std::clamp<double>(height + 0.5, 0, levels * rows));
    windings_[level] += each.direction;
    marked_[level / levels] |= std::uint64_t{1} << level % levels;
  }
  windings_[std::size_t{levels} * rows] = 0;
}

void rim_sampler::add_marked(fill_rule rule, std::vector<int>& changes) {
  const int rows = static_cast<int>(changes.size()) - 1;
  int winding = 0;
  for (int row = 0; row < rows; ++row) {
    if (marked_[row] == 0) continue;
    int here = 0, below = 0;
    for (std::uint64_t left = std::exchange(marked_[row], 0); left != 0; left &= left - 1) {
      const int level = std::countr_zero(left), was_inside = is_inside(winding, rule) ? 1 : 0;
      winding += std::exchange(windings_[row * levels + level], 0);
      const int weight = (is_inside(winding, rule) ? 1 : 0) - was_inside;
      here += weight * (levels - level);
      below += weight * level;
    }
    changes[row] += here;
    changes[row + 1] += below;
  }
}

}  // namespace l3d
