#include <l3d/scene/searching/child_index.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace l3d {
namespace {

constexpr std::size_t slots_per_word = 64;

}  // namespace

void child_index::note_change(std::size_t slot, bool of_counts) {
  if (slot >= records_.size()) return;
  if (!is_stray_[slot]) strays_.push_back(static_cast<std::uint32_t>(slot));
  is_stray_[slot] = true;
  if (of_counts && !is_recounted_[slot]) {
    recounted_.push_back(static_cast<std::uint32_t>(slot));
    is_recounted_[slot] = true;
  }
  // A new hierarchy would not help with a child that keeps moving.
  constexpr std::int64_t looks_per_move = 32;
  wasted_looks_ = std::max(wasted_looks_ - looks_per_move, -looks_per_move * std::ssize(strays_));
}

void child_index::recount(slot_list slots) {
  for (auto slot = static_cast<std::uint32_t>(records_.size()); slot < slots.size(); ++slot) {
    strays_.push_back(slot);
    recounted_.push_back(slot);
  }
  records_.resize(slots.size());
  is_stray_.resize(slots.size(), true);
  is_recounted_.resize(slots.size());

  bool changed = false;
  for (const std::uint32_t slot : recounted_) {
    const node_counts counts = slots[slot] ? slots[slot]->counts() : node_counts{};
    const census now{counts.objects, slots[slot] != nullptr, counts.lights > 0 || counts.animated > 0};
    changed |= std::exchange(records_[slot].counted, now) != now;
    is_recounted_[slot] = false;
  }
  recounted_.clear();
  if (!changed) return;

  active_.clear();
  std::uint64_t objects = 0;
  std::uint32_t index = 0;
  for (record& each : records_) {
    each.objects_before = std::exchange(objects, objects + each.counted.objects);
    each.index = index;
    if (each.counted.active) active_.push_back(index);
    if (each.counted.present) ++index;
  }
}

void child_index::rebuild_if_worthwhile(slot_list slots) {
  constexpr std::size_t few_strays = 8, still_per_stray = 64;
  if (strays_.size() <= few_strays + slots.size() / still_per_stray) return;
  wasted_looks_ += std::ssize(strays_);
  if (wasted_looks_ <= std::ssize(slots)) return;
  still_ = {slots.size(), [slots](std::size_t slot) { return slots[slot] ? slots[slot]->bounds() : box{}; }};
  is_stray_.assign(slots.size(), false);
  strays_.clear();
  wasted_looks_ = 0;
}

void child_index::search(slot_list slots, const view_frustum& volume, const visitor& visit) {
  rebuild_if_worthwhile(slots);
  found_.assign(slots.size() / slots_per_word + 1, 0);
  const auto mark = [this](std::size_t slot) { found_[slot / slots_per_word] |= 1ULL << slot % slots_per_word; };
  still_.search([&volume, sides = volume.all_sides()](
                    const box& around) mutable { return sides == 0 || volume.may_overlap(around, sides); },
                mark);
  std::ranges::for_each(strays_, mark);
  for (std::size_t word = 0; word < found_.size(); ++word) {
    for (std::uint64_t bits = found_[word]; bits != 0; bits &= bits - 1) {
      const std::size_t slot = word * slots_per_word + std::countr_zero(bits);
      if (slots[slot]) visit(records_[slot].index);
    }
  }
}

void child_index::trace(slot_list slots, const beam& path, const visitor& visit) {
  rebuild_if_worthwhile(slots);
  still_.trace(path, [&](std::size_t slot) {
    if (!is_stray_[slot]) visit(records_[slot].index);
  });
  for (const std::uint32_t slot : strays_) {
    if (slots[slot] && path.limit >= 0) visit(records_[slot].index);
  }
}

}  // namespace l3d
