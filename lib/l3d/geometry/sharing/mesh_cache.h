#pragma once

#include <l3d/geometry/mesh.h>

#include <bit>
#include <cstdint>
#include <map>
#include <mutex>
#include <utility>

namespace l3d {

/// Gives the same mesh for the same measures, to any thread. Meshes that nobody else holds make way for new ones.
class mesh_cache {
 public:
  struct measures {
    int count = 0;
    double thickness = 0;
  };

  /// `make` returns a `mesh_data`.
  mesh find_or_make(const measures& wanted, const auto& make) {
    const key bits{wanted.count, std::bit_cast<std::uint64_t>(wanted.thickness)};  // A NaN has no place in an order.
    const std::scoped_lock lock{using_};
    if (const auto found = meshes_.find(bits); found != meshes_.end()) return found->second;
    if (vertices_since_pruning_ > spare_vertices + meshes_.size()) prune();
    const mesh& made = meshes_.emplace(bits, make()).first->second;
    vertices_since_pruning_ += made.data().positions.size();
    return made;
  }

 private:
  using key = std::pair<int, std::uint64_t>;
  static constexpr std::size_t spare_vertices = 1 << 16;

  void prune() {
    constexpr long ours = 2;  // The map's, and the one that `identity` returns.
    std::erase_if(meshes_, [](const auto& entry) { return entry.second.identity().use_count() == ours; });
    vertices_since_pruning_ = 0;
  }

  std::mutex using_;
  std::map<key, mesh> meshes_;
  std::size_t vertices_since_pruning_ = 0;
};

}  // namespace l3d
