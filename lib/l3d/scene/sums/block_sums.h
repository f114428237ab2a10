#pragma once

#include <bit>
#include <cstddef>
#include <utility>
#include <vector>

namespace l3d {

/// Remembers a sum over many slots, as a binary tree whose leaves are blocks of them. When one slot changes, only its
/// block and the nodes above that are summed again.
template <class Sum>
class block_sums {
 public:
  static constexpr std::size_t block_size = 16;

  void note_change(std::size_t slot) {
    if (slot >= blocks() * block_size) return tree_.clear();
    std::size_t at = blocks() + slot / block_size;
    while (at > 0 && std::exchange(tree_[at].is_known, false)) at /= 2;
  }

  /// `of_slots(first, count)` sums those of the slots that exist, and `add(sum, more)` joins two sums.
  Sum total(std::size_t slots, const auto& of_slots, const auto& add) {
    if (tree_.empty()) tree_.resize(2 * std::bit_ceil(slots / block_size + 1));
    return sum_at(1, of_slots, add);
  }

 private:
  struct entry {
    Sum sum{};
    bool is_known = false;
  };

  std::size_t blocks() const { return tree_.size() / 2; }

  const Sum& sum_at(std::size_t at, const auto& of_slots, const auto& add) {
    entry& here = tree_[at];
    if (here.is_known) return here.sum;
    if (at >= blocks()) {
      here.sum = of_slots((at - blocks()) * block_size, block_size);
    } else {
      here.sum = sum_at(2 * at, of_slots, add);
      add(here.sum, sum_at(2 * at + 1, of_slots, add));
    }
    here.is_known = true;
    return here.sum;
  }

  std::vector<entry> tree_;  ///< The root is at 1, and the halves of i are at 2i and 2i + 1.
};

}  // namespace l3d
