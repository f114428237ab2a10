#pragma once

#include <l3d/io/models/fbx/objects.h>

namespace l3d::io {

/// The scales along a node's own axes that it may hand on to its children.
struct fbx_scales {
  vector whole{1, 1, 1};      ///< Its own, times what it has inherited axis by axis.
  vector inherited{1, 1, 1};  ///< The latter alone.
};

/// The properties that put a model in its parent's space. A clip changes the first three.
class fbx_placement {
 public:
  explicit fbx_placement(const fbx_object& model);

  /// Whether the parent's scales count.
  bool inherits_scales() const;
  fbx_scales scales_below(const fbx_scales& above) const;
  matrix transform_below(const fbx_scales& above) const;

  vector offset, angles, scale;

 private:
  vector turning_offset_, turning_pivot_, scaling_offset_, scaling_pivot_;
  matrix before_turn_, after_turn_;
  index order_ = 0;
  double rule_;
};

/// It moves a model's mesh, but not its children.
matrix geometric_transform_of(const fbx_object& model);

}  // namespace l3d::io
