#include "l3d/platform/x11/window.h"

#include <X11/Xatom.h>
#include <l3d/printable.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <span>

namespace l3d::x11 {
namespace {

Window create_window(const connection& server, const visual& format, int width, int height) {
  // With no background the server leaves the old pixels until the next blit, so resizing does not flicker.
  XSetWindowAttributes attributes{.bit_gravity = NorthWestGravity,
                                  .event_mask = ExposureMask | StructureNotifyMask | PropertyChangeMask |
                                                FocusChangeMask | KeymapStateMask | KeyPressMask | KeyReleaseMask |
                                                ButtonPressMask | ButtonReleaseMask | PointerMotionMask |
                                                EnterWindowMask,
                                  .colormap = format.colormap()};
  return XCreateWindow(server.display(), server.root(), 0, 0, width, height, 0, format.depth(), InputOutput,
                       format.id(), CWBitGravity | CWEventMask | CWColormap, &attributes);
}

// Xlib takes each 32-bit value of a property as a long.
void set_property(const connection& server, Window owner, const char* name, Atom type, unsigned long value) {
  XChangeProperty(server.display(), owner, server.atom(name), type, 32, PropModeReplace,
                  reinterpret_cast<const unsigned char*>(&value), 1);
}

}  // namespace

window::window(const connection& server, const visual& format, const std::string& title, int width, int height,
               bool fullscreen)
    : server_{server},
      width_{width},
      height_{height},
      id_{create_window(server, format, width, height)},
      is_fullscreen_{fullscreen},
      restored_{bounds()} {
  introduce(title);
  show(format.colormap());
}

void window::set_title(const std::string& title) {
  Display* const display = server_.display();
  const std::string shown = printable(title);
  Xutf8SetWMProperties(display, id_, shown.c_str(), shown.c_str(), nullptr, 0, nullptr, nullptr, nullptr);
  XChangeProperty(display, id_, server_.atom("_NET_WM_NAME"), server_.atom("UTF8_STRING"), 8, PropModeReplace,
                  reinterpret_cast<const unsigned char*>(shown.data()), static_cast<int>(shown.size()));
}

void window::set_fullscreen(bool fullscreen) {
  Display* const display = server_.display();
  if (has_window_manager()) {
    constexpr long from_an_application = 1;
    XEvent request{.xclient = {.type = ClientMessage, .window = id_, .format = 32}};
    request.xclient.message_type = server_.atom("_NET_WM_STATE");
    request.xclient.data.l[0] = fullscreen ? 1 : 0;
    request.xclient.data.l[1] = static_cast<long>(server_.atom("_NET_WM_STATE_FULLSCREEN"));
    request.xclient.data.l[3] = from_an_application;
    XSendEvent(display, server_.root(), False, SubstructureRedirectMask | SubstructureNotifyMask, &request);
  } else if (fullscreen) {
    if (!is_fullscreen_) restored_ = bounds();
    const int number = server_.screen_number();
    XMoveResizeWindow(display, id_, 0, 0, DisplayWidth(display, number), DisplayHeight(display, number));
  } else if (is_fullscreen_) {
    XResizeWindow(display, id_, restored_.width, restored_.height);
  }
  is_fullscreen_ = fullscreen;
}

void window::observe(const XEvent& happened) {
  if (happened.type == ConfigureNotify) {
    width_ = happened.xconfigure.width;
    height_ = happened.xconfigure.height;
  } else if (happened.type == PropertyNotify && happened.xproperty.atom == server_.atom("_NET_WM_STATE")) {
    is_fullscreen_ = has_fullscreen_state();
  }
}

bool window::is_close_request(const XEvent& happened) const {
  return happened.type == ClientMessage && happened.xclient.message_type == server_.atom("WM_PROTOCOLS") &&
         static_cast<Atom>(happened.xclient.data.l[0]) == server_.atom("WM_DELETE_WINDOW");
}

void window::introduce(const std::string& title) {
  XWMHints hints{.flags = InputHint, .input = True};
  XClassHint names{program_invocation_short_name, program_invocation_short_name};
  XSetWMHints(server_.display(), id_, &hints);
  XSetClassHint(server_.display(), id_, &names);
  set_property(server_, id_, "WM_PROTOCOLS", XA_ATOM, server_.atom("WM_DELETE_WINDOW"));
  set_property(server_, id_, "_NET_WM_PID", XA_CARDINAL, getpid());
  set_title(title);
}

void window::show(Colormap colormap) {
  Display* const display = server_.display();
  if (has_window_manager()) {
    if (is_fullscreen_) set_property(server_, id_, "_NET_WM_STATE", XA_ATOM, server_.atom("_NET_WM_STATE_FULLSCREEN"));
    XMapWindow(display, id_);
    return;
  }
  // These are a window manager's jobs, when there is one.
  set_fullscreen(is_fullscreen_);
  XMapWindow(display, id_);
  XInstallColormap(display, colormap);
  XSetInputFocus(display, id_, RevertToPointerRoot, CurrentTime);
}

bool window::has_fullscreen_state() const {
  constexpr long most_states = 64;
  Atom type = None;
  int format = 0;
  unsigned long count = 0, unread = 0;
  unsigned char* bytes = nullptr;
  XGetWindowProperty(server_.display(), id_, server_.atom("_NET_WM_STATE"), 0, most_states, False, XA_ATOM, &type,
                     &format, &count, &unread, &bytes);
  const xlib_ptr<Atom> states{reinterpret_cast<Atom*>(bytes)};
  return format == 32 &&
         std::ranges::count(std::span{states.get(), count}, server_.atom("_NET_WM_STATE_FULLSCREEN")) != 0;
}

bool window::has_window_manager() const {
  XWindowAttributes root{};
  XGetWindowAttributes(server_.display(), server_.root(), &root);
  return (root.all_event_masks & SubstructureRedirectMask) != 0;
}

}  // namespace l3d::x11
