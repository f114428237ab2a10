#include <l3d/io/models/fbx/placement.h>
#include <l3d/math/transforms.h>

namespace l3d::io {
namespace {

// A parent's scale may act after the child's turn, as with matrices; or before it, axis by axis; or not at all.
constexpr double inherit_by_axis = 0, inherit_as_matrices = 1;

vector times(const vector& a, const vector& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

/// Angles in degrees about x, y and z, taken in one of FBX's orders.
matrix from_euler(const vector& angles, index order = 0) {
  constexpr std::array<std::string_view, 6> orders{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
  const std::array turns{rotation_x(degrees(angles.x)), rotation_y(degrees(angles.y)), rotation_z(degrees(angles.z))};
  matrix product;
  for (const char axis : orders[order < orders.size() ? order : 0]) product = turns[axis - 'x'] * product;
  return product;
}

bool can_be_undone(const vector& scale) { return std::isnormal(scale.x * scale.y * scale.z); }

}  // namespace

fbx_placement::fbx_placement(const fbx_object& model)
    : offset{model.triple("Lcl Translation")},
      angles{model.triple("Lcl Rotation")},
      scale{model.triple("Lcl Scaling", {1, 1, 1})},
      turning_offset_{model.triple("RotationOffset")},
      turning_pivot_{model.triple("RotationPivot")},
      scaling_offset_{model.triple("ScalingOffset")},
      scaling_pivot_{model.triple("ScalingPivot")},
      rule_{model["InheritType"].number(inherit_as_matrices)} {
  // The order and the turns before and after count only in a node whose `RotationActive` is set.
  if (model["RotationActive"].number(1) == 0 || model["RotationSpaceForLimitOnly"].number(0) != 0) return;
  before_turn_ = from_euler(model.triple("PreRotation"));
  after_turn_ = transposed(from_euler(model.triple("PostRotation")));
  order_ = to_index(model["RotationOrder"].number(0));
}

bool fbx_placement::inherits_scales() const { return rule_ != inherit_as_matrices; }

fbx_scales fbx_placement::scales_below(const fbx_scales& above) const {
  if (!inherits_scales() || !can_be_undone(above.whole)) return {scale};
  const vector inherited = rule_ == inherit_by_axis ? above.whole : above.inherited;
  return {times(scale, inherited), inherited};
}

matrix fbx_placement::transform_below(const fbx_scales& above) const {
  const matrix turn = before_turn_ * from_euler(angles, order_) * after_turn_;
  const vector moved = offset + turning_offset_ + turning_pivot_ +
                       turn * (scaling_offset_ + scaling_pivot_ - times(scale, scaling_pivot_) - turning_pivot_);
  const vector undone = inherits_scales() && can_be_undone(above.whole) ? above.whole : vector{1, 1, 1};
  return translation(moved) * scaling({1 / undone.x, 1 / undone.y, 1 / undone.z}) * turn *
         scaling(scales_below(above).whole);
}

matrix geometric_transform_of(const fbx_object& model) {
  return translation(model.triple("GeometricTranslation")) * from_euler(model.triple("GeometricRotation")) *
         scaling(model.triple("GeometricScaling", {1, 1, 1}));
}

}  // namespace l3d::io
