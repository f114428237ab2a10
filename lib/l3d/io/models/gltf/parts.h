#pragma once

#include <l3d/io/models/gltf/document.h>

namespace l3d::io {

/// An accessor's numbers, one element after another.
template <class Number>
struct gltf_array {
  std::vector<Number> numbers{};
  std::size_t width = 1;

  std::size_t size() const { return numbers.size() / width; }
  const Number* operator[](std::size_t element) const { return &numbers[element * width]; }
};

/// Empty if the reference is absent. Throws if the data lies outside its buffer, or its elements are too narrow.
gltf_array<float> read_floats(gltf_document& document, gltf_value reference, std::size_t least_width);

/// A primitive, whether it is plain, sparse, quantized or compressed by Draco. It may have no indices.
mesh_entry read_gltf_primitive(gltf_document& document, gltf_value source);

/// One of KHR_lights_punctual. An unknown type gets a warning.
std::optional<light> read_gltf_light(import_job& job, gltf_value source);

/// An absent `source` gives the default material.
material_entry read_gltf_material(import_job& job, gltf_document& document, gltf_value source);

/// `node_for` gives the job's node for a reference to one of the file's.
void read_gltf_clips(import_job& job, gltf_document& document, const std::function<index(gltf_value)>& node_for);

}  // namespace l3d::io
