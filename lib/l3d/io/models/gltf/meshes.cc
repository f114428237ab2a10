#include <l3d/geometry/assembly.h>
#include <l3d/io/models/gltf/arrays.h>
#include <l3d/io/models/gltf/materials.h>
#include <l3d/io/models/gltf/meshes.h>

#include <algorithm>
#include <array>

namespace l3d::io {
namespace {

/// Strips, fans and loops become plain lists.
void set_primitives(int mode, const std::vector<std::uint32_t>& indices, mesh_data& data) {
  using enum immediate_mode;
  constexpr std::array by_number{points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan};
  if (mode < 0 || mode >= std::ssize(by_number)) throw error{"unknown primitive mode"};
  data.kind = primitive_of(by_number[mode]);
  data.indices = assemble(by_number[mode], static_cast<std::uint32_t>(indices.size()));
  for (std::uint32_t& index : data.indices) index = indices[index];
}

std::vector<float3> triples_of(const gltf_array<float>& array) {
  std::vector<float3> triples(array.size());
  for (std::size_t i = 0; i < triples.size(); ++i) triples[i] = {array[i][0], array[i][1], array[i][2]};
  return triples;
}

void morph(const tinygltf::Model& document, const tinygltf::Primitive& source, std::span<const double> weights,
           const std::string& attribute, std::vector<float3>& values) {
  for (std::size_t target = 0; target < std::min(weights.size(), source.targets.size()); ++target) {
    const auto accessor = source.targets[target].find(attribute);
    if (weights[target] == 0 || accessor == source.targets[target].end()) continue;
    const std::vector<float3> shifts = triples_of(read_floats(document, accessor->second, 3));
    for (std::size_t i = 0; i < std::min(values.size(), shifts.size()); ++i) {
      values[i] = values[i].as_vector() + shifts[i].as_vector() * weights[target];
    }
  }
}

void skin(const primitive_arrays& arrays, std::span<const matrix> joints, mesh_data& data) {
  const gltf_array<float>&numbers = arrays.attribute("JOINTS_0", 4), &weights = arrays.attribute("WEIGHTS_0", 4);
  for (std::size_t i = 0; i < std::min(numbers.size(), weights.size()); ++i) {
    vector position, normal;
    double total = 0;
    for (int k = 0; k < 4; ++k) {
      const float weight = weights[i][k], number = numbers[i][k];
      if (!(weight > 0)) continue;
      if (!(number >= 0 && number < static_cast<float>(joints.size())))
        throw error{"a vertex names a joint that its skin lacks"};
      const matrix& joint = joints[static_cast<std::size_t>(number)];
      position += (joint * data.positions[i].as_point() - point{}) * weight;
      if (!data.normals.empty()) normal += joint * data.normals[i].as_vector() * weight;
      total += weight;
    }
    if (total == 0) continue;
    data.positions[i] = position / total;
    if (!data.normals.empty()) data.normals[i] = normalized(normal);
  }
}

}  // namespace

mesh_data convert_gltf_primitive(const tinygltf::Model& document, const tinygltf::Primitive& source,
                                 const gltf_pose& pose, int coordinate_set) {
  primitive_arrays arrays{document, source};
  mesh_data data{.positions = triples_of(arrays.attribute("POSITION", 3)),
                 .normals = triples_of(arrays.attribute("NORMAL", 3))};
  if (data.positions.empty()) return {};
  morph(document, source, pose.morph_weights, "POSITION", data.positions);
  morph(document, source, pose.morph_weights, "NORMAL", data.normals);
  if (!pose.joints.empty()) skin(arrays, pose.joints, data);

  const gltf_array<float>& places = arrays.attribute("TEXCOORD_" + std::to_string(coordinate_set), 2);
  for (std::size_t i = 0; i < places.size(); ++i) data.texture_coordinates.emplace_back(places[i][0], places[i][1]);
  const gltf_array<float>& colors = arrays.attribute("COLOR_0", 3);
  for (std::size_t i = 0; i < colors.size(); ++i) {
    const float* linear = colors[i];
    data.colors.push_back(to_color(from_linear(linear[0], linear[1], linear[2]), colors.width > 3 ? linear[3] : 1));
  }
  set_primitives(source.mode, arrays.indices, data);
  return data;
}

}  // namespace l3d::io
