#pragma once

#include <l3d/math/pixel.h>

#include <string>

#include "l3d/platform/x11/connection.h"
#include "l3d/platform/x11/visual.h"

namespace l3d::x11 {

/// A top-level window, and all that is said to the window manager about it. It lasts as long as the connection.
class window {
 public:
  window(const connection& server, const visual& format, const std::string& title, int width, int height,
         bool fullscreen);

  Window id() const { return id_; }
  rectangle bounds() const { return {0, 0, width_, height_}; }
  bool is_fullscreen() const { return is_fullscreen_; }

  void set_title(const std::string& title);
  void set_fullscreen(bool fullscreen);

  /// Keeps the size and state up to date.
  void observe(const XEvent& happened);
  bool is_close_request(const XEvent& happened) const;

 private:
  void introduce(const std::string& title);
  void show(Colormap colormap);
  bool has_fullscreen_state() const;
  bool has_window_manager() const;

  const connection& server_;
  int width_, height_;
  Window id_;
  bool is_fullscreen_;
  rectangle restored_;  ///< What to go back to from fullscreen, with no window manager to remember it.
};

}  // namespace l3d::x11
