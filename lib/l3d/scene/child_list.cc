#include <l3d/scene/child_list.h>

#include <algorithm>

namespace l3d {

static_assert(std::ranges::random_access_range<child_list>);

child_list::operator std::vector<value_type>() const { return {begin(), end()}; }

bool child_list::operator==(const std::vector<value_type>& others) const { return std::ranges::equal(*this, others); }

// Entry i of the tree counts the gaps in the 2ᵏ slots that end with slot i, where i ends in k binary ones.

std::size_t child_list::slot_among_gaps(std::size_t index) const {
  if (index + gaps_ >= gap_counts_.size()) return index + gaps_;
  std::size_t slot = 0;
  for (std::size_t step = gap_counts_.size() / 2; step > 0; step /= 2) {
    const std::size_t children_passed = step - gap_counts_[slot + step - 1];
    if (children_passed > index) continue;
    index -= children_passed;
    slot += step;
  }
  return slot;
}

child_list::value_type child_list::take_out(std::size_t slot) {
  while (gap_counts_.size() <= slot) {
    gap_counts_.resize(std::max(2 * gap_counts_.size(), 1UZ));
    gap_counts_.back() = static_cast<std::uint32_t>(gaps_);
  }
  for (std::size_t i = slot; i < gap_counts_.size(); i |= i + 1) ++gap_counts_[i];
  ++gaps_;
  return std::move(slots_[slot]);
}

}  // namespace l3d
