#pragma once

#include <l3d/app/command_line.h>
#include <l3d/io/io.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace l3d::render {

inline constexpr int most_frames = 1'000'000;

/// Frames count from 1, and both ends are included.
struct frame_range {
  int first = 1, last = 1;

  int count() const { return last - first + 1; }
};

/// What the command line asks for.
struct request {
  std::vector<std::string> files;
  std::string output, depth_output;
  picture_size size{1024, 768};
  view_settings view;
  load_options loading{.isolated = true};
  int samples = 4;
  int threads = 0;
  std::string rasterizer = "tiled";
  std::optional<int> turntable, benchmark;
  std::optional<frame_range> frames;
  std::optional<double> fps;
  bool info = false;

  bool wants_pictures() const { return !output.empty() || !depth_output.empty(); }
  double frame_rate() const { return fps.value_or(30); }

  /// Whether it asks for frames, but for no turntable.
  bool wants_whole_clip() const;
};

/// Throws as `command_line::parse` does, also for flags that do not go together.
request parse_request(int argc, const char* const* argv);

}  // namespace l3d::render
