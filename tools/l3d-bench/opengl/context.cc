#include "tools/l3d-bench/opengl/context.h"

#include <EGL/eglext.h>
#include <l3d/error.h>

#include <array>
#include <cstdlib>
#include <string>

namespace l3d::bench {
namespace {

EGLDisplay open_llvmpipe(int threads) {
  setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
  setenv("GALLIUM_DRIVER", "llvmpipe", 1);
  if (threads > 0) setenv("LP_NUM_THREADS", std::to_string(threads).c_str(), 1);
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
  if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) {
    throw error{"cannot start Mesa's llvmpipe through EGL; `make bench` installs it"};
  }
  return display;
}

}  // namespace

opengl_context::opengl_context(int threads) : display_{open_llvmpipe(threads)} {
  constexpr std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
  context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
  if (context_ == EGL_NO_CONTEXT) throw error{"this llvmpipe has no OpenGL 4.5"};
  make_current();
}

opengl_context::~opengl_context() {
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(display_, context_);
}

void opengl_context::make_current() const {
  if (eglGetCurrentContext() != context_) eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
}

void check_opengl() {
  if (const GLenum code = glGetError(); code != GL_NO_ERROR) throw error{"OpenGL error " + std::to_string(code)};
}

}  // namespace l3d::bench
