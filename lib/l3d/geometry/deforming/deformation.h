#pragma once

#include <l3d/geometry/deforming/rig_layout.h>

#include <memory_resource>
#include <mutex>

namespace l3d {

/// Where vertices are written, four floats to each, in whole blocks. Tangents only if the mesh has them.
using vertex_quads = std::array<float*, 3>;

/// One joint's transform: the top three rows of a matrix; or a dual quaternion, as w, x, y, z twice, and a scale.
using joint_numbers = std::array<float, 12>;

/// What a mesh that a rig has posed really is: a note of the pose. A rasterizer can have its vertices written straight
/// into its own arrays, and a mesh that nobody sees costs next to nothing.
class deformation : public mesh::contents {
 public:
  static mesh make(const std::shared_ptr<rig_layout>& layout, std::span<const matrix> joints,
                   std::span<const double> weights);

  /// Null unless a rig made `shape`.
  static const deformation* of(const mesh& shape) {
    return shape.shared_->rest ? static_cast<const deformation*>(shape.shared_.get()) : nullptr;
  }

  deformation(rig_layout& layout, std::span<const matrix> joints, std::span<const double> weights);
  deformation(const deformation&) = delete;
  deformation& operator=(const deformation&) = delete;
  ~deformation();

  const rig_layout& layout() const { return layout_; }
  std::span<const joint_numbers> slots() const { return slots_; }
  std::span<const float> weights() const { return weights_; }

  /// Writes the blocks from `first` to before `end` at the start of `out`, with positions measured from `origin`.
  void write(std::size_t first, std::size_t end, const float3& origin, const vertex_quads& out) const;

  const mesh_data& arrays() const;

 private:
  void fill_arrays() const;

  rig_layout& layout_;  ///< The allocator keeps it alive.
  std::pmr::vector<joint_numbers> slots_;
  std::pmr::vector<float> weights_;
  mutable std::once_flag filled_;
};

/// Enough work to be worth handing to another thread.
inline constexpr std::size_t blocks_per_task = 256;

}  // namespace l3d
