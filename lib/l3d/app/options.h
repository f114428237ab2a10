#pragma once

#include <l3d/app/command_line.h>
#include <l3d/image/image.h>
#include <l3d/platform/dispatcher.h>

#include <optional>
#include <string>

namespace l3d {

/// What the user of an app may choose. Whatever is left empty is up to the app.
struct options {
  std::string screen = "x11";
  std::string rasterizer = "tiled";
  std::string dispatcher{};  ///< Empty means the screen's own.
  std::optional<color_mode> color{};
  std::optional<picture_size> size{};
  std::optional<int> scale{};
  bool fullscreen = false;
  bool dither = false;
  int threads = 0;  ///< 0 means one for each core.
  dispatcher_settings loop{};
};

/// Binds the flags that every app takes to `chosen`.
void add_common_flags(command_line& flags, options& chosen);

}  // namespace l3d
