#pragma once

#include <l3d/scene/drawing/collect.h>
#include <l3d/scene/world.h>

#include <map>
#include <optional>
#include <tuple>

namespace l3d {

/// The plane in the space of a mesh that `model` places, or nothing if it misses the mesh's bounds.
std::optional<plane> cut_through(const mesh& solid, const matrix& model, const plane& cut);

/// The faces that close the solids which clip planes cut. They are kept for as long as nothing moves.
class cap_maker {
 public:
  /// Nothing if the instance is not cut, or is no solid. The mesh and the material last until `next_frame`.
  std::optional<instance> cap_of(const instance& solid, const plane& cut, const draw_options& options);

  void next_frame();

 private:
  struct cap {
    mesh solid, faces;
    material look{};
    bool used = true;
  };
  using key = std::tuple<const mesh_data*, const material*, double, double, double, double>;
  std::map<key, cap> caps_;
};

}  // namespace l3d
