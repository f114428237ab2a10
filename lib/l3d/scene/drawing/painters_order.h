#pragma once

#include <l3d/geometry/mesh_pool.h>
#include <l3d/scene/drawing/collect.h>

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace l3d {

/// The painter's algorithm: the primitives of all instances together, from far to near by their centres.
class painters_order {
 public:
  /// Calls `draw` for each run of primitives that belong to one instance, with that one's index.
  void sort(std::span<const instance> instances, const sight& view,
            const std::function<void(const mesh&, std::size_t)>& draw);

 private:
  struct piece {
    double depth;
    std::uint32_t instance, first_index;
  };

  std::vector<piece> pieces_;
  mesh_data run_;
  mesh_pool runs_;
};

}  // namespace l3d
