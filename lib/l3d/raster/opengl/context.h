#pragma once

#include <EGL/egl.h>

#include <mutex>

namespace l3d::opengl {

/// An OpenGL 4.5 context with no window.
class context {
 public:
  /// On the first GPU that can give one, or else in software. LIBGL_ALWAYS_SOFTWARE=1 passes over the GPUs.
  context();
  context(const context&) = delete;
  context& operator=(const context&) = delete;
  ~context();

  /// While it lives, the context is this thread's alone. Then the thread gets back the one that it had.
  class turn {
   public:
    explicit turn(context& wanted);
    turn(const turn&) = delete;
    turn& operator=(const turn&) = delete;
    ~turn();

   private:
    std::scoped_lock<std::mutex> lock_;
    EGLDisplay display_;
    EGLDisplay display_before_ = eglGetCurrentDisplay();
    EGLContext context_before_ = eglGetCurrentContext();
    EGLSurface drawn_before_ = eglGetCurrentSurface(EGL_DRAW), read_before_ = eglGetCurrentSurface(EGL_READ);
  };

 private:
  bool open_on(EGLDisplay display);

  EGLDisplay display_ = EGL_NO_DISPLAY;  ///< Never terminated, as all of a process's contexts on a device share it.
  EGLContext context_ = EGL_NO_CONTEXT;
  std::mutex in_use_;
};

}  // namespace l3d::opengl
