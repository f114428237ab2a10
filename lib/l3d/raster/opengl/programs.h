#pragma once

#include <l3d/raster/opengl/objects.h>
#include <l3d/raster/opengl/variant.h>

#include <map>
#include <string_view>
#include <utility>

namespace l3d::opengl {

/// A context's programs. Each is compiled when it is first met.
class program_cache {
 public:
  /// Throws, in the compiler's words, if a user's shader is wrong.
  GLuint program_for(const variant& wanted);

  /// Runs a fragment shader on every pixel. It finds its textures from `FIRST_UNIT` on, and may read those that have
  /// `SAMPLES` samples as a `SAMPLED(sampler2D)`. The text must outlive the cache.
  void cover_with(std::string_view fragment_shader, int samples);

  /// A shader whose text changes from frame to frame must not fill the memory.
  void forget_if_many();

 private:
  std::map<variant, program_object> for_surfaces_;
  std::map<std::pair<const char*, int>, program_object> for_covering_;
  vertex_array_object no_vertices_{created(glCreateVertexArrays)};
};

}  // namespace l3d::opengl
