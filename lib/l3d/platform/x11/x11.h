#pragma once

// The way into the X11 family, free of Xlib's headers and their macros.

#include <l3d/platform/dispatcher.h>
#include <l3d/platform/screen.h>

#include <memory>

namespace l3d::x11 {

std::unique_ptr<screen> make_screen(const screen_settings& settings);

/// It runs only on a screen from `make_screen`.
std::unique_ptr<dispatcher> make_dispatcher(const dispatcher_settings& settings);

}  // namespace l3d::x11
