#include <l3d/error.h>
#include <l3d/scene/node.h>
#include <l3d/scene/paths.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace l3d {
namespace {

void add_counts(node_counts& sum, const node_counts& more) {
  for (const auto field : {&node_counts::objects, &node_counts::triangles, &node_counts::lines, &node_counts::points,
                           &node_counts::lights, &node_counts::cameras, &node_counts::animated}) {
    sum.*field = std::min(sum.*field + more.*field, std::uint64_t{1} << 62);
  }
}

}  // namespace

// The ancestors of a stale node are stale already, so marking stops there.
void node::bounds_changed() {
  if (std::exchange(stale_, true)) return;
  for (const use& place : uses_) place.parent->bounds_changed();
}

void node::contents_changed() {
  bounds_changed();
  if (std::exchange(counts_stale_, true)) return;
  for (const use& place : uses_) place.parent->contents_changed();
}

void node::refresh() const {
  const box measured = measure();
  const vector size = measured.size();
  bounds_ = std::isfinite(size.x + size.y + size.z) ? measured : box{};
  stale_ = false;
}

void node::recount() const {
  counts_ = count();
  counts_stale_ = false;
}

void object_node::set_shape(l3d::shape form) {
  shape_ = std::move(form);
  contents_changed();
}

node_counts object_node::count() const {
  const mesh& standard = shape_.standard_mesh();
  const auto count_of = [&](primitive kind) { return standard.data().kind == kind ? standard.primitive_count() : 0; };
  return {.objects = 1,
          .triangles = count_of(primitive::triangles),
          .lines = count_of(primitive::lines),
          .points = count_of(primitive::points)};
}

group_node::~group_node() {
  for (std::size_t index = 0; index < children().size(); ++index) unlink(index);
}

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
  if (2 * gaps_ > children_.size()) close_gaps();
  use_indices_.push_back(child->uses_.size());
  child->uses_.push_back({this, children_.size()});
  raise_to(child->height_ + 1);
  children_.push_back(std::move(child));
  contents_changed();
}

void group_node::require_room_for(const node& child) const {
  // An ancestor is taller than this group. So a shorter node closes no cycle, and makes no path longer either.
  if (child.height_ < height_) return;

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
  if (depth_of(depth_of, this) + child.height_ > max_depth) {
    throw error{"scene: nodes are nested more than " + std::to_string(max_depth) + " deep"};
  }
}

/// Makes the child at `index` forget this group.
void group_node::unlink(std::size_t index) {
  std::vector<use>& uses = children_[index]->uses_;
  const std::size_t slot = use_indices_[index];
  uses[slot] = uses.back();
  uses[slot].parent->use_indices_[uses[slot].index] = slot;
  uses.pop_back();
}

bool group_node::remove(const node& child) {
  std::shared_ptr<node> removed;  // Its destructor may be a user's, so it runs when the graph is whole again.
  const auto take_out = [&](std::size_t index) {
    unlink(index);
    removed = std::move(children_[index]);
    ++gaps_;
  };
  // It is sought among its parents or this group's children, whichever are fewer. Unlinking moves only the last use.
  if (child.uses_.size() < children_.size()) {
    for (std::size_t slot = child.uses_.size(); slot-- > 0;) {
      if (child.uses_[slot].parent == this) take_out(child.uses_[slot].index);
    }
  } else {
    for (std::size_t index = 0; index < children_.size(); ++index) {
      if (children_[index].get() == &child) take_out(index);
    }
  }
  if (!removed) return false;
  for (; !children_.empty() && !children_.back(); --gaps_) children_.pop_back(), use_indices_.pop_back();
  settle_height();
  contents_changed();
  return true;
}

void group_node::remove_if(const std::function<bool(const node&)>& unwanted) {
  for (const std::shared_ptr<node>& child : std::vector{children()}) {
    if (unwanted(*child)) remove(*child);
  }
}

void group_node::close_gaps() const {
  std::size_t kept = 0;
  for (std::size_t index = 0; index < children_.size(); ++index) {
    if (!children_[index]) continue;
    children_[index]->uses_[use_indices_[index]].index = kept;
    use_indices_[kept] = use_indices_[index];
    children_[kept++].swap(children_[index]);
  }
  children_.resize(kept);
  use_indices_.resize(kept);
  gaps_ = 0;
}

void group_node::clear() {
  for (std::size_t index = 0; index < children().size(); ++index) unlink(index);
  const std::vector<std::shared_ptr<node>> removed = std::exchange(children_, {});
  use_indices_.clear();
  settle_height();
  contents_changed();
}

void group_node::raise_to(int height) {
  if (height <= height_) return;
  height_ = height;
  for (const use& place : uses_) place.parent->raise_to(height + 1);
}

/// The search goes on from where it last found a tallest child, so that it does not pass the same gaps again and again.
void group_node::settle_height() {
  int height = 1;
  for (std::size_t left = children_.size(); left > 0; --left, ++tall_child_) {
    tall_child_ %= children_.size();
    if (children_[tall_child_]) height = std::max(height, children_[tall_child_]->height_ + 1);
    if (height == height_) return;
  }
  if (std::exchange(height_, height) == height) return;
  for (const use& place : uses_) place.parent->settle_height();
}

node* group_node::find(std::string_view name) {
  const node_path path = find_path(*this, [name](const node& candidate) { return candidate.name() == name; });
  return path.empty() ? nullptr : const_cast<node*>(path.back());
}

box group_node::measure() const {
  box all;
  for (const auto& child : children()) all.include(child->bounds());
  return all;
}

node_counts group_node::count() const {
  node_counts sum{.animated = is_animated() ? 1U : 0U};
  for (const auto& child : children()) add_counts(sum, child->counts());
  return sum;
}

void transform_node::set_transform(const matrix& transform) {
  const double off_affine =
      std::abs(transform(3, 0)) + std::abs(transform(3, 1)) + std::abs(transform(3, 2)) + std::abs(transform(3, 3) - 1);
  if (off_affine > 1e-6) throw error{"scene: the last row of a node's transform must be 0, 0, 0, 1"};
  transform_ = frame(origin(transform), x_axis(transform), y_axis(transform), z_axis(transform));
  bounds_changed();
}

}  // namespace l3d
