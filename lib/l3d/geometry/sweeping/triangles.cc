// The polygon falls into pieces that the sweep line cuts only once, and each is cut into triangles as the line goes by.

#include <l3d/geometry/polygon.h>

#include <map>
#include <optional>
#include <utility>

#include "l3d/geometry/sweeping/swept_corner.h"

namespace l3d {
namespace {

enum class piece_side { floor, ceiling };

/// What is left of a piece behind the sweep line: one corner, and then concave ones that are all on one side.
struct funnel {
  std::vector<std::uint32_t> corners;
  piece_side side = piece_side::floor;
};

/// The inside above one floor. Where two have merged, they keep their funnels until the next corner.
struct swept_region {
  funnel lower;
  std::optional<funnel> upper;
};

class triangle_sweep {
 public:
  explicit triangle_sweep(const ringed_polygon& polygon) : polygon_{polygon}, floor_from_(polygon.points.size()) {}

  std::vector<std::uint32_t> triangles() && {
    for (const swept_corner& here : swept_corners(polygon_)) {
      cut_repeats_of(here);
      pass(here);
    }
    return std::move(triangles_);
  }

 private:
  void cut_repeats_of(const swept_corner& here) {
    const index_ring& ring = polygon_.rings[here.ring];
    for (std::size_t place = here.place + 1; polygon_.points[ring[place % ring.size()]] == here.at; ++place) {
      triangles_.insert(triangles_.end(), {here.index, ring[place % ring.size()], ring[(place + 1) % ring.size()]});
    }
  }

  void pass(const swept_corner& here) {
    std::optional<funnel> above;
    if (here.ends_floor) {
      swept_region ended = std::move(floors_.extract(floor_from_[here.previous]).mapped());
      const bool is_last = !here.starts_floor && !here.has_inside_below;
      if (ended.upper || is_last) close(ended.lower, here.index);
      if (ended.upper && is_last) close(*ended.upper, here.index);
      if (is_last) return;
      above = std::move(ended.upper ? *ended.upper : ended.lower);
    }

    const auto next_floor = floors_.upper_bound({here.at, here.at});
    swept_region* const below =
        here.has_inside_below && next_floor != floors_.begin() ? &std::prev(next_floor)->second : nullptr;
    if (below != nullptr) {
      if (here.starts_floor) above = split(*below);
      if (below->upper) close(*std::exchange(below->upper, std::nullopt), here.index);
      extend(below->lower, here.index, piece_side::ceiling);
    }

    if (here.starts_floor && !above) above.emplace();
    if (above) extend(*above, here.index, piece_side::floor);
    if (here.starts_floor) {
      floor_from_[here.index] = floors_.insert(next_floor, {{here.at, here.next_at}, {std::move(*above)}});
    } else if (below != nullptr) {
      below->upper = std::move(above);
    }
  }

  /// Takes the upper part from a region that a corner splits. The cut goes back to the region's last corner.
  static funnel split(swept_region& region) {
    if (region.upper) return *std::exchange(region.upper, std::nullopt);
    funnel fresh{{region.lower.corners.back()}};
    if (region.lower.side == piece_side::floor) std::swap(fresh, region.lower);
    return fresh;
  }

  void extend(funnel& piece, std::uint32_t next, piece_side side) {
    std::vector<std::uint32_t>& corners = piece.corners;
    if (side != piece.side && corners.size() > 1) {
      const std::uint32_t last = corners.back();
      close(piece, next);
      corners = {last};
    }
    piece.side = side;
    while (corners.size() > 1) {
      const auto [a, b] = last_edge(piece);
      if (turn_at(polygon_.points[a], polygon_.points[b], polygon_.points[next]) <= 0) break;
      cut_last(piece, next);
    }
    corners.push_back(next);
  }

  void close(funnel piece, std::uint32_t next) {
    while (piece.corners.size() > 1) cut_last(piece, next);
  }

  void cut_last(funnel& piece, std::uint32_t next) {
    const auto [a, b] = last_edge(piece);
    triangles_.insert(triangles_.end(), {a, b, next});
    piece.corners.pop_back();
  }

  /// With the inside on its left.
  static std::pair<std::uint32_t, std::uint32_t> last_edge(const funnel& piece) {
    const std::uint32_t earlier = piece.corners.end()[-2], later = piece.corners.back();
    return piece.side == piece_side::floor ? std::pair{earlier, later} : std::pair{later, earlier};
  }

  const ringed_polygon& polygon_;
  std::multimap<swept_edge, swept_region> floors_;  ///< Those that the sweep line cuts, from the bottom up.
  std::vector<decltype(floors_)::iterator> floor_from_;
  std::vector<std::uint32_t> triangles_;
};

}  // namespace

std::vector<std::uint32_t> sweep_into_triangles(const ringed_polygon& polygon) {
  return triangle_sweep{polygon}.triangles();
}

}  // namespace l3d
