#pragma once

#include <l3d/platform/events.h>
#include <l3d/platform/placement.h>

#include <optional>
#include <vector>

#include "l3d/platform/x11/connection.h"
#include "l3d/platform/x11/window.h"

namespace l3d::x11 {

/// Turns the server's pointer events into ours, and captures the pointer.
class pointer {
 public:
  pointer(const connection& server, const window& owner);

  /// Appends what the event means, if it is one of those.
  void translate(const XEvent& happened, const placement& place, std::vector<event>& events);

  /// Call this after each batch of events. The server can refuse a capture for a while, and a captured pointer must be
  /// brought back to the centre before it reaches an edge.
  void keep_captured(bool wanted);

 private:
  void click(const XButtonEvent& button, const placement& place, std::vector<event>& events);
  void release_all_but(unsigned int state, std::vector<event>& events);
  void move(const XMotionEvent& motion, const placement& place, std::vector<event>& events);
  void warp(pixel destination);

  struct pending_warp {
    unsigned long serial;
    pixel destination;
  };

  Display* display_;
  const window& window_;
  Cursor invisible_;
  bool is_captured_ = false;
  unsigned int held_ = 0;      ///< The buttons that the app knows to be down, as in the state of an event.
  pixel reported_{};           ///< Where it knows the pointer to be, in the picture.
  std::optional<pixel> last_;  ///< In the window.
  std::optional<pending_warp> warp_;
};

}  // namespace l3d::x11
