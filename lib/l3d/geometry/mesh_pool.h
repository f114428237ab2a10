#pragma once

#include <l3d/geometry/mesh.h>
#include <l3d/standard.h>

#include <cstddef>
#include <memory>
#include <memory_resource>
#include <vector>

namespace l3d {

/// Makes meshes in the memory of earlier ones that nothing uses any longer, so that geometry which is made anew in
/// every frame allocates nothing. The meshes are like any others, and may outlive the pool.
class mesh_pool {
 public:
  mesh_pool();

  /// Throws where the constructor of `mesh` would.
  mesh copy_of(const mesh_data& data);

  /// The same with no copying. `fill` is given arrays that may still hold an earlier mesh of this pool's.
  mesh make(const std::function<void(mesh_data&)>& fill);

 private:
  std::shared_ptr<std::pmr::memory_resource> memory_;
  std::vector<std::shared_ptr<mesh::contents>> made_;
  std::size_t next_ = 0;
};

}  // namespace l3d
