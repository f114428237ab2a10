#include <l3d/error.h>
#include <l3d/files.h>
#include <l3d/image/image_file.h>
#include <l3d/platform/dispatcher.h>
#include <l3d/platform/stop_signals.h>

#include <utility>

namespace l3d {

dispatcher::dispatcher(dispatcher_settings settings) : settings_{std::move(settings)} {
  if (settings_.fps < 0) throw error{"the frame rate cannot be negative"};
  for (const std::filesystem::path& picture : {settings_.screenshot, settings_.record}) {
    if (!picture.empty()) require_picture_name(picture);
  }
  if (!settings_.record.empty() && settings_.record.filename().string().find('#') == std::string::npos) {
    throw error{"cannot record to " + settings_.record.string() +
                ": the name needs a place for the frame's number, as in frames/####.png"};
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
  source.run_frame(elapsed);
  ++frames_run_;
  if (!settings_.record.empty()) {
    create_folder_for(settings_.record);
    save_image(source.screen().picture(), numbered(settings_.record, frames_run_));
  }
  if (typing) source.deliver(key_release{typed});
  stop_signals::check();
}

}  // namespace l3d
