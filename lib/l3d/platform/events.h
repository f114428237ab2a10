#pragma once

#include <l3d/math/pixel.h>
#include <l3d/math/vector.h>
#include <l3d/platform/key.h>

#include <variant>
#include <vector>

namespace l3d {

enum class mouse_button { none, left, middle, right };

/// In the picture's pixels, however the window magnifies them.
struct mouse {
  pixel position{};                          ///< It can lie outside the picture, as during a drag.
  mouse_button button = mouse_button::none;  ///< The one that was pressed or released.
  vector_2d movement{};                      ///< Since the last move, y down. A captured pointer reports only this.
  double wheel = 0;                          ///< Notches turned, positive away from the user.
  l3d::modifiers modifiers{};
};

struct key_press {
  l3d::key key;
};
struct key_release {
  l3d::key key;
};
struct mouse_press {
  l3d::mouse mouse;
};
struct mouse_release {
  l3d::mouse mouse;
};
struct mouse_move {
  l3d::mouse mouse;
};
struct wheel_turn {
  l3d::mouse mouse;
};

/// The picture is to have this size from now on.
struct size_change {
  int width, height;
};

/// Exactly these keys are down. Keys move unseen while another window has the focus.
struct keyboard_state {
  std::vector<key_code> held;
};

struct close_request {};

/// What a dispatcher delivers to an `event_source`.
using event = std::variant<key_press, key_release, mouse_press, mouse_release, mouse_move, wheel_turn, size_change,
                           keyboard_state, close_request>;

}  // namespace l3d
