#pragma once

// OpenGL's objects as values. All need their context to be current, also when they die.

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <l3d/image/pixel_view.h>
#include <l3d/raster/physical_inputs.h>

#include <cstdint>
#include <format>
#include <span>
#include <string>
#include <utility>

namespace l3d::opengl {

/// Owns a name, or 0.
template <void (*Delete)(GLsizei, const GLuint*)>
class owned {
 public:
  owned() = default;
  explicit owned(GLuint name) : name_{name} {}
  owned(owned&& other) noexcept : name_{std::exchange(other.name_, 0)} {}
  owned& operator=(owned&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }
  ~owned() {
    if (name_ != 0) Delete(1, &name_);
  }

  operator GLuint() const { return name_; }

 private:
  GLuint name_ = 0;
};

inline void delete_program(GLsizei /*count*/, const GLuint* name) { glDeleteProgram(*name); }
inline void delete_shader(GLsizei /*count*/, const GLuint* name) { glDeleteShader(*name); }

using buffer_object = owned<glDeleteBuffers>;
using framebuffer_object = owned<glDeleteFramebuffers>;
using program_object = owned<delete_program>;
using sampler_object = owned<glDeleteSamplers>;
using shader_object = owned<delete_shader>;
using texture_object = owned<glDeleteTextures>;
using vertex_array_object = owned<glDeleteVertexArrays>;

/// Where the shaders find their textures.
enum texture_unit : GLuint {
  material_unit,
  light_map_unit,
  reflection_unit,
  first_copy_unit,  ///< Two, for a `canvas`.
  table_unit = first_copy_unit + 2,
  environment_unit,
  glass_unit,
  first_map_unit,  ///< One for each slot of a physical material.
  first_shadow_unit = first_map_unit + std::tuple_size_v<physical_inputs>  ///< One for each size of shadow map.
};

/// A new name from one of the `glCreate...s` functions.
GLuint created(auto create, auto... arguments) {
  GLuint name = 0;
  create(arguments..., 1, &name);
  return name;
}

/// Throws if `size` is more than the device can hold.
void require_fit(const rectangle& size);

/// With one level, and no filter.
texture_object make_texture(GLenum format, const rectangle& size, int samples = 1);

/// OpenGL's first row is the picture's top one, so that its fill rule and its samples fall as ours do.
void upload(GLuint texture, pixel_view<std::uint32_t> picture);

/// Gives the buffer new memory, so that draws which still read the old need not be waited for.
template <class Value>
void refill(GLuint buffer, std::span<const Value> values) {
  glNamedBufferData(buffer, static_cast<GLsizeiptr>(values.size_bytes()), values.data(), GL_STREAM_DRAW);
}

inline void enable_if(bool wanted, GLenum feature) { wanted ? glEnable(feature) : glDisable(feature); }
void set_scissor(const rectangle& area);

/// Makes `framebuffer` current, with every write on and no test but that of `area`.
void aim_at(GLuint framebuffer, const rectangle& bounds, const rectangle& area);

/// A line of GLSL.
std::string define(std::string_view name, const auto& value) { return std::format("#define {} {}\n", name, value); }

/// Throws if a call has failed since the last check.
void check_calls();

}  // namespace l3d::opengl
