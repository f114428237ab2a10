#pragma once

#include <l3d/scene/node.h>
#include <l3d/spatial/bvh.h>
#include <l3d/spatial/frustum.h>

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace l3d {

/// Finds some of a large group's children without looking at them all. Those that keep still are in a hierarchy. One
/// that moves or is new is a stray, and is looked at every time, until that has cost enough to pay for a new hierarchy.
class child_index {
 public:
  using slot_list = std::span<const std::shared_ptr<node>>;
  using visitor = std::function<void(std::size_t index)>;

  void note_change(std::size_t slot, bool of_counts);

  /// Call this before any question. An empty slot is null.
  void catch_up(slot_list slots) {
    if (!recounted_.empty() || slots.size() != records_.size()) recount(slots);
  }

  std::uint64_t objects_before(std::size_t slot) const { return records_[slot].objects_before; }
  std::span<const std::uint32_t> active_children() const { return active_; }

  void search(slot_list slots, const view_frustum& volume, const visitor& visit);
  void trace(slot_list slots, const beam& path, const visitor& visit);

 private:
  /// What the numbering depends on.
  struct census {
    std::uint64_t objects = 0;
    bool present = false, active = false;

    friend bool operator==(const census&, const census&) = default;
  };

  struct record {
    census counted;
    std::uint64_t objects_before = 0;
    std::uint32_t index = 0;
  };

  void recount(slot_list slots);
  void rebuild_if_worthwhile(slot_list slots);

  std::vector<record> records_;  ///< For each slot.
  std::vector<bool> is_stray_, is_recounted_;
  std::vector<std::uint32_t> strays_, recounted_;  ///< Slots.
  std::vector<std::uint32_t> active_;              ///< Indices.
  std::vector<std::uint64_t> found_;               ///< A bit for each slot, which puts them in order with no sorting.
  bvh still_;
  std::int64_t wasted_looks_ = 0;
};

}  // namespace l3d
