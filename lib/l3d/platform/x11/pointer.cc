#include "l3d/platform/x11/pointer.h"

#include <utility>

#include "l3d/platform/x11/keyboard.h"

namespace l3d::x11 {
namespace {

Cursor create_invisible_cursor(const connection& server) {
  constexpr char no_bits = 0;
  XColor any{};
  const Pixmap empty = XCreateBitmapFromData(server.display(), server.root(), &no_bits, 1, 1);
  return XCreatePixmapCursor(server.display(), empty, empty, &any, &any, 0, 0);
}

unsigned int mask_of_button(unsigned int button) { return Button1Mask << (button - Button1); }

}  // namespace

pointer::pointer(const connection& server, const window& owner)
    : display_{server.display()}, window_{owner}, invisible_{create_invisible_cursor(server)} {}

void pointer::translate(const XEvent& happened, const placement& place, std::vector<event>& events) {
  // An event's serial tells whether it came before or after our warp, which is no movement of the user's.
  if (warp_ && happened.xany.serial >= warp_->serial) last_ = std::exchange(warp_, std::nullopt)->destination;

  if (happened.type == ButtonPress || happened.type == ButtonRelease) {
    click(happened.xbutton, place, events);
  } else if (happened.type == MotionNotify) {
    move(happened.xmotion, place, events);
  } else if (happened.type == EnterNotify) {
    last_.reset();
    release_all_but(happened.xcrossing.state, events);
  } else if (happened.type == UnmapNotify) {
    release_all_but(0, events);
  }
}

void pointer::keep_captured(bool wanted) {
  if (is_captured_ && !wanted) {
    XUngrabPointer(display_, CurrentTime);
    is_captured_ = false;
  } else if (wanted && !is_captured_) {
    is_captured_ = XGrabPointer(display_, window_.id(), False, ButtonPressMask | ButtonReleaseMask | PointerMotionMask,
                                GrabModeAsync, GrabModeAsync, window_.id(), invisible_, CurrentTime) == GrabSuccess;
    last_.reset();  // The grab itself moves a pointer that was outside.
  }
  const pixel center{window_.bounds().width / 2, window_.bounds().height / 2};
  if (is_captured_ && !warp_ && last_ != center) warp(center);
}

// The server reports each notch of the wheel as a click of button 4 or 5.
void pointer::click(const XButtonEvent& button, const placement& place, std::vector<event>& events) {
  last_ = {button.x, button.y};
  reported_ = place.to_picture(*last_);
  mouse state{.position = reported_, .modifiers = modifiers_of(button.state)};
  if (button.button <= Button3) {
    state.button = static_cast<mouse_button>(button.button);
    const unsigned int mask = mask_of_button(button.button);
    if (button.type == ButtonPress) {
      held_ |= mask;
      events.emplace_back(mouse_press{state});
    } else if ((held_ & mask) != 0) {
      held_ &= ~mask;
      events.emplace_back(mouse_release{state});
    }
  } else if (button.button <= Button5 && button.type == ButtonPress) {
    state.wheel = button.button == Button4 ? 1 : -1;
    events.emplace_back(wheel_turn{state});
  }
}

// A window that is hidden or ends a capture during a drag is not told when the button comes up.
void pointer::release_all_but(unsigned int state, std::vector<event>& events) {
  for (const unsigned int button : {Button1, Button2, Button3}) {
    if ((held_ & ~state & mask_of_button(button)) == 0) continue;
    events.emplace_back(mouse_release{{.position = reported_, .button = static_cast<mouse_button>(button)}});
  }
  held_ &= state;
}

void pointer::move(const XMotionEvent& motion, const placement& place, std::vector<event>& events) {
  const pixel now{motion.x, motion.y};
  const pixel before = std::exchange(last_, now).value_or(now);
  if (is_captured_ && now == before) return;
  reported_ = place.to_picture(now);
  events.emplace_back(mouse_move{{.position = reported_,
                                  .movement = (now.center() - before.center()) / place.scale(),
                                  .modifiers = modifiers_of(motion.state)}});
}

void pointer::warp(pixel destination) {
  warp_ = {NextRequest(display_), destination};
  XWarpPointer(display_, None, window_.id(), 0, 0, 0, 0, destination.x, destination.y);
}

}  // namespace l3d::x11
