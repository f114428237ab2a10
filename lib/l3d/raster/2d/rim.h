#pragma once

// Areas can be summed edge by edge only if no part of a shape lies on another. So a smooth fill first finds the shape's
// rim: the parts of its edges that have the inside on one side and the outside on the other.

#include <l3d/geometry/outline.h>
#include <l3d/geometry/polygon.h>
#include <l3d/math/pixel.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace l3d {

/// A straight part of the rim, in the target's pixels.
struct rim_piece {
  float left, right;
  float y, slope;  ///< At `left`.
  float weight;    ///< What it adds to the coverage below it: 1 where the inside begins, and −1 where it ends.
};

/// A list of them that can be written to first and counted later, which takes no branch.
class rim_pieces {
 public:
  std::span<const rim_piece> all() const { return {pieces_.data(), size_}; }
  void keep(std::size_t count) { size_ = count; }
  void keep_up_to(const rim_piece* end) { size_ = end - pieces_.data(); }

  rim_piece* room_for(std::size_t count) {
    if (pieces_.size() < size_ + count) pieces_.resize(size_ + count);
    return pieces_.data() + size_;
  }

 private:
  std::vector<rim_piece> pieces_;
  std::size_t size_ = 0;
};

/// An edge in whole units of a fine grid. None is over 2²⁶, so doubles hold their cross products exactly.
struct grid_edge {
  point_2d from, to;

  double left() const { return std::min(from.x, to.x); }
  double right() const { return std::max(from.x, to.x); }
  bool reaches_between(double low, double high) const { return right() > low && left() < high; }
  int direction() const { return from.x < to.x ? 1 : -1; }
};

/// Some whole columns of the target, and every edge that reaches into them. Lengths are in units of the grid.
struct slab {
  std::span<const grid_edge> edges;
  double left, right, bottom;
  double pixel_size;
  fill_rule rule;
};

/// Finds the exact rim by testing every edge of a slab against every other.
class rim_tracer {
 public:
  virtual ~rim_tracer() = default;

  /// Gives up, and returns false, on meeting more than `most_crossings`.
  virtual bool trace(const slab& part, std::size_t most_crossings, rim_pieces& rim) = 0;
};

/// For a slab so crowded that its crossings far outnumber its pixels: measures the coverage on many upright lines in
/// each column, in time that follows the length of the edges, and states it as level pieces between the pixels.
class rim_sampler {
 public:
  /// How often an edge would meet a line.
  static double steps_for(const slab& part);

  void sample(const slab& part, rim_pieces& rim);

 private:
  static constexpr int levels = 64;  ///< The heights that are told apart in a pixel: one for each bit of a word.

  struct sloped_edge {
    double left, right, y, slope;  ///< Heights are in levels.
    int direction;
  };

  static int lines_per_column(const slab& part);
  double sample_with(int lines, const slab& part, rim_pieces& rim);
  void mark_crossings(double x, int rows);
  void add_marked(fill_rule rule, std::vector<int>& changes);

  std::vector<sloped_edge> waiting_, active_;
  std::vector<int> windings_;          ///< For each level, what the edges there add to the winding number.
  std::vector<std::uint64_t> marked_;  ///< For each row, the levels that have an edge.

  /// For each row, its covered levels less those of the row above: on the even lines, and on the odd ones.
  std::array<std::vector<int>, 2> changes_;
};

/// Cuts a shape into slabs with few edges, and traces or samples each. It keeps its memory for the next time.
class rim_finder {
 public:
  explicit rim_finder(std::unique_ptr<rim_tracer> tracer) : tracer_{std::move(tracer)} {}

  /// The rim of the part of `shape` that is in or above `area`, from the area's top left. It lasts until the next call.
  std::span<const rim_piece> find(const outline& shape, fill_rule rule, const rectangle& area);

 private:
  void divide(const slab& part, std::size_t depth);
  void resolve(const slab& part);

  std::unique_ptr<rim_tracer> tracer_;
  rim_sampler sampler_;
  std::vector<grid_edge> edges_;
  std::vector<std::vector<grid_edge>> halves_;  ///< The edges of the slab in hand at each depth.
  rim_pieces rim_;
};

}  // namespace l3d
