#include "l3d/platform/x11/connection.h"

#include <X11/Xresource.h>
#include <X11/Xutil.h>
#include <l3d/error.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <string>
#include <utility>

namespace l3d::x11 {
namespace {

// A server that turns a client away says why, but libxcb gives the reason only to standard error.
class standard_error_capture {
 public:
  standard_error_capture() { dup2(captured_, STDERR_FILENO); }
  standard_error_capture(const standard_error_capture&) = delete;
  standard_error_capture& operator=(const standard_error_capture&) = delete;
  ~standard_error_capture() {
    dup2(original_, STDERR_FILENO);
    close(original_);
    close(captured_);
  }

  std::string first_line() const {
    std::array<char, 256> text{};
    if (pread(captured_, text.data(), text.size() - 1, 0) <= 0) return {};
    const std::string lines = text.data();
    return lines.substr(0, lines.find('\n'));
  }

 private:
  int original_ = dup(STDERR_FILENO);
  int captured_ = memfd_create("standard error", MFD_CLOEXEC);
};

Display* open_display() {
  const std::string name = XDisplayName(nullptr);
  const std::string advice = "; to run with no window, add --screen offscreen --frames 1 --screenshot out.png";
  if (name.empty()) throw error{"there is no X display, as DISPLAY is not set" + advice};

  const standard_error_capture complaints;
  if (Display* const display = XOpenDisplay(nullptr)) return display;
  const std::string reason = complaints.first_line();
  throw error{"cannot connect to the X display " + name + (reason.empty() ? "" : " (" + reason + ")") + advice};
}

// The key under which a display keeps its connection, for the error handler that all displays share.
XContext connection_key() { return XStringToContext("l3d connection"); }

}  // namespace

connection::connection() : display_{open_display()} {
  XSaveContext(display_, None, connection_key(), reinterpret_cast<XPointer>(this));
  XSetErrorHandler(note_refusal);
  XSetIOErrorHandler([](Display*) { return 0; });
  XSetIOErrorExitHandler(display_, [](Display*, void* is_lost) { *static_cast<bool*>(is_lost) = true; }, &is_lost_);
  std::signal(SIGPIPE, SIG_IGN);  // Or a server that died in the middle of a request would take the process with it.
}

connection::~connection() { XCloseDisplay(display_); }

void connection::check() const {
  if (is_lost_) throw error{std::string{"lost the connection to the X display "} + DisplayString(display_)};
  if (refusal_ == Success) return;
  if (refusal_ == BadDrawable || refusal_ == BadWindow) throw error{"the window was destroyed by another program"};
  std::array<char, 128> cause{};
  XGetErrorText(display_, refusal_, cause.data(), cause.size());
  throw error{std::string{"the X server refused a request: "} + cause.data()};
}

void connection::finish() const {
  XSync(display_, False);
  check();
}

bool connection::try_finish() {
  XSync(display_, False);
  const bool accepted = std::exchange(refusal_, Success) == Success;
  check();
  return accepted;
}

int connection::note_refusal(Display* display, XErrorEvent* refusal) {
  XPointer owner = nullptr;
  if (XFindContext(display, None, connection_key(), &owner) == 0) {
    reinterpret_cast<connection*>(owner)->refusal_ = refusal->error_code;
  }
  return 0;
}

}  // namespace l3d::x11
