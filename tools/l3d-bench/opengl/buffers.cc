#include "tools/l3d-bench/opengl/buffers.h"

namespace l3d::bench {
namespace {

constexpr GLuint instance_binding = 4;

template <class Value>
void upload_attribute(GLuint array, GLuint index, GLuint buffer, const std::vector<Value>& values, GLint size,
                      GLenum type) {
  if (values.empty()) return glDisableVertexArrayAttrib(array, index);
  glNamedBufferData(buffer, std::span{values}.size_bytes(), values.data(), GL_STATIC_DRAW);
  glVertexArrayVertexBuffer(array, index, buffer, 0, sizeof(Value));
  glVertexArrayAttribFormat(array, index, size, type, type == GL_UNSIGNED_BYTE, 0);
  glEnableVertexArrayAttrib(array, index);
}

/// With l3d's own mipmaps, and the bottom row first.
GLuint upload_texture(std::span<const image> levels) {
  GLuint name = 0;
  glCreateTextures(GL_TEXTURE_2D, 1, &name);
  glTextureStorage2D(name, levels.size(), GL_RGBA8, levels[0].width(), levels[0].height());
  for (std::size_t level = 0; level < levels.size(); ++level) {
    const auto texels = levels[level].true_pixels();
    for (int y = 0; y < texels.height; ++y) {
      glTextureSubImage2D(name, level, 0, texels.height - 1 - y, texels.width, 1, GL_BGRA, GL_UNSIGNED_BYTE,
                          texels.row(y).data());
    }
  }
  return name;
}

}  // namespace

buffer_cache::buffer_cache() { glCreateBuffers(1, &instance_buffer_); }

void buffer_cache::bind(const mesh& shape) {
  vertex_array& array = meshes_[shape];
  if (array.name == 0) {
    array = take_vertex_array();
    const mesh_data& data = shape.data();
    upload_attribute(array.name, 0, array.buffers[0], data.positions, 3, GL_FLOAT);
    upload_attribute(array.name, 1, array.buffers[1], data.normals, 3, GL_FLOAT);
    upload_attribute(array.name, 2, array.buffers[2], data.texture_coordinates, 2, GL_FLOAT);
    upload_attribute(array.name, 3, array.buffers[3], data.colors, 4, GL_UNSIGNED_BYTE);
    glNamedBufferData(array.buffers[4], std::span{data.indices}.size_bytes(), data.indices.data(), GL_STATIC_DRAW);
  }
  glBindVertexArray(array.name);
}

void buffer_cache::bind(const texture& picture, const sampler& how) {
  GLuint& name = textures_[picture];
  if (name == 0) name = upload_texture(picture.levels());

  // In the order of texture_filter and texture_wrap.
  constexpr std::array filters{GL_NEAREST, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR};
  constexpr std::array wraps{GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_EDGE};
  glTextureParameteri(name, GL_TEXTURE_MIN_FILTER, filters[static_cast<int>(how.filter)]);
  glTextureParameteri(name, GL_TEXTURE_MAG_FILTER, how.filter == texture_filter::nearest ? GL_NEAREST : GL_LINEAR);
  glTextureParameteri(name, GL_TEXTURE_WRAP_S, wraps[static_cast<int>(how.wrap_u)]);
  glTextureParameteri(name, GL_TEXTURE_WRAP_T, wraps[static_cast<int>(how.wrap_v)]);
  glBindTextureUnit(0, name);
}

void buffer_cache::upload_instances(std::span<const instance_attributes> instances) const {
  glNamedBufferData(instance_buffer_, instances.size_bytes(), instances.data(), GL_STREAM_DRAW);
}

void buffer_cache::forget_dead() {
  meshes_.forget_dead([this](const vertex_array& array) { spare_.push_back(array); });
  textures_.forget_dead([](GLuint name) { glDeleteTextures(1, &name); });
}

buffer_cache::vertex_array buffer_cache::take_vertex_array() {
  vertex_array array;
  if (!spare_.empty()) {
    array = spare_.back();
    spare_.pop_back();
    return array;
  }
  glCreateVertexArrays(1, &array.name);
  glCreateBuffers(array.buffers.size(), array.buffers.data());
  glVertexArrayElementBuffer(array.name, array.buffers[4]);
  glVertexArrayVertexBuffer(array.name, instance_binding, instance_buffer_, 0, sizeof(instance_attributes));
  glVertexArrayBindingDivisor(array.name, instance_binding, 1);
  for (GLuint row = 0; row < 6; ++row) {
    glVertexArrayAttribFormat(array.name, instance_binding + row, 4, GL_FLOAT, GL_FALSE, row * sizeof(matrix_row));
    glVertexArrayAttribBinding(array.name, instance_binding + row, instance_binding);
    glEnableVertexArrayAttrib(array.name, instance_binding + row);
  }
  return array;
}

}  // namespace l3d::bench
