// The exact rim of a slab. The winding number just above an edge changes only where another edge crosses it. So for
// each edge: find that number at its left end and all its crossings, sort those, and walk along it.

#if defined(L3D_RIM_TRACER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_RIM_TRACER_INL_H
#undef L3D_RIM_TRACER_INL_H
#else
#define L3D_RIM_TRACER_INL_H
#endif

#include <l3d/raster/2d/pixels-inl.h>
#include <l3d/raster/2d/rim.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <vector>

HWY_BEFORE_NAMESPACE();
namespace l3d::kernels_2d::HWY_NAMESPACE {

HWY_INLINE integers whole(int value) { return hn::Set(as_integers, value); }

/// As many edges as a vector has lanes. Neighbours in an outline lie close together, so their bounds tell much.
struct edge_group {
  /// Lanes that are left over get edges of no length, which cross nothing.
  HWY_INLINE void assign(std::span<const grid_edge> edges) {
    for (auto* const values : {&from_x, &from_y, &to_x, &to_y}) values->fill(-1);
    box_2d around;
    for (std::size_t i = 0; i < edges.size(); ++i) {
      const auto [from, to] = edges[i];
      from_x[i] = from.x;
      from_y[i] = from.y;
      to_x[i] = to.x;
      to_y[i] = to.y;
      around.include(from);
      around.include(to);
    }
    bounds = around;
    std::ranges::copy(from_x, whole_from_x.begin());
    std::ranges::copy(to_x, whole_to_x.begin());
  }

  alignas(64) std::array<double, lanes> from_x, from_y, to_x, to_y;
  std::array<std::int32_t, lanes> whole_from_x, whole_to_x;
  box_2d bounds;
};

/// The line through an edge that is not upright.
class edge_line {
 public:
  explicit HWY_INLINE edge_line(const grid_edge& edge)
      : along_{(edge.to - edge.from) * std::copysign(1.0, edge.to.x - edge.from.x)},
        offset_{along_.y * edge.from.x - along_.x * edge.from.y} {}

  /// In proportion to how far each point is below the line. The sign is exact, so all edges agree on their order.
  HWY_INLINE floats depths_of(const std::array<double, lanes>& x, const std::array<double, lanes>& y) const {
    const hn::Half<decltype(as_floats)> as_half;
    const hn::Rebind<double, decltype(as_half)> as_doubles;
    const auto half = [&](int first) HWY_ATTR {
      const auto at_top =
          hn::NegMulAdd(hn::LoadU(as_doubles, &x[first]), hn::Set(as_doubles, along_.y), hn::Set(as_doubles, offset_));
      return hn::DemoteTo(as_half, hn::MulAdd(hn::LoadU(as_doubles, &y[first]), hn::Set(as_doubles, along_.x), at_top));
    };
    return hn::Combine(as_floats, half(lanes / 2), half(0));
  }

 private:
  vector_2d along_;
  double offset_;
};

class pairwise_tracer final : public rim_tracer {
 public:
  bool trace(const slab& part, std::size_t most_crossings, rim_pieces& rim) override {
    const std::size_t edges = part.edges.size(), group_count = (edges + lanes - 1) / lanes;
    if (groups_.size() < group_count) groups_.resize(group_count);
    for (std::size_t first = 0; first < edges; first += lanes) {
      groups_[first / lanes].assign(part.edges.subspan(first, std::min<std::size_t>(edges - first, lanes)));
    }

    // Each stage is done for a batch of edges, so that one edge's wrongly guessed branch holds up little else.
    for (std::size_t next = 0; next < edges;) {
      std::size_t count = 0, crossings = 0;
      for (; next < edges && count < batch_.size(); ++next) {
        const grid_edge& edge = part.edges[next];
        if (edge.from.x == edge.to.x || std::min(edge.from.y, edge.to.y) >= part.bottom) continue;
        crossed_edge& line = batch_[count++];
        line.begin = crossings;
        find_crossings(part, next, {groups_.data(), group_count}, line);
        crossings = line.end;
      }
      if (crossings > most_crossings) return false;
      most_crossings -= crossings;
      if (stretches_.size() < crossings + count) stretches_.resize(crossings + count);
      stretch* end = stretches_.data();
      for (int i = 0; i < static_cast<int>(count); ++i) end = walk(i, part.rule, end);
      add_pieces({stretches_.data(), end}, 1 / part.pixel_size, rim);
    }
    return true;
  }

 private:
  /// Twice its x on the grid, plus 1 if the winding number rises there rather than falls.
  using crossing = std::int32_t;

  /// The part of an edge that is in the slab.
  struct crossed_edge {
    point_2d from;
    double slope;
    int direction, left, right;
    int winding;             ///< Just above its left end.
    std::size_t begin, end;  ///< In `crossings_`.
  };

  /// A part of one of the batch's edges that is rim.
  struct stretch {
    int left, right, weight, edge;
  };

  /// −1 where the depth is negative, and 0 elsewhere.
  static HWY_INLINE integers is_above(floats depths) { return hn::ShiftRight<31>(hn::BitCast(as_integers, depths)); }

  HWY_INLINE void find_crossings(const slab& part, std::size_t index, std::span<const edge_group> groups,
                                 crossed_edge& line) {
    const grid_edge& edge = part.edges[index];
    const double left = std::max(edge.left(), part.left), right = std::min(edge.right(), part.right);
    const double top = std::min(edge.from.y, edge.to.y), bottom = std::max(edge.from.y, edge.to.y);
    line.from = edge.from;
    line.slope = (edge.to.y - edge.from.y) / (edge.to.x - edge.from.x);
    line.direction = edge.direction();
    line.left = static_cast<int>(left);
    line.right = static_cast<int>(right);

    const std::size_t room = line.begin + 2 * part.edges.size() + lanes;
    if (crossings_.size() < room) crossings_.resize(2 * room);
    crossing* end = crossings_.data() + line.begin;
    const edge_line through{edge};
    const integers start = whole(line.left), stop = whole(line.right);
    const auto if_past_start = [=](integers x, integers value)
                                   HWY_ATTR { return hn::IfThenElseZero(hn::Gt(x, start), value); };
    integers winding = whole(0);
    std::size_t in_line = 0;
    for (const edge_group& group : groups) {
      if (group.bounds.max.x <= left || group.bounds.min.x >= right || group.bounds.min.y > bottom) continue;
      const integers from_x = hn::LoadU(as_integers, group.whole_from_x.data());
      const integers to_x = hn::LoadU(as_integers, group.whole_to_x.data());
      if (group.bounds.max.y < top) {
        winding = hn::Add(winding, hn::Sub(if_past_start(to_x, whole(1)), if_past_start(from_x, whole(1))));
        continue;
      }
      const floats from_depth = through.depths_of(group.from_x, group.from_y);
      const floats to_depth = through.depths_of(group.to_x, group.to_y);
      const integers from_above = is_above(from_depth), to_above = is_above(to_depth);
      const integers rise = hn::Sub(from_above, to_above);
      const floats run = hn::Mul(hn::ConvertTo(as_floats, hn::Sub(to_x, from_x)), hn::Abs(from_depth));
      const floats apart = hn::Max(hn::Add(hn::Abs(from_depth), hn::Abs(to_depth)), all(1));
      const integers x = hn::Add(from_x, hn::NearestInt(hn::Div(run, apart)));

      // This comes to the other edge's direction if that passes over the left end, and to 0 if not.
      const integers ends = hn::Sub(if_past_start(from_x, from_above), if_past_start(to_x, to_above));
      winding = hn::Add(winding, hn::Sub(ends, if_past_start(x, rise)));
      in_line += hn::CountTrue(as_floats, hn::Eq(hn::Or(from_depth, to_depth), all(0)));

      const auto crosses = hn::And(hn::Ne(from_above, to_above), hn::And(hn::Gt(x, start), hn::Lt(x, stop)));
      hn::StoreU(hn::Compress(hn::Sub(hn::Add(x, x), to_above), crosses), as_integers, end);
      end += hn::CountTrue(as_integers, crosses);
    }
    line.winding = hn::GetLane(hn::SumOfLanes(as_integers, winding));
    line.end = end - crossings_.data();
    if (in_line > 1) add_edges_in_line(edge, part.edges.first(index), line);
  }

  /// Of edges that lie on one another, the earlier counts as the higher.
  HWY_NOINLINE void add_edges_in_line(const grid_edge& edge, std::span<const grid_edge> earlier, crossed_edge& line) {
    for (const grid_edge& other : earlier) {
      if (turn_at(edge.from, edge.to, other.from) != 0 || turn_at(edge.from, edge.to, other.to) != 0) continue;
      const int left = static_cast<int>(other.left()), right = static_cast<int>(other.right());
      if (right <= line.left || left >= line.right || left == right) continue;
      const bool rightward = other.direction() > 0;
      if (left <= line.left) line.winding += other.direction();
      if (left > line.left) crossings_[line.end++] = 2 * left + (rightward ? 1 : 0);
      if (right < line.right) crossings_[line.end++] = 2 * right + (rightward ? 0 : 1);
    }
  }

  /// A few are sorted in one vector, by insertion: a lane takes the new one or the one before it, if that is smaller.
  HWY_INLINE std::span<const crossing> sorted(std::span<crossing> found) {
    if (found.size() > lanes) {
      std::ranges::sort(found);
      return found;
    }
    const integers place = hn::Iota(as_integers, 0);
    const auto before = hn::IndicesFromVec(as_integers, hn::Max(hn::Sub(place, whole(1)), whole(0)));
    integers list = whole(std::numeric_limits<crossing>::max());
    for (const crossing each : found) {
      const integers shifted = hn::IfThenElseZero(hn::Gt(place, whole(0)), hn::TableLookupLanes(list, before));
      list = hn::Min(list, hn::Max(shifted, whole(each)));
    }
    hn::StoreU(list, as_integers, few_.data());
    return {few_.data(), found.size()};
  }

  /// Writes an edge's stretches from `next` on, and returns their end. Each is written in any case, and kept if it has
  /// ended and has a weight: that takes no branch.
  HWY_INLINE stretch* walk(int edge, fill_rule rule, stretch* next) {
    const crossed_edge& line = batch_[edge];
    const int bits_that_count = rule == fill_rule::non_zero ? -1 : 1;
    const auto inside = [=](int winding) { return static_cast<int>((winding & bits_that_count) != 0); };
    const int direction = line.direction;
    int winding = line.winding, weight = inside(winding + direction) - inside(winding), start = line.left;
    for (const crossing each : sorted({crossings_.data() + line.begin, line.end - line.begin})) {
      const int x = each >> 1;
      winding += 2 * (each & 1) - 1;
      const int new_weight = inside(winding + direction) - inside(winding);
      const int changed = static_cast<int>(new_weight != weight);
      *next = {start, x, weight, edge};
      next += changed & weight;
      start += changed * (x - start);
      weight = new_weight;
    }
    *next = {start, line.right, weight, edge};
    return next + (weight & 1);
  }

  HWY_INLINE void add_pieces(std::span<const stretch> stretches, double unit, rim_pieces& rim) const {
    rim_piece* next = rim.room_for(stretches.size());
    for (const auto [left, right, weight, edge] : stretches) {
      const crossed_edge& line = batch_[edge];
      const double y = line.from.y + line.slope * (left - line.from.x);
      *next++ = {static_cast<float>(left * unit), static_cast<float>(right * unit), static_cast<float>(y * unit),
                 static_cast<float>(line.slope), static_cast<float>(weight)};
    }
    rim.keep_up_to(next);
  }

  std::vector<edge_group> groups_;
  std::vector<crossing> crossings_;
  std::vector<stretch> stretches_;
  std::array<crossed_edge, 64> batch_{};
  std::array<crossing, lanes> few_{};
};

}  // namespace l3d::kernels_2d::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
