#pragma once

#include <l3d/io/models/gltf/document.h>

#include <cstdint>
#include <map>

namespace l3d::io {

/// An accessor's numbers, one element after another.
template <class Number>
struct gltf_array {
  std::vector<Number> numbers{};
  std::size_t width = 1;

  std::size_t size() const { return numbers.size() / width; }
  const Number* operator[](std::size_t element) const { return &numbers[element * width]; }
};

/// These throw if the data lies outside its buffer.
std::string_view view_bytes(const tinygltf::Model& document, int buffer_view);
gltf_array<float> read_floats(const tinygltf::Model& document, int accessor, std::size_t least_width);

/// The arrays of a primitive, whether it is plain, sparse, quantized or compressed by Draco.
struct primitive_arrays {
  primitive_arrays(const tinygltf::Model& document, const tinygltf::Primitive& source);

  /// Empty if there is no such attribute. Throws unless it has an element that wide for each position.
  const gltf_array<float>& attribute(const std::string& name, std::size_t least_width) const;

  std::map<std::string, gltf_array<float>> attributes;
  std::vector<std::uint32_t> indices;  ///< Filled in even if the file has none.
};

}  // namespace l3d::io
