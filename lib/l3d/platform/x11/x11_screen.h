#pragma once

#include <l3d/platform/events.h>
#include <l3d/platform/placement.h>
#include <l3d/platform/screen.h>

#include <memory>
#include <vector>

#include "l3d/platform/x11/connection.h"
#include "l3d/platform/x11/keyboard.h"
#include "l3d/platform/x11/pointer.h"
#include "l3d/platform/x11/presenter.h"
#include "l3d/platform/x11/visual.h"
#include "l3d/platform/x11/window.h"

namespace l3d::x11 {

/// A window on an X display.
class x11_screen final : public screen {
 public:
  /// The connection and its visual come first, because the picture's colour mode depends on them.
  x11_screen(const screen_settings& settings, std::unique_ptr<connection> server, visual format);

  void blit_screen() override { presenter_.present(picture(), place()); }
  void refresh_palette() override;
  void resize_picture(int width, int height) override;
  void set_title(const std::string& title) override { window_.set_title(title); }
  void set_fullscreen(bool fullscreen) override { window_.set_fullscreen(fullscreen); }
  bool is_fullscreen() const override { return window_.is_fullscreen(); }
  void capture_pointer(bool capture) override { wants_capture_ = capture; }

  /// The socket on which events arrive.
  int descriptor() const { return ConnectionNumber(server_->display()); }

  /// Whether events have been read from the socket and not yet taken. It also sends all requests that are waiting.
  bool has_events();

  /// Takes the events that have arrived, and repaints the window if they call for that.
  std::vector<event> take_events();

 private:
  placement place() const;
  size_change size_for_window() const;

  std::unique_ptr<connection> server_;
  visual visual_;
  int scale_;
  window window_;
  presenter presenter_;
  keyboard keyboard_;
  pointer pointer_;
  bool wants_capture_ = false;
};

}  // namespace l3d::x11
