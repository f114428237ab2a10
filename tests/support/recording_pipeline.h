#pragma once

#include <l3d/app/pipeline.h>

#include <functional>
#include <string>
#include <vector>

namespace l3d::testing {

/// Keeps what each callback was given.
class recording_pipeline : public pipeline {
 public:
  using pipeline::pipeline;

  void update_event(seconds elapsed) override {
    calls += 'u';
    updates.push_back(elapsed);
  }
  void draw_event() override {
    calls += 'd';
    if (draw) draw();
  }
  void key_event(const key& pressed) override {
    calls += '+';
    presses.push_back(pressed);
  }
  void key_release_event(const key& released) override {
    calls += '-';
    releases.push_back(released);
  }
  void mouse_press_event(const mouse& pointer) override { clicks.push_back(pointer); }
  void mouse_move_event(const mouse& pointer) override { moves.push_back(pointer); }
  void wheel_event(const mouse& pointer) override { wheel += pointer.wheel; }
  void resize_event(int new_width, int new_height) override { sizes.push_back({0, 0, new_width, new_height}); }
  void timer_event() override {
    calls += 't';
    if (timer) timer();
  }

  std::function<void()> draw, timer;
  std::string calls;  ///< In order: u for update, d for draw, + for a press, - for a release, t for the timer.
  std::vector<seconds> updates;
  std::vector<key> presses, releases;
  std::vector<mouse> clicks, moves;
  std::vector<rectangle> sizes;
  double wheel = 0;
};

}  // namespace l3d::testing
