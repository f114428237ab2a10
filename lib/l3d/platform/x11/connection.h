#pragma once

#include <X11/Xlib.h>

#include <memory>

namespace l3d::x11 {

struct free_deleter {
  void operator()(void* memory) const { XFree(memory); }
};

/// Memory that Xlib handed out.
template <class T>
using xlib_ptr = std::unique_ptr<T, free_deleter>;

/// A connection to the server that $DISPLAY names. Closing it frees all that was made on the server.
///
/// Left to itself, Xlib ends the process when anything fails. Here failures are noted, and thrown by `check`.
class connection {
 public:
  connection();
  connection(const connection&) = delete;
  connection& operator=(const connection&) = delete;
  ~connection();

  Display* display() const { return display_; }
  int screen_number() const { return DefaultScreen(display_); }
  Window root() const { return DefaultRootWindow(display_); }
  Atom atom(const char* name) const { return XInternAtom(display_, name, False); }

  /// Throws if the connection was lost or the server has refused a request.
  void check() const;

  /// Waits until the server has carried out every request, and checks.
  void finish() const;

  /// The same, but a refusal is forgotten, and reported by returning false.
  bool try_finish();

 private:
  static int note_refusal(Display* display, XErrorEvent* refusal);

  Display* display_;
  int refusal_ = Success;
  bool is_lost_ = false;
};

}  // namespace l3d::x11
