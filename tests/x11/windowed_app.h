#pragma once

#include <functional>
#include <string>

#include "tests/support/recording_pipeline.h"
#include "tests/support/xvfb.h"

namespace l3d::testing {

/// An app in a real window, whose frames the test runs.
class windowed_app : public recording_pipeline {
 public:
  explicit windowed_app(const screen_settings& settings = {.width = 100, .height = 60})
      : recording_pipeline{choose_factories({.loop = {.fps = 0}}), settings},
        window{find_window("^" + settings.title.substr(0, 3))} {}

  /// Takes the waiting events, and draws.
  void step() { loop_->run_frames(*this, 1); }

  bool step_until(const std::function<bool()>& condition) {
    return eventually([&] {
      step();
      return condition();
    });
  }

  /// Runs xdotool, and then takes every event that it caused.
  void send(const std::vector<std::string>& arguments) {
    xdotool(arguments);
    step();  // The blit's round trip fetches the events, and the next frame delivers them.
    step();
  }

  const std::string window;

 private:
  std::unique_ptr<dispatcher> loop_ = factories().create_dispatcher();
};

}  // namespace l3d::testing
