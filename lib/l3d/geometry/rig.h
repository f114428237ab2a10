#pragma once

#include <l3d/geometry/mesh.h>
#include <l3d/math/matrix.h>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace l3d {

/// How much one joint moves one vertex. A vertex may have any number of these, and they are scaled to add up to 1.
/// A vertex with none stays where it is.
struct influence {
  std::uint32_t vertex = 0, joint = 0;
  float weight = 1;
};

/// Another shape for a mesh, as what is added to each vertex at a weight of 1. An empty array adds nothing.
struct morph_target {
  std::string name{};
  std::vector<float3> positions{}, normals{}, tangents{};
};

/// The target that turns `rest` into `other`. Throws unless they have the same number of vertices.
morph_target morph_toward(const mesh& rest, const mesh& other, std::string name = {});

/// How the transforms of a vertex's joints are mixed.
enum class skinning : std::uint8_t {
  linear,          ///< As matrices. A limb grows thin where it is twisted.
  dual_quaternion  ///< As rigid motions, which keeps its girth. Slower.
};

struct rig_data {
  std::vector<influence> influences{};
  std::vector<morph_target> targets{};
  l3d::skinning skinning = l3d::skinning::linear;
};

struct rig_layout;

/// A mesh, and the ways in which it can change its shape. It never changes, its copies share their data, and any
/// thread may use it.
class rig {
 public:
  /// Throws if a vertex does not exist, a weight is negative, a number is not finite or an array has the wrong length.
  rig(mesh rest, const rig_data& data);

  const mesh& rest() const;
  std::span<const std::string> target_names() const;

  /// The numbers of the joints that move any vertex, in rising order.
  std::span<const std::uint32_t> joints() const;

  /// The mesh morphed by `weights`, one for each target, and then skinned. `joints[j]` takes the mesh's space to where
  /// joint j has carried it. Targets without a weight count as 0, and joints without a matrix do not move.
  /// This only notes the pose: vertices are moved when they are drawn or read. In steady use it allocates nothing.
  mesh posed(std::span<const matrix> joints, std::span<const double> weights = {}) const;

 private:
  std::shared_ptr<rig_layout> layout_;
};

}  // namespace l3d
