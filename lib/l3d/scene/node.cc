#include <l3d/error.h>
#include <l3d/scene/node.h>
#include <l3d/scene/paths.h>
#include <l3d/scene/searching/child_index.h>
#include <l3d/scene/searching/tree_cache.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <tuple>
#include <unordered_map>

#include "l3d/scene/sums/block_sums.h"

namespace l3d {
namespace {

// What a group knows of its children together: the box around them, their counts, and the height of the tallest.
void add_to(box& sum, const box& more) { sum.include(more); }
void add_to(int& tallest, int height) { tallest = std::max(tallest, height); }
void add_to(node_counts& sum, const node_counts& more) {
  for (const auto field : {&node_counts::objects, &node_counts::triangles, &node_counts::lines, &node_counts::points,
                           &node_counts::lights, &node_counts::cameras, &node_counts::animated}) {
    sum.*field = std::min(sum.*field + more.*field, std::uint64_t{1} << 62);
  }
}

}  // namespace

struct group_node::remembered_sums {
  template <class Sum>
  block_sums<Sum>& of() {
    return std::get<block_sums<Sum>>(all);
  }

  std::tuple<block_sums<box>, block_sums<node_counts>, block_sums<int>> all;
};

// What a node has forgotten, its ancestors have forgotten already.
void node::forget(unsigned memories) {
  memories &= ~stale_;
  if (memories == 0) return;
  stale_ |= memories;
  for (const use& place : uses_) place.parent->slot_changed(place.slot, memories);
}

void node::refresh() const {
  const box measured = measure();
  const vector size = measured.size();
  bounds_ = std::isfinite(size.x + size.y + size.z) ? measured : box{};
  stale_ &= ~of_bounds;
}

void node::recount() const {
  counts_ = count();
  stale_ &= ~of_counts;
}

int node::height() const {
  if ((stale_ & of_height) != 0 && as_group() != nullptr) height_ = 1 + as_group()->tallest_child();
  stale_ &= ~of_height;
  return height_;
}

void object_node::set_shape(l3d::shape form) {
  const bool only_moves =
      !form.curved() && !shape_.curved() && form.standard_mesh().rest() == shape_.standard_mesh().rest();
  shape_ = std::move(form);
  trees_.clear();
  if (only_moves) return bounds_changed();
  contents_changed();
}

node_counts object_node::count() const {
  const mesh& standard = shape_.standard_mesh();
  const auto count_of = [&](primitive kind) { return standard.kind() == kind ? standard.primitive_count() : 0; };
  return {.objects = 1,
          .triangles = count_of(primitive::triangles),
          .lines = count_of(primitive::lines),
          .points = count_of(primitive::points)};
}

group_node::group_node() : group_node{node_kind::group} {}

group_node::group_node(node_kind kind) : node{kind} {}

group_node::~group_node() { unlink_all(); }

group_node& group_node::add_group() { return add(std::make_shared<group_node>()); }

transform_node& group_node::add_transform(const matrix& transform) {
  return add(std::make_shared<transform_node>(transform));
}

object_node& group_node::add(shape form, material look) {
  return add(std::make_shared<object_node>(std::move(form), std::move(look)));
}

light_node& group_node::add(const light& source) { return add(std::make_shared<light_node>(source)); }

camera_node& group_node::add(const l3d::camera& viewer) { return add(std::make_shared<camera_node>(viewer)); }

void group_node::link(std::shared_ptr<node> child) {
  if (!child) throw error{"scene: only a node that a group or a shared_ptr holds can be added to a group"};
  require_room_for(*child);
  const std::size_t slot = children_.slots_.size();
  use_indices_.push_back(child->uses_.size());
  child->uses_.push_back({this, slot});
  children_.slots_.push_back(std::move(child));
  slot_changed(slot, of_all);
}

void group_node::require_room_for(const node& child) const {
  // An ancestor is taller than this group. So a shorter node closes no cycle, and makes no path longer either.
  if (child.height() == 1 ? !children_.empty() : child.height() < height()) return;

  std::unordered_map<const node*, int> known;  // Only for nodes with several parents, where paths multiply.
  const auto depth_of = [&](const auto& self, const node* at) -> int {
    int depth = 1;
    for (;; ++depth, at = at->uses_[0].parent) {
      if (at == &child) {
        throw error{"scene: " + (child.name().empty() ? "a node" : '"' + child.name() + '"') +
                    " would contain itself, in a cycle"};
      }
      if (at->uses_.size() != 1) break;
    }
    if (at->uses_.empty()) return depth;
    if (!known.contains(at)) {
      int above = 0;
      for (const use& place : at->uses_) above = std::max(above, self(self, place.parent));
      known[at] = above;
    }
    return depth + known[at];
  };
  if (depth_of(depth_of, this) + child.height() > max_depth) {
    throw error{"scene: nodes are nested more than " + std::to_string(max_depth) + " deep"};
  }
}

/// Makes the child in that slot forget this group.
void group_node::unlink(std::size_t slot) {
  std::vector<use>& uses = children_.slots_[slot]->uses_;
  const std::size_t index = use_indices_[slot];
  uses[index] = uses.back();
  uses[index].parent->use_indices_[uses[index].slot] = index;
  uses.pop_back();
}

void group_node::unlink_all() {
  for (const auto& [slot, child] : std::views::enumerate(children_.slots_)) {
    if (child) unlink(slot);
  }
}

bool group_node::remove(const node& child) {
  std::shared_ptr<node> removed;  // Its destructor may be a user's, so it runs when the graph is whole again.
  const auto take_out = [&](std::size_t slot) {
    unlink(slot);
    removed = children_.take_out(slot);
    slot_changed(slot, of_all);
  };
  // It is sought among its parents or this group's children, whichever are fewer. Unlinking moves only the last use.
  if (child.uses_.size() < children_.size()) {
    for (std::size_t index = child.uses_.size(); index-- > 0;) {
      if (child.uses_[index].parent == this) take_out(child.uses_[index].slot);
    }
  } else {
    for (const auto& [slot, each] : std::views::enumerate(children_.slots_)) {
      if (each.get() == &child) take_out(slot);
    }
  }
  if (children_.gaps_ > children_.size()) close_gaps();
  return removed != nullptr;
}

void group_node::replace(std::size_t index, std::shared_ptr<node> child) {
  if (index >= children_.size() || !child) throw error{"scene: there is no such child, or no node to put in its place"};
  require_room_for(*child);
  const std::size_t slot = children_.slot_of(index);
  unlink(slot);
  use_indices_[slot] = child->uses_.size();
  child->uses_.push_back({this, slot});
  children_.slots_[slot].swap(child);
  slot_changed(slot, of_all);
}

void group_node::remove_if(const std::function<bool(const node&)>& unwanted) {
  for (const std::shared_ptr<node>& child : child_list{children_}) {
    if (unwanted(*child)) remove(*child);
  }
}

void group_node::close_gaps() {
  child_list closed;
  for (auto&& [child, use_index] : std::views::zip(children_.slots_, use_indices_)) {
    if (!child) continue;
    child->uses_[use_index].slot = closed.size();
    use_indices_[closed.size()] = use_index;
    closed.slots_.push_back(std::move(child));
  }
  children_ = std::move(closed);
  use_indices_.resize(children_.size());
  sums_.reset();
  index_.reset();
}

void group_node::clear() {
  unlink_all();
  const child_list removed = std::exchange(children_, {});
  use_indices_.clear();
  sums_.reset();
  index_.reset();
  contents_changed();
}

void group_node::slot_changed(std::size_t slot, unsigned memories) {
  if (index_) index_->note_change(slot, (memories & of_counts) != 0);
  if (sums_) {
    if ((memories & of_bounds) != 0) sums_->of<box>().note_change(slot);
    if ((memories & of_counts) != 0) sums_->of<node_counts>().note_change(slot);
    if ((memories & of_height) != 0) sums_->of<int>().note_change(slot);
  }
  forget(memories);
}

template <class Sum>
Sum group_node::sum_over_children(auto value_of) const {
  const auto of_slots = [&](std::size_t first, std::size_t count) {
    Sum sum{};
    for (const std::shared_ptr<node>& child : children_.slots_ | std::views::drop(first) | std::views::take(count)) {
      if (child) add_to(sum, value_of(*child));
    }
    return sum;
  };
  const std::size_t slots = children_.slots_.size();
  if (slots <= block_sums<Sum>::block_size) return of_slots(0, slots);
  if (!sums_) sums_ = std::make_unique<remembered_sums>();
  return sums_->of<Sum>().total(slots, of_slots, [](Sum& sum, const Sum& more) { add_to(sum, more); });
}

node* group_node::find(std::string_view name) {
  const node_path path = find_path(*this, [name](const node& candidate) { return candidate.name() == name; });
  return path.empty() ? nullptr : const_cast<node*>(path.back());
}

box group_node::measure() const {
  return sum_over_children<box>([](const node& child) { return child.bounds(); });
}

node_counts group_node::count() const {
  node_counts sum{.animated = is_animated() ? 1U : 0U};
  add_to(sum, sum_over_children<node_counts>([](const node& child) { return child.counts(); }));
  return sum;
}

int group_node::tallest_child() const {
  return sum_over_children<int>([](const node& child) { return child.height(); });
}

void transform_node::set_transform(const matrix& transform) {
  const double off_affine =
      std::abs(transform(3, 0)) + std::abs(transform(3, 1)) + std::abs(transform(3, 2)) + std::abs(transform(3, 3) - 1);
  if (off_affine > 1e-6) throw error{"scene: the last row of a node's transform must be 0, 0, 0, 1"};
  transform_ = frame(origin(transform), x_axis(transform), y_axis(transform), z_axis(transform));
  bounds_changed();
}

}  // namespace l3d
