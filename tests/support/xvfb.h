#pragma once

#include <l3d/image/image.h>

#include <optional>
#include <string>
#include <vector>

#include "tests/support/child_process.h"

namespace l3d::testing {

/// An X server of the test's own, on a free display. $DISPLAY names it for as long as it lives.
class xvfb {
 public:
  explicit xvfb(int depth = 24, const std::vector<std::string>& arguments = {}, int width = 800, int height = 600);
  xvfb(const xvfb&) = delete;
  xvfb& operator=(const xvfb&) = delete;
  ~xvfb();

  child_process& server() { return server_; }

  /// Returns once openbox is managing windows.
  void start_window_manager();

 private:
  child_process server_;
  std::optional<child_process> window_manager_;
};

/// Runs xdotool, which sends real input through the server, and returns its output.
std::string xdotool(std::vector<std::string> arguments);

/// Waits for a visible window whose title matches a regular expression, and returns its id.
std::string find_window(const std::string& title);

/// The colours that the server shows in a window, by way of xwd.
image read_window(const std::string& id);

}  // namespace l3d::testing
