#include <l3d/error.h>
#include <l3d/spatial/octree.h>

#include <algorithm>
#include <utility>

namespace l3d {
namespace {

bool lies_within(const box& inner, const box& outer) { return outer.contains(inner.min) && outer.contains(inner.max); }

}  // namespace

octree::octree(const box& space) : cells_(1) {
  if (space.empty()) return;
  cells_.front().center = space.center();
  cells_.front().half_side = std::max({space.size().x, space.size().y, space.size().z}) / 2;
}

// [place]
void octree::place(std::size_t item, const box& bounds) {
  if (bounds.empty()) return remove(item);
  if (item >= none) throw error{"octree: an item's number must be below 2³² − 1"};
  if (item >= entries_.size()) entries_.resize(item + 1);
  entries_[item].bounds = bounds;

  const std::uint32_t home = entries_[item].home;
  if (home != none && lies_within(bounds, cells_[home].loose_bounds()) && child_for(home, bounds) == none) return;
  remove(item);
  ++cells_.front().population;
  sink(static_cast<std::uint32_t>(item), 0);
}

/// The eighth that holds the box's centre, if the box fits in its loose bounds.
std::uint32_t octree::child_for(std::uint32_t parent, const box& bounds) const {
  const cell& at = cells_[parent];
  if (at.first_child == none) return none;
  const vector off = bounds.center() - at.center;
  const std::uint32_t child = at.first_child + (off.x > 0 ? 1 : 0) + (off.y > 0 ? 2 : 0) + (off.z > 0 ? 4 : 0);
  return lies_within(bounds, cells_[child].loose_bounds()) ? child : none;
}

void octree::sink(std::uint32_t item, std::uint32_t from) {
  if (const std::uint32_t child = child_for(from, entries_[item].bounds); child != none) {
    ++cells_[child].population;
    return sink(item, child);
  }
  link(item, from);
  const cell& home = cells_[from];
  if (home.first_child == none && home.population > crowded && home.depth < max_depth) cut(from);
}
// [/place]

void octree::cut(std::uint32_t full) {
  if (spare_children_.empty()) {
    spare_children_.push_back(static_cast<std::uint32_t>(cells_.size()));
    cells_.resize(cells_.size() + 8);
  }
  cell& parent = cells_[full];
  parent.first_child = spare_children_.back();
  spare_children_.pop_back();
  const std::array<point, 8> centers = grown({parent.center, parent.center}, parent.half_side / 2).corners();
  for (std::uint32_t i = 0; i < 8; ++i) {
    cells_[parent.first_child + i] = {centers[i], parent.half_side / 2, parent.depth + 1, full};
  }
  for (std::uint32_t item = std::exchange(parent.first_item, none); item != none;) {
    sink(std::exchange(item, entries_[item].next), full);
  }
}

void octree::remove(std::size_t item) {
  if (item >= entries_.size() || entries_[item].home == none) return;
  unlink(static_cast<std::uint32_t>(item));
  for (std::uint32_t at = std::exchange(entries_[item].home, none); at != none; at = cells_[at].parent) {
    if (--cells_[at].population == 0 && cells_[at].first_child != none) {
      spare_children_.push_back(std::exchange(cells_[at].first_child, none));
    }
  }
}

void octree::link(std::uint32_t item, std::uint32_t home) {
  const std::uint32_t next = std::exchange(cells_[home].first_item, item);
  entries_[item] = {entries_[item].bounds, home, none, next};
  if (next != none) entries_[next].previous = item;
}

void octree::unlink(std::uint32_t item) {
  const entry& gone = entries_[item];
  (gone.previous == none ? cells_[gone.home].first_item : entries_[gone.previous].next) = gone.next;
  if (gone.next != none) entries_[gone.next].previous = gone.previous;
}

std::vector<box> octree::occupied_cells() const {
  std::vector<box> cubes;
  for (const cell& each : cells_) {
    if (each.first_item != none) cubes.push_back(grown({each.center, each.center}, each.half_side));
  }
  return cubes;
}

}  // namespace l3d
