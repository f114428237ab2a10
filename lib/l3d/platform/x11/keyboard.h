#pragma once

#include <l3d/platform/events.h>

#include <array>
#include <bitset>
#include <vector>

#include "l3d/platform/x11/connection.h"

namespace l3d::x11 {

modifiers modifiers_of(unsigned int state);

/// Turns the server's key and focus events into ours.
class keyboard {
 public:
  explicit keyboard(const connection& server);

  bool has_focus() const { return has_focus_; }

  /// Appends what the event means, if it is one of those.
  void translate(XEvent& happened, std::vector<event>& events);

 private:
  static constexpr int key_count = 256;

  void read_key_places();
  key key_of(XKeyEvent happened) const;
  keyboard_state state() const;

  Display* display_;
  std::array<key_code, key_count> places_{};  ///< By the server's keycode.
  std::bitset<key_count> is_down_;
  bool has_focus_ = false;
};

}  // namespace l3d::x11
