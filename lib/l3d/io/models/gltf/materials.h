#pragma once

#include <l3d/io/import/surfaces.h>
#include <l3d/io/models/gltf/document.h>

namespace l3d::io {

struct gltf_material : mapped_material {
  int coordinate_set = 0;  ///< The n of the TEXCOORD_n that its texture uses.
};

/// The nearest that classic lighting comes to the material of that number, or to the default one for −1.
gltf_material convert_gltf_material(import_job& job, const tinygltf::Model& document, int number);

/// glTF's factors and vertex colours are linear, and ours are sRGB.
rgb from_linear(double red, double green, double blue);

}  // namespace l3d::io
