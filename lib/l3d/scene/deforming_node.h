#pragma once

#include <l3d/geometry/rig.h>
#include <l3d/scene/node.h>

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace l3d {

/// A transform whose meshes change their shape: all by one list of morph weights, and by joints once an `actor` has
/// bound it to them. Each mesh is the shape of an ordinary object beneath it, which is brought up to date whenever the
/// graph is drawn, picked or measured.
class deforming_node : public transform_node {
 public:
  using transform_node::add;
  using transform_node::transform_node;

  // These throw if the node has been bound.

  object_node& add(const rig& form, material look = {});

  /// Has a child that is there already show `form` from now on.
  void reshape(object_node& child, const rig& form);

  /// One for each morph target of the mesh that has most. They start at 0.
  std::span<const double> weights() const { return weights_; }
  std::optional<std::size_t> find_target(std::string_view name) const;

  /// Throws if there is no such target, or if the weight is not finite.
  void set_weight(std::size_t target, double weight);
  void set_weight(std::string_view target, double weight);

 private:
  friend class graph_copier;
  friend class skin_keeper;

  struct part {
    rig form;
    std::shared_ptr<object_node> object;
  };

  box measure() const override;
  void deform(std::span<const matrix> joints) const;

  std::vector<part> parts_;
  std::vector<double> weights_;
  mutable bool weights_changed_ = false;
  bool is_bound_ = false;
};

}  // namespace l3d
