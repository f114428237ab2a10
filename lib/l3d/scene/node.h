#pragma once

#include <l3d/geometry/shape.h>
#include <l3d/math/box.h>
#include <l3d/raster/light.h>
#include <l3d/raster/material.h>
#include <l3d/scene/camera.h>
#include <l3d/scene/child_list.h>
#include <l3d/seconds.h>
#include <l3d/standard.h>

#include <concepts>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace l3d {

// A scene is a graph without cycles. A group owns its children through `shared_ptr`s, and a node that is added to
// several groups is drawn once for each path that leads to it. A reference to a node stays valid while some group or
// `shared_ptr` holds the node. One thread at a time may use a graph, even to read it.

class child_index;
class group_node;
class mesh_bvh;
class showing;
class transform_node;
class tree_cache;
class view_frustum;
struct beam;

/// What a subtree would hold if every instance were a copy. The counts stop at 2⁶².
struct node_counts {
  std::uint64_t objects = 0;    ///< Instances of `object_node`.
  std::uint64_t triangles = 0;  ///< A curved shape counts as its standard mesh.
  std::uint64_t lines = 0, points = 0;
  std::uint64_t lights = 0, cameras = 0;
  std::uint64_t animated = 0;  ///< Instances of `object`.
};

enum class node_kind : std::uint8_t { group, transform, object, light, camera };

class node : public std::enable_shared_from_this<node> {
 public:
  /// The most nodes on any path. It keeps every walk of a graph well inside the stack.
  static constexpr int max_depth = 1000;

  node(const node&) = delete;
  node& operator=(const node&) = delete;
  virtual ~node() = default;

  node_kind kind() const { return kind_; }
  const std::string& name() const { return name_; }
  void set_name(std::string name) { name_ = std::move(name); }

  /// What lies at or below a hidden node is not drawn, picked or framed, casts no shadow and gives no light.
  bool is_visible() const { return visible_; }
  void set_visible(bool visible) { visible_ = visible; }

  /// To a camera that has none of these layers it is hidden. At first it is on them all.
  layer_set layers() const { return layers_; }
  void set_layers(layer_set layers) { layers_ = layers; }
  bool is_seen_on(layer_set layers) const { return visible_ && (layers_ & layers) != 0; }

  /// Null unless this is a group, which a transform is too.
  const group_node* as_group() const;

  /// Whether this is an `object`.
  virtual bool is_animated() const { return false; }

  /// How often it is a child of some group.
  std::size_t parent_count() const { return uses_.size(); }

  // These two are remembered, and worked out again only along the paths that have changed. Neither expands instances.

  /// Holds all that the subtree draws, in the parent's space. Rotations make it loose; see `tight_bounds`.
  const box& bounds() const {
    if ((stale_ & of_bounds) != 0) refresh();
    return bounds_;
  }
  const node_counts& counts() const {
    if ((stale_ & of_counts) != 0) recount();
    return counts_;
  }

 protected:
  explicit node(node_kind kind) : kind_{kind} {}

  void bounds_changed() { forget(of_bounds); }
  void contents_changed() { forget(of_all); }
  virtual box measure() const { return {}; }
  virtual node_counts count() const = 0;

  /// Where going up from each first parent to the next ends. Null if this node has none.
  const group_node* first_root() const;

 private:
  friend class group_node;

  /// One of the places where this node is a child.
  struct use {
    group_node* parent;
    std::size_t slot;
  };

  /// Bits for what a node remembers of its subtree.
  static constexpr unsigned of_bounds = 1, of_counts = 2, of_height = 4, of_all = 7;

  void forget(unsigned memories);
  void refresh() const;
  void recount() const;

  /// The most nodes on a path that starts here.
  int height() const;

  // What drawing reads comes first, to share a cache line.
  node_kind kind_;
  mutable std::uint8_t stale_ = of_all;
  bool visible_ = true;
  layer_set layers_ = all_layers;
  mutable box bounds_;
  mutable node_counts counts_;
  mutable int height_ = 1;
  std::vector<use> uses_;
  std::string name_;
};

/// A shape with a material.
class object_node final : public node {
 public:
  explicit object_node(l3d::shape form, l3d::material look = {})
      : node{node_kind::object}, shape_{std::move(form)}, material_{std::move(look)} {}

  const l3d::shape& shape() const { return shape_; }
  void set_shape(l3d::shape form);

  l3d::material& material() { return material_; }
  const l3d::material& material() const { return material_; }

  /// The hierarchy over one of its shape's meshes. It is built when first needed, and shared within the graph.
  const mesh_bvh& tree_of(const mesh& geometry) const;

 private:
  box measure() const override { return shape_.bounds(); }
  node_counts count() const override;

  l3d::shape shape_;
  l3d::material material_;
  mutable std::vector<std::shared_ptr<const mesh_bvh>> trees_;
};

/// A light that is placed by the transforms above it, and shines on the whole scene.
class light_node final : public node {
 public:
  explicit light_node(const l3d::light& source) : node{node_kind::light}, light_{source} {}

  l3d::light& light() { return light_; }
  const l3d::light& light() const { return light_; }

 private:
  node_counts count() const override { return {.lights = 1}; }

  l3d::light light_;
};

/// A camera that is placed by the transforms above it; see `find_camera`.
class camera_node final : public node {
 public:
  explicit camera_node(const l3d::camera& viewer) : node{node_kind::camera}, camera_{viewer} {}

  l3d::camera& camera() { return camera_; }
  const l3d::camera& camera() const { return camera_; }

 private:
  node_counts count() const override { return {.cameras = 1}; }

  l3d::camera camera_;
};

/// Holds other nodes, in order. Each `add` returns the child.
class group_node : public node {
 public:
  group_node();
  ~group_node() override;

  group_node& add_group();
  transform_node& add_transform(const matrix& transform = {});
  object_node& add(shape form, material look = {});
  light_node& add(const light& source);
  camera_node& add(const l3d::camera& viewer);

  /// Adds a node of any class, which may have other parents too. Throws, and changes nothing, if that would make a
  /// cycle or a path longer than `max_depth`.
  template <std::derived_from<node> Node>
  Node& add(std::shared_ptr<Node> child) {
    Node* added = child.get();
    link(std::move(child));
    return *added;
  }

  /// Adds one more instance of a node that a group or a `shared_ptr` already holds. Throws likewise.
  template <std::derived_from<node> Node>
  Node& add(Node& child) {
    link(child.weak_from_this().lock());
    return child;
  }

  /// Removes `child` wherever it is a child of this group, and says whether it was one.
  bool remove(const node& child);
  void replace(std::size_t index,
               std::shared_ptr<node> child);  ///< Throws as `add` does, or if there is no such child.
  void remove_if(const std::function<bool(const node&)>& unwanted);
  void clear();

  /// A loop over it must not add or remove children; a loop over a copy may.
  const child_list& children() const { return children_; }

  /// The first node of that name at or below this one, or null.
  node* find(std::string_view name);

  /// Says which children can be seen from somewhere, and where they stand; see <l3d/scene/showing.h>. Unless it is
  /// overridden, that is all of them. It must not change the graph.
  virtual void show(showing& shown) const;

  // These call `visit` with the indices of children. A large group keeps a hierarchy over them, and passes by most
  // of the others without a look. `visit` must not search or change this same group.

  using child_visitor = std::function<void(std::size_t index)>;
  bool is_large() const { return children_.size() > 32; }

  /// In order, at least those whose bounds reach into the volume.
  void children_in(const view_frustum& volume, const child_visitor& visit) const;

  /// In any order, at least those whose bounds the beam reaches. `visit` may shorten it, as in `bvh::trace`.
  void children_along(const beam& path, const child_visitor& visit) const;

  /// In order, those that hold a light or an `object`.
  void active_children(const child_visitor& visit) const;

  /// How many instances of objects the children before that one hold.
  std::uint64_t objects_before(std::size_t child) const;

 protected:
  explicit group_node(node_kind kind);

  box measure() const override;
  node_counts count() const override;

 private:
  friend class node;
  friend class object_node;
  struct remembered_sums;

  void link(std::shared_ptr<node> child);
  void require_room_for(const node& child) const;
  void unlink(std::size_t slot);
  void unlink_all();
  void close_gaps();
  void slot_changed(std::size_t slot, unsigned memories);
  int tallest_child() const;
  child_index& index() const;

  template <class Sum>
  Sum sum_over_children(auto value_of) const;

  child_list children_;
  std::vector<std::size_t> use_indices_;           ///< For each slot, where its child's `uses_` names this group.
  mutable std::unique_ptr<remembered_sums> sums_;  ///< Only for many children.
  mutable std::unique_ptr<child_index> index_;     ///< Likewise.
  mutable std::unique_ptr<tree_cache> trees_;      ///< Only at a root.
};

/// A group whose children are moved by a matrix.
class transform_node : public group_node {
 public:
  explicit transform_node(const matrix& transform = {}) : group_node{node_kind::transform} { set_transform(transform); }

  /// From the children's space to the parent's.
  const matrix& transform() const { return transform_; }

  /// Throws unless the last row is 0, 0, 0, 1. With a NaN or infinite value, the children are not drawn.
  void set_transform(const matrix& transform);

  /// Moves it further, in its parent's space.
  void apply(const matrix& change) { set_transform(change * transform_); }

 protected:
  box measure() const override { return transform_ * group_node::measure(); }

 private:
  matrix transform_;
};

/// A transform that acts by itself. Derive from it, add what it looks like, and add it anywhere in a world.
class object : public transform_node {
 public:
  using transform_node::transform_node;

  /// Called once for each `world::update`, however many instances there are. It may add and remove any node.
  virtual void update(seconds elapsed) = 0;

  bool is_animated() const final { return true; }
};

inline const group_node* node::as_group() const {
  const bool is_group = kind_ == node_kind::group || kind_ == node_kind::transform;
  return is_group ? static_cast<const group_node*>(this) : nullptr;
}

}  // namespace l3d
