#pragma once

#include <l3d/io/import/model_data.h>

#include <map>
#include <set>

namespace l3d::io {

/// Which of a mesh entry's arrays a material needs.
struct mesh_layout {
  index first_set = 0, second_set = none;  ///< Among its `places`.
  bool has_tangents = false;

  auto operator<=>(const mesh_layout&) const = default;
};

struct finished_look {
  material surface;
  mesh_layout layout{};
};

/// Those materials, with their textures. One is physical if the file says so, or if it has a map that a classic one
/// could not show. Throws if the textures are beyond `load_limits`.
std::map<index, finished_look> finish_looks(model_data& data, const std::set<index>& materials);

/// `look`, changed to show the mesh's vertex colours if it stands for no material, and with points large enough to see.
material fitted_to(const mesh& shape, material look, bool is_plain);

}  // namespace l3d::io
