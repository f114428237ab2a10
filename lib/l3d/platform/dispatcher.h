#pragma once

#include <l3d/image/video_file.h>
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

  /// Where to save every frame: in a video, or in pictures in whose name a run of # becomes a number, counted from 1.
  /// For a video, each frame stands for 1 / `fps` seconds, however long it takes.
  std::filesystem::path record{};
};

/// The main loop. A kind of dispatcher says only where events come from and when a frame is due.
class dispatcher {
 public:
  dispatcher(const dispatcher&) = delete;
  dispatcher& operator=(const dispatcher&) = delete;
  virtual ~dispatcher();  ///< Ends a video that an exception or `run_frames` has left open.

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
  void record(const image& picture);
  int video_rate() const { return settings_.fps > 0 ? settings_.fps : dispatcher_settings{}.fps; }

  dispatcher_settings settings_;
  bool films_ = is_video_name(settings_.record);
  std::optional<video_writer> video_;  ///< Once it has a frame.
  std::uint64_t frames_run_ = 0;
};

}  // namespace l3d
