// From a shape's rim to the share of each pixel that it covers, for a strip of columns at once, one in each lane.
// Sums run down the columns, so no lane ever needs another's value, and a strip's changes stay in the nearest cache.

#if defined(L3D_2D_COVERAGE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_2D_COVERAGE_INL_H
#undef L3D_2D_COVERAGE_INL_H
#else
#define L3D_2D_COVERAGE_INL_H
#endif

#include <hwy/aligned_allocator.h>
#include <l3d/raster/2d/pixels-inl.h>
#include <l3d/raster/2d/rim.h>

#include <algorithm>
#include <cstring>
#include <utility>
#include <vector>

HWY_BEFORE_NAMESPACE();
namespace l3d::kernels_2d::HWY_NAMESPACE {

class strip_coverage {
 public:
  /// Calls `cover(at, count, coverage)` for runs of up to `lanes` pixels of an area of that size. Those that it leaves
  /// out are not covered. Strips start `lead` pixels left of the area.
  template <class Cover>
  HWY_INLINE void measure(std::span<const rim_piece> rim, int width, int height, int lead, Cover cover) {
    const int strips = (lead + width + lanes - 1) / lanes;
    reserve(strips, height, rim.size());
    file_edges(rim, lead);

    for (int strip = 0; strip < strips; ++strip) {
      const int left = std::max(strip * lanes - lead, 0), right = std::min((strip + 1) * lanes - lead, width);
      add_edges(rim, strip, left, right, height);
      sweep({left, 0, right - left, height}, cover);
    }
    first_edge_[strips] = none;
  }

 private:
  static constexpr int none = -1;
  static constexpr int rows_at_once = 4;
  static constexpr int spare_rows = 64;

  void reserve(int strips, int rows, std::size_t edge_count) {
    if (first_edge_.size() <= static_cast<std::size_t>(strips)) first_edge_.resize(strips + 1, none);
    if (next_edge_.size() < edge_count) next_edge_.resize(edge_count);
    if (changed_.size() >= static_cast<std::size_t>(rows) + spare_rows) return;
    changed_.resize(2 * rows + spare_rows);
    changes_ = hwy::AllocateAligned<float>(changed_.size() * lanes);
    if (!changes_) throw std::bad_alloc{};
    std::fill_n(changes_.get(), changed_.size() * lanes, 0.0f);
  }

  /// Puts each edge in the list of the first strip that it reaches.
  HWY_INLINE void file_edges(std::span<const rim_piece> rim, int lead) {
    for (int i = 0; i < std::ssize(rim); ++i) {
      next_edge_[i] = std::exchange(first_edge_[(static_cast<int>(rim[i].left) + lead) / lanes], i);
    }
  }

  /// Adds the edges in a strip's list, and hands those that go on to the next strip.
  HWY_INLINE void add_edges(std::span<const rim_piece> rim, int strip, int left, int right, int rows) {
    const floats column = hn::Add(hn::Iota(as_floats, 0), all(left));
    int going_on = first_edge_[strip + 1];
    for (int i = std::exchange(first_edge_[strip], none); i != none;) {
      const rim_piece& each = rim[i];
      add_edge(each, column, left, right, rows);
      const int next = std::exchange(next_edge_[i], going_on);
      going_on = each.right > right ? i : going_on;
      i = next;
    }
    first_edge_[strip + 1] = going_on;
  }

  HWY_INLINE void add_edge(const rim_piece& each, floats column, float left, float right, int rows) {
    const float enters = each.y + each.slope * std::max(left - each.left, 0.0f);
    const float leaves = each.y + each.slope * (std::min(right, each.right) - each.left);
    const int first = std::max(static_cast<int>(std::min(enters, leaves)), 0);
    const int last = std::min(std::max(static_cast<int>(std::max(enters, leaves)) + 1, 0), rows - 1);

    const floats start = hn::Clamp(column, all(each.left), all(each.right));
    const floats width = hn::Sub(hn::Clamp(hn::Add(column, all(1)), all(each.left), all(each.right)), start);
    const floats rise = hn::Mul(width, all(each.slope));
    const floats at_start = hn::MulAdd(hn::Sub(start, all(each.left)), all(each.slope), all(each.y));
    const floats height = hn::Max(hn::Abs(rise), all(1e-4f));
    const floats per_row = hn::Div(all(1), height), half_height = hn::Mul(height, all(0.5f));
    const floats weight = hn::Mul(width, all(each.weight));

    // `depth` is how far the bottom of a row is below the edge's top, and `passed` the share of the edge above it.
    floats depth = hn::Sub(all(first), hn::Add(at_start, hn::Min(rise, all(0))));
    floats passed = hn::Clamp(hn::Mul(depth, per_row), all(0), all(1));
    floats above = all(0);
    float* const changes = changes_.get();
    std::uint8_t* const changed = changed_.data();
    for (int row = first; row <= last; row += rows_at_once) {
      std::memset(changed + row, 1, rows_at_once);
      HWY_UNROLL(4)
      for (int i = 0; i < rows_at_once; ++i) {
        depth = hn::Add(depth, all(1));
        const floats before = passed;
        passed = hn::Clamp(hn::Mul(depth, per_row), all(0), all(1));
        const floats mean_depth = hn::NegMulAdd(hn::Add(passed, before), half_height, depth);
        const floats share = hn::MulAdd(hn::Sub(passed, before), mean_depth, before);
        float* const change = changes + (row + i) * lanes;
        hn::Store(hn::MulAdd(hn::Sub(share, above), weight, hn::Load(as_floats, change)), as_floats, change);
        above = share;
      }
    }
  }

  /// The first row from `row` on whose flag in `changed_` is `wanted`, or `rows`.
  HWY_INLINE int find_row(int row, int rows, std::uint8_t wanted) const {
    const hn::CappedTag<std::uint8_t, spare_rows> as_flags;
    for (; row < rows; row += hn::Lanes(as_flags)) {
      const auto found =
          hn::FindFirstTrue(as_flags, hn::Eq(hn::LoadU(as_flags, &changed_[row]), hn::Set(as_flags, wanted)));
      if (found >= 0) return std::min(row + static_cast<int>(found), rows);
    }
    return rows;
  }

  /// Sums the changes down the strip. Between edges the coverage stays as it is, and is often nothing.
  template <class Cover>
  HWY_INLINE void sweep(const rectangle& strip, Cover cover) {
    const auto in_strip = hn::FirstN(as_floats, strip.width);
    float* const changes = changes_.get();
    floats sum = all(0), coverage = all(0);
    for (int y = find_row(0, strip.height, 1); y < strip.height;) {
      const int steady = find_row(y, strip.height, 0), next = find_row(steady, strip.height, 1);
      for (; y < steady; ++y) {
        sum = hn::Add(sum, hn::Load(as_floats, changes + y * lanes));
        coverage = hn::Min(hn::Abs(sum), all(1));
        hn::Store(all(0), as_floats, changes + y * lanes);
        cover(pixel{strip.x, y}, strip.width, coverage);
      }
      if (hn::AllFalse(as_floats, hn::And(in_strip, hn::Gt(coverage, all(1.0f / 1024))))) y = next;
      for (; y < next; ++y) cover(pixel{strip.x, y}, strip.width, coverage);
    }
    std::memset(changed_.data(), 0, strip.height + rows_at_once);
    std::fill_n(changes + strip.height * lanes, rows_at_once * lanes, 0.0f);
  }

  std::vector<int> first_edge_;  ///< For each strip, the head of a list.
  std::vector<int> next_edge_;   ///< For each edge, the next in its list.

  // For each row of the strip in hand. Both are all zero between strips.
  hwy::AlignedFreeUniquePtr<float[]> changes_;
  std::vector<std::uint8_t> changed_;
};

}  // namespace l3d::kernels_2d::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
