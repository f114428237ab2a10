#include <l3d/error.h>
#include <l3d/parallel.h>
#include <l3d/spatial/mesh_bvh.h>
#include <sys/mman.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>

namespace l3d {
namespace {

constexpr float endless = std::numeric_limits<float>::infinity();

/// With a fourth, idle coordinate, so that the compiler makes one instruction of each loop.
struct float_box {
  std::array<float, 4> min{endless, endless, endless, endless}, max{-endless, -endless, -endless, -endless};

  void include(const float_box& other) {
    const auto [low, high] = other;
    for (std::size_t axis = 0; axis < 4; ++axis) min[axis] = low[axis] < min[axis] ? low[axis] : min[axis];
    for (std::size_t axis = 0; axis < 4; ++axis) max[axis] = high[axis] > max[axis] ? high[axis] : max[axis];
  }
  double size(std::size_t axis) const { return double{max[axis]} - min[axis]; }
  double center(std::size_t axis) const { return (double{min[axis]} + max[axis]) / 2; }
  double half_area() const { return size(0) * size(1) + size(1) * size(2) + size(2) * size(0); }
};

/// Rounded outward, by enough to hold the slack that a ray is given at a triangle's edges too.
float_box float_box_around(const box& b) {
  constexpr double largest = std::numeric_limits<float>::max(), rounding = std::numeric_limits<float>::epsilon();
  const double slack = 1e-8 * (b.size().x + b.size().y + b.size().z) + std::numeric_limits<float>::min();
  const auto moved = [&](double end, double way) {
    return static_cast<float>(std::clamp(end + way * (slack + rounding * std::abs(end)), -largest, largest));
  };
  return {{moved(b.min.x, -1), moved(b.min.y, -1), moved(b.min.z, -1)},
          {moved(b.max.x, 1), moved(b.max.y, 1), moved(b.max.z, 1)}};
}

struct boxed_item {
  float_box bounds;
  std::uint32_t number = 0;
};

struct item_run {
  std::span<boxed_item> items;
  float_box bounds;
};

item_run run_of(std::span<boxed_item> items) {
  item_run run{items};
  for (const boxed_item& each : items) run.bounds.include(each.bounds);
  return run;
}

std::size_t longest_axis(const float_box& b) {
  return std::ranges::max({0UZ, 1UZ, 2UZ}, {}, [&b](std::size_t axis) { return b.size(axis); });
}

std::array<item_run, 2> split_in_half(const item_run& run) {
  const std::size_t half = run.items.size() / 2, axis = longest_axis(run.bounds);
  std::ranges::nth_element(run.items, run.items.begin() + half, {},
                           [axis](const boxed_item& each) { return each.bounds.center(axis); });
  return {run_of(run.items.first(half)), run_of(run.items.subspan(half))};
}

/// Sorts the items into slices, and cuts between those two for which area times count, summed over both sides, is
/// least.
std::array<item_run, 2> split_by_area(const item_run& run) {
  constexpr std::size_t slice_count = 16;
  const std::size_t axis = longest_axis(run.bounds);
  const double slices_per_unit = (slice_count - 0.01) / run.bounds.size(axis);
  if (!std::isfinite(slices_per_unit)) return split_in_half(run);
  const auto slice_of = [&](const boxed_item& each) {
    return static_cast<unsigned>((each.bounds.center(axis) - run.bounds.min[axis]) * slices_per_unit);
  };

  struct tally {
    float_box bounds;
    std::size_t count = 0;

    void add(const tally& more) {
      bounds.include(more.bounds);
      count += more.count;
    }
    double cost() const { return count == 0 ? box::infinity : bounds.half_area() * static_cast<double>(count); }
  };
  std::array<tally, slice_count> up_to{};
  for (const boxed_item& each : run.items) up_to[slice_of(each)].add({each.bounds, 1});
  std::array<tally, slice_count> from = up_to;
  for (std::size_t i = 1; i < slice_count; ++i) {
    up_to[i].add(up_to[i - 1]);
    from[slice_count - 1 - i].add(from[slice_count - i]);
  }

  std::size_t cut = 0;
  double least = box::infinity;
  for (std::size_t i = 1; i < slice_count; ++i) {
    if (const double cost = up_to[i - 1].cost() + from[i].cost(); cost < least) {
      least = cost;
      cut = i;
    }
  }
  if (cut == 0) return split_in_half(run);
  std::ranges::partition(run.items, [&](const boxed_item& each) { return slice_of(each) < cut; });
  const std::size_t count = up_to[cut - 1].count;
  return {item_run{run.items.first(count), up_to[cut - 1].bounds}, {run.items.subspan(count), from[cut].bounds}};
}

/// Up to a branch's width of runs, which share out the items of one.
class branch_parts {
 public:
  branch_parts(const item_run& whole, std::size_t depth) : runs_{whole} {
    // Near the greatest depth, even splits make sure that the tree ends in time.
    const bool evenly = depth + 12 >= bvh::max_depth;
    while (count_ < bvh::width) {
      item_run& largest = *std::ranges::max_element(runs(), {}, [evenly](const item_run& run) {
        if (run.items.size() <= bvh::width) return -1.0;
        return evenly ? static_cast<double>(run.items.size()) : run.bounds.half_area();
      });
      if (largest.items.size() <= bvh::width) break;
      const auto [first, second] = evenly ? split_in_half(largest) : split_by_area(largest);
      largest = first;
      runs_[count_++] = second;
    }
    // A run whose items all fit in the free places needs no branch of its own.
    for (item_run& run : runs()) {
      while (run.items.size() > 1 && count_ + run.items.size() - 1 <= bvh::width) {
        runs_[count_++] = run_of(run.items.last(1));
        run = {run.items.first(run.items.size() - 1), run.items.front().bounds};
      }
    }
  }

  std::span<item_run> runs() { return {runs_.data(), count_}; }

 private:
  std::array<item_run, bvh::width> runs_;
  std::size_t count_ = 1;
};

/// Appends branches that were numbered from 0, and returns the new number of the first.
std::uint32_t graft(const std::vector<bvh::branch>& shoot, std::vector<bvh::branch>& tree) {
  const auto start = static_cast<std::uint32_t>(tree.size());
  for (const bvh::branch& each : shoot) {
    for (std::uint32_t& content : tree.emplace_back(each).contents) {
      if (content != 0 && content < bvh::item_flag) content += start;
    }
  }
  return start;
}

/// Appends the branches for a run, and returns the number of the first.
std::uint32_t grow(const item_run& whole, std::size_t depth, std::vector<bvh::branch>& tree) {
  constexpr std::size_t worth_sharing = 100'000;
  branch_parts parts{whole, depth};
  const std::span<const item_run> runs = parts.runs();
  std::array<std::vector<bvh::branch>, bvh::width> shoots;
  if (whole.items.size() >= worth_sharing) {
    parallel_for_each(runs.size(), 1, [&](std::size_t i) {
      shoots[i].reserve(runs[i].items.size() / 4);
      if (runs[i].items.size() > 1) grow(runs[i], depth + 1, shoots[i]);
    });
  }

  const auto number = static_cast<std::uint32_t>(tree.size());
  tree.emplace_back();
  for (std::size_t i = 0; i < bvh::width; ++i) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      tree[number].min[axis][i] = i < runs.size() ? runs[i].bounds.min[axis] : endless;
      tree[number].max[axis][i] = i < runs.size() ? runs[i].bounds.max[axis] : -endless;
    }
    if (i >= runs.size()) continue;
    std::uint32_t content = bvh::item_flag + runs[i].items.front().number;
    if (runs[i].items.size() > 1) content = shoots[i].empty() ? grow(runs[i], depth + 1, tree) : graft(shoots[i], tree);
    tree[number].contents[i] = content;
    tree[number].has_items |= content >= bvh::item_flag;
  }
  return number;
}

/// Rays jump about in a large tree, and with small pages would spend most of their time on finding those.
template <class Value>
void reserve_in_large_pages(std::vector<Value>& values, std::size_t count) {
  constexpr std::size_t large_page = 2 << 20;
  values.reserve(count);
  void* start = values.data();
  std::size_t bytes = count * sizeof(Value);
  if (std::align(large_page, large_page, start, bytes) != nullptr)
    madvise(start, bytes - bytes % large_page, MADV_HUGEPAGE);
}

}  // namespace

bvh::bvh(std::size_t count, const std::function<box(std::size_t)>& box_of) {
  if (count >= item_flag / width) throw error{"bvh: there are 2²⁸ items or more"};
  std::vector<boxed_item> items;
  items.reserve(count);
  for (std::uint32_t number = 0; number < count; ++number) {
    const box around = box_of(number);
    if (around.empty() || !is_finite(around.min) || !is_finite(around.max)) continue;
    items.push_back({float_box_around(around), number});
    bounds_.include(around);
  }
  if (items.empty()) return;
  reserve_in_large_pages(branches_, items.size() / 3);
  grow(run_of(items), 1, branches_);
}

bvh::bvh(const mesh& geometry)
    : bvh{geometry.data().kind == primitive::triangles ? geometry.primitive_count() : 0,
          [&data = geometry.data()](std::size_t triangle) { return box_around(corners_of(data, triangle)); }} {
  constexpr std::size_t branches_per_job = 4096;
  const mesh_data& data = geometry.data();
  reserve_in_large_pages(triangles_, branches_.size());
  triangles_.resize(branches_.size());
  parallel_for_each(branches_.size(), branches_per_job, [&](std::size_t number) {
    for (std::size_t i = 0; i < width; ++i) {
      const std::size_t content = branches_[number].contents[i];
      for (std::size_t k = 0; k < 3 && content >= item_flag; ++k) {
        auto& [x, y, z] = triangles_[number].corners[k];
        const float3& corner = data.positions[data.indices[3 * (content - item_flag) + k]];
        x[i] = corner.x;
        y[i] = corner.y;
        z[i] = corner.z;
      }
    }
  });
}

}  // namespace l3d
