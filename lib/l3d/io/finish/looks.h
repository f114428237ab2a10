#pragma once

#include <l3d/io/import/model_data.h>

#include <map>
#include <set>

namespace l3d::io {

/// A material, and the map that its one texture is laid out by.
struct finished_look {
  material surface;
  map_entry map{};
};

/// The nearest that classic lighting comes to each of those materials. The images that they show are decoded in
/// parallel; one that is damaged gets a warning. Throws if they are beyond `load_limits`.
std::map<index, finished_look> finish_looks(model_data& data, const std::set<index>& materials);

/// `look`, changed to show the mesh's vertex colours if it stands for no material, and with points large enough to see.
material fitted_to(const mesh& shape, material look, bool is_plain);

}  // namespace l3d::io
