#include <l3d/error.h>
#include <l3d/files.h>
#include <l3d/image/image_file.h>
#include <l3d/platform/dispatcher.h>
#include <l3d/platform/stop_signals.h>

#include <utility>

namespace l3d {

dispatcher::dispatcher(dispatcher_settings settings) : settings_{std::move(settings)} {
  if (settings_.fps < 0) throw error{"the frame rate cannot be negative"};
  if (!settings_.screenshot.empty()) require_picture_name(settings_.screenshot);
  if (films_) {
    require_video_encoder(settings_.record);
  } else if (!settings_.record.empty()) {
    if (!settings_.record.filename().string().contains('#')) {
      throw error{"cannot record to " + settings_.record.string() + ": the name needs a place for the frame's " +
                  "number, as in frames/####.png, or must end in .mp4, .webm or .gif"};
    }
    require_picture_name(settings_.record);
  }
}

dispatcher::~dispatcher() {
  try {
    if (video_) video_->finish();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
    // The error that ended the loop is the one to report.
  }
}

void dispatcher::start(event_source& source) {
  const stop_signals signals;
  if (!settings_.screenshot.empty()) create_folder_for(settings_.screenshot);
  if (settings_.frames) {
    run_frames(source, *settings_.frames);
  } else {
    while (!source.has_quit()) run_frame(source, false);
  }
  if (video_) std::exchange(video_, std::nullopt)->finish();
  if (!settings_.screenshot.empty()) save_image(source.screen().picture(), settings_.screenshot);
}

void dispatcher::run_frames(event_source& source, int count) {
  for (int frame = 0; frame < count && !source.has_quit(); ++frame) run_frame(source, true);
}

void dispatcher::run_frame(event_source& source, bool forced) {
  const bool typing = frames_run_ < settings_.keys.size();
  const key typed = typing ? key_for(settings_.keys[frames_run_]) : key{};

  const seconds elapsed = wait_for_frame(source, forced || typing);
  if (typing && !source.has_quit()) source.deliver(key_press{typed});
  if (source.has_quit()) return;
  source.run_frame(films_ ? seconds{1.0 / video_rate()} : elapsed);
  ++frames_run_;
  if (!settings_.record.empty()) record(source.screen().picture());
  if (typing) source.deliver(key_release{typed});
  stop_signals::check();
}

void dispatcher::record(const image& picture) {
  create_folder_for(settings_.record);
  if (!films_) return save_image(picture, numbered(settings_.record, frames_run_));
  if (!video_) video_.emplace(settings_.record, video_rate());
  video_->add(picture);
}

}  // namespace l3d
