#include <l3d/error.h>
#include <l3d/image/image_file.h>
#include <l3d/platform/dispatcher.h>

#include <system_error>
#include <utility>

namespace l3d {
namespace {

// Frame 7 of "frames/###.png" is "frames/007.png".
std::filesystem::path numbered(const std::filesystem::path& pattern, std::uint64_t number) {
  std::string name = pattern.filename(), digits = std::to_string(number);
  const std::size_t last = name.rfind('#');
  const std::size_t first = name.find_last_not_of('#', last) + 1, width = last + 1 - first;
  if (digits.size() < width) digits.insert(0, width - digits.size(), '0');
  return pattern.parent_path() / name.replace(first, width, digits);
}

void create_folder_for(const std::filesystem::path& file) {
  std::error_code failure;
  if (file.has_parent_path()) std::filesystem::create_directories(file.parent_path(), failure);
  if (failure) throw error{"cannot create " + file.parent_path().string() + ": " + failure.message()};
}

}  // namespace

dispatcher::dispatcher(dispatcher_settings settings) : settings_{std::move(settings)} {
  if (settings_.fps < 0) throw error{"the frame rate cannot be negative"};
  if (!settings_.record.empty() && settings_.record.filename().string().find('#') == std::string::npos) {
    throw error{"cannot record to " + settings_.record.string() +
                ": the name needs a place for the frame's number, as in frames/####.png"};
  }
}

void dispatcher::start(event_source& source) {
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
}

}  // namespace l3d
