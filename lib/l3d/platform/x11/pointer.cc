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

// The server reports each notch of the wheel as a click of button 4 or 5.
void translate_button(const XButtonEvent& click, const placement& place, std::vector<event>& events) {
  mouse state{.position = place.to_picture({click.x, click.y}), .modifiers = modifiers_of(click.state)};
  if (click.button <= Button3) {
    state.button = static_cast<mouse_button>(click.button);
    events.push_back(click.type == ButtonPress ? event{mouse_press{state}} : event{mouse_release{state}});
  } else if (click.button <= Button5 && click.type == ButtonPress) {
    state.wheel = click.button == Button4 ? 1 : -1;
    events.emplace_back(wheel_turn{state});
  }
}

}  // namespace

pointer::pointer(const connection& server, const window& owner)
    : display_{server.display()}, window_{owner}, invisible_{create_invisible_cursor(server)} {}

void pointer::translate(const XEvent& happened, const placement& place, std::vector<event>& events) {
  // An event's serial tells whether it came before or after our warp, which is no movement of the user's.
  if (warp_ && happened.xany.serial >= warp_->serial) last_ = std::exchange(warp_, std::nullopt)->destination;

  if (happened.type == ButtonPress || happened.type == ButtonRelease) {
    last_ = {happened.xbutton.x, happened.xbutton.y};
    translate_button(happened.xbutton, place, events);
  } else if (happened.type == MotionNotify) {
    move(happened.xmotion, place, events);
  } else if (happened.type == EnterNotify) {
    last_.reset();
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

void pointer::move(const XMotionEvent& motion, const placement& place, std::vector<event>& events) {
  const pixel now{motion.x, motion.y};
  const pixel before = std::exchange(last_, now).value_or(now);
  if (is_captured_ && now == before) return;
  events.emplace_back(mouse_move{{.position = place.to_picture(now),
                                  .movement = (now.center() - before.center()) / place.scale(),
                                  .modifiers = modifiers_of(motion.state)}});
}

void pointer::warp(pixel destination) {
  warp_ = {NextRequest(display_), destination};
  XWarpPointer(display_, None, window_.id(), 0, 0, 0, 0, destination.x, destination.y);
}

}  // namespace l3d::x11
