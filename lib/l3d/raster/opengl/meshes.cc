#include <l3d/raster/opengl/meshes.h>

#include <cstddef>
#include <vector>

namespace l3d::opengl {
namespace {

// The locations of the vertex stage. Those before these are a mesh's arrays.
constexpr GLuint first_matrix_row = 6, id_location = 10, scale_location = 11;

struct attribute {
  std::span<const std::byte> values;
  GLsizei stride;
  GLint size;
  GLenum type;
};

template <class Value>
attribute attribute_of(const std::vector<Value>& values, GLint size, GLenum type = GL_FLOAT) {
  return {std::as_bytes(std::span{values}), sizeof(Value), size, type};
}

std::vector<float3> measured_from(const float3& origin, std::vector<float3> positions) {
  for (float3& p : positions) p = {p.x - origin.x, p.y - origin.y, p.z - origin.z};
  return positions;
}

void read_instances_from(GLuint buffer, GLuint array) {
  constexpr GLuint binding = first_matrix_row;
  glVertexArrayVertexBuffer(array, binding, buffer, 0, sizeof(instance));
  glVertexArrayBindingDivisor(array, binding, 1);
  for (GLuint row = 0; row < 4; ++row) {
    glVertexArrayAttribFormat(array, first_matrix_row + row, 4, GL_FLOAT, GL_FALSE, row * sizeof(matrix_row));
  }
  glVertexArrayAttribIFormat(array, id_location, 1, GL_UNSIGNED_INT, offsetof(instance, id));
  glVertexArrayAttribFormat(array, scale_location, 1, GL_FLOAT, GL_FALSE, offsetof(instance, scale));
  for (GLuint location = first_matrix_row; location <= scale_location; ++location) {
    glVertexArrayAttribBinding(array, location, binding);
    glEnableVertexArrayAttrib(array, location);
  }
}

}  // namespace

void mesh_cache::set_streams(std::span<const instance> instances, std::span<const std::uint32_t> sorted_indices) {
  refill(instances_, instances);
  if (!sorted_indices.empty()) refill(sorted_indices_, sorted_indices);
}

void mesh_cache::bind(const mesh& shape, bool with_sorted_indices) {
  uploaded_mesh& known = meshes_[shape];
  if (known.array == 0) known = upload_mesh(shape);
  glVertexArrayElementBuffer(known.array, with_sorted_indices ? sorted_indices_ : known.indices);
  glBindVertexArray(known.array);
}

mesh_cache::uploaded_mesh mesh_cache::upload_mesh(const mesh& shape) const {
  const mesh_data& data = shape.data();
  const float3 origin = working_origin(shape);
  const std::vector<float3> moved = origin != float3{} ? measured_from(origin, data.positions) : std::vector<float3>{};
  const std::array attributes{attribute_of(moved.empty() ? data.positions : moved, 3),
                              attribute_of(data.normals, 3),
                              attribute_of(data.texture_coordinates, 2),
                              attribute_of(data.colors, 4, GL_UNSIGNED_BYTE),
                              attribute_of(data.second_texture_coordinates, 2),
                              attribute_of(data.tangents, 4)};
  GLsizeiptr bytes = 0;
  for (const attribute& each : attributes) bytes += std::ssize(each.values);

  uploaded_mesh made{vertex_array_object{created(glCreateVertexArrays)}, buffer_object{created(glCreateBuffers)},
                     buffer_object{created(glCreateBuffers)}};
  glNamedBufferData(made.indices, std::ssize(std::as_bytes(std::span{data.indices})), data.indices.data(),
                    GL_STATIC_DRAW);
  glNamedBufferData(made.vertices, bytes, nullptr, GL_STATIC_DRAW);
  check_calls();
  GLintptr start = 0;
  for (GLuint location = 0; location < attributes.size(); ++location) {
    const auto& [values, stride, size, type] = attributes[location];
    if (values.empty()) continue;
    glNamedBufferSubData(made.vertices, start, std::ssize(values), values.data());
    glVertexArrayVertexBuffer(made.array, location, made.vertices, start, stride);
    glVertexArrayAttribFormat(made.array, location, size, type, type == GL_UNSIGNED_BYTE, 0);
    glEnableVertexArrayAttrib(made.array, location);
    start += std::ssize(values);
  }
  read_instances_from(instances_, made.array);
  return made;
}

}  // namespace l3d::opengl
