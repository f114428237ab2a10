#pragma once

#include <l3d/platform/event_source.h>
#include <l3d/seconds.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace l3d {

struct dispatcher_settings {
  int fps = 60;                        ///< 0 is as fast as possible.
  std::optional<int> frames{};         ///< Stop after this many.
  std::u32string keys{};               ///< One for each frame, pressed before it and released after it.
  std::filesystem::path screenshot{};  ///< Where to save the last frame.
  std::filesystem::path record{};      ///< Where to save every frame. A run of # becomes its number, counted from 1.
};

/// The main loop. A kind of dispatcher says only where events come from and when a frame is due.
class dispatcher {
 public:
  dispatcher(const dispatcher&) = delete;
  dispatcher& operator=(const dispatcher&) = delete;
  virtual ~dispatcher() = default;

  /// Runs frames until `source` quits or the settings say to stop. On SIGINT, SIGTERM or SIGHUP it finishes the frame
  /// and throws `interrupted`.
  void start(event_source& source);

  /// Runs that many more frames, or fewer if `source` quits. Sources that take turns each keep their own time.
  void run_frames(event_source& source, int count);

 protected:
  /// Throws if the settings make no sense.
  explicit dispatcher(dispatcher_settings settings);

  const dispatcher_settings& settings() const { return settings_; }

  /// Delivers events until the next frame is due or `source` quits, and returns the time that the frame stands for.
  /// A frame that is `forced` does not wait for an app that redraws on demand to want it.
  virtual seconds wait_for_frame(event_source& source, bool forced) = 0;

 private:
  void run_frame(event_source& source, bool forced);

  dispatcher_settings settings_;
  std::uint64_t frames_run_ = 0;
};

}  // namespace l3d
