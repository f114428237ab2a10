#pragma once

// A screen and a dispatcher for a text terminal, written as any user of l3d could write them.

#include <l3d/platform/placement.h>
#include <l3d/platform/real_time_dispatcher.h>
#include <l3d/platform/screen.h>
#include <termios.h>

#include <chrono>
#include <optional>
#include <string_view>
#include <vector>

/// While it lives, the terminal passes on each key and click at once, and shows a blank page with no cursor.
class raw_terminal {
 public:
  raw_terminal();
  raw_terminal(const raw_terminal&) = delete;
  raw_terminal& operator=(const raw_terminal&) = delete;
  ~raw_terminal();

  /// In pixels, of which each character holds two.
  static l3d::rectangle bounds();

 private:
  termios original_{};
};

// [screen]
class terminal_screen final : public l3d::screen {
 public:
  explicit terminal_screen(const l3d::screen_settings& settings) : screen{settings} {}

  void blit_screen() override;

  l3d::placement place() const { return {picture().bounds(), raw_terminal::bounds()}; }

 private:
  l3d::image fitted() const;

  raw_terminal terminal_;
  std::optional<l3d::image> shown_;
};
// [/screen]

class terminal_dispatcher final : public l3d::real_time_dispatcher {
 public:
  explicit terminal_dispatcher(const l3d::dispatcher_settings& settings) : real_time_dispatcher{settings} {}

 private:
  std::vector<l3d::event> wait_for_events(l3d::screen& shown, std::optional<l3d::seconds> timeout) override;
  void read_input(const l3d::placement& place, std::vector<l3d::event>& events);
  void press(l3d::key pressed, std::vector<l3d::event>& events);
  l3d::event mouse_event(std::string_view report, const l3d::placement& place);

  l3d::rectangle bounds_;
  l3d::pixel pointer_;
  std::optional<l3d::key> held_;
  std::chrono::steady_clock::time_point pressed_at_;
};
