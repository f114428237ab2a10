#pragma once

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <GL/glcorearb.h>

namespace l3d::bench {

/// An OpenGL 4.5 context on llvmpipe, with no window. Its objects die with it.
class opengl_context {
 public:
  /// Mesa starts its threads once, so the first context decides their number. Throws if there is no llvmpipe.
  explicit opengl_context(int threads);
  opengl_context(const opengl_context&) = delete;
  opengl_context& operator=(const opengl_context&) = delete;
  ~opengl_context();

  void make_current() const;

 private:
  EGLDisplay display_;
  EGLContext context_;
};

/// Throws if a call has failed since the last check.
void check_opengl();

}  // namespace l3d::bench
