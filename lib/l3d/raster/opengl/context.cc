#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <l3d/error.h>
#include <l3d/raster/opengl/context.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <format>
#include <functional>
#include <string_view>
#include <vector>

namespace l3d::opengl {
namespace {

bool is_software(EGLDeviceEXT candidate) {
  const auto query = reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(eglGetProcAddress("eglQueryDeviceStringEXT"));
  const char* extensions = query(candidate, EGL_EXTENSIONS);
  return extensions != nullptr && std::string_view{extensions}.contains("EGL_MESA_device_software");
}

bool only_software_is_wanted() {
  const char* value = std::getenv("LIBGL_ALWAYS_SOFTWARE");
  return value != nullptr && std::ranges::contains(std::array<std::string_view, 2>{"1", "true"}, value);
}

std::vector<EGLDeviceEXT> devices_with_gpus_first() {
  const auto query = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
  EGLint count = 0;
  if (query == nullptr || query(0, nullptr, &count) == EGL_FALSE || count == 0) return {};
  std::vector<EGLDeviceEXT> devices(count);
  query(count, devices.data(), &count);
  devices.resize(count);
  const auto software = std::ranges::stable_partition(devices, std::not_fn(is_software));
  if (only_software_is_wanted()) devices.erase(devices.begin(), software.begin());
  return devices;
}

}  // namespace

context::context() {
  for (EGLDeviceEXT candidate : devices_with_gpus_first()) {
    if (open_on(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, candidate, nullptr))) return;
  }
  throw error{
      "EGL finds no driver with OpenGL 4.5; Debian's libegl-mesa0 and libgl1-mesa-dri have one that needs no GPU"};
}

context::~context() { eglDestroyContext(display_, context_); }

bool context::open_on(EGLDisplay display) {
  if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return false;
  constexpr std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
  const EGLenum api_before = eglQueryAPI();
  eglBindAPI(EGL_OPENGL_API);
  display_ = display;
  context_ = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
  eglBindAPI(api_before);
  return context_ != EGL_NO_CONTEXT;
}

context::turn::turn(context& wanted) : lock_{wanted.in_use_}, display_{wanted.display_} {
  if (eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, wanted.context_) == EGL_FALSE) {
    throw error{std::format("EGL cannot give this thread the OpenGL context: error {:#x}", eglGetError())};
  }
}

context::turn::~turn() {
  eglMakeCurrent(context_before_ != EGL_NO_CONTEXT ? display_before_ : display_, drawn_before_, read_before_,
                 context_before_);
}

}  // namespace l3d::opengl
