#pragma once

#include <l3d/platform/dispatcher.h>
#include <l3d/platform/screen.h>

#include <utility>
#include <vector>

namespace l3d {

/// A picture that is shown nowhere.
class offscreen_screen final : public screen {
 public:
  explicit offscreen_screen(const screen_settings& settings) : screen{settings} {}

  void blit_screen() override { picture().flush(); }
};

/// Runs frames with no waiting, each standing for exactly 1/60 s (or 1/fps), so every run gives the same pictures.
/// With `post` and `run_frames`, a test can play any sequence of events to an app.
class batch_dispatcher final : public dispatcher {
 public:
  explicit batch_dispatcher(dispatcher_settings settings = {}) : dispatcher{std::move(settings)} {}

  /// It is delivered before the next frame.
  void post(event happened);

 private:
  seconds wait_for_frame(event_source& source, bool forced) override;

  std::vector<event> posted_;
};

}  // namespace l3d
