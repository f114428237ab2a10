#include "tools/l3d-render/request.h"

#include <l3d/app/factory_registry.h>
#include <l3d/files.h>
#include <l3d/image/image_file.h>
#include <l3d/image/video_file.h>

#include <algorithm>
#include <cmath>

namespace l3d::render {
namespace {

frame_range parse_frame_range(std::string text) {
  if (std::ranges::count(text, ':') != 1) throw error{"it must be two frame numbers, as in 1:30"};
  std::ranges::replace(text, ':', ',');
  const std::vector<double> ends = parse_numbers(text, 2);
  if (ends[0] < 1 || ends[0] > ends[1] || ends[1] > most_frames || ends[0] != std::floor(ends[0]) ||
      ends[1] != std::floor(ends[1])) {
    throw error{"frames count from 1, and A cannot be after B"};
  }
  return {static_cast<int>(ends[0]), static_cast<int>(ends[1])};
}

/// A folder stands for a picture in it for each file.
void settle_output(request& asked) {
  std::error_code ignored;
  const bool is_implied = asked.output.empty() && !asked.wants_pictures() && !asked.info && !asked.benchmark;
  if (is_implied) asked.output = "{name}.png";
  if (asked.output.ends_with('/') || std::filesystem::is_directory(asked.output, ignored)) {
    asked.output = std::filesystem::path{asked.output} / "{name}.png";
  }
}

void check_outputs(const request& asked) {
  if (!asked.output.empty() && !is_video_name(asked.output)) require_picture_name(asked.output);
  if (asked.view.background == transparent && !asked.output.empty() && lower_case_extension(asked.output) != ".png") {
    throw error{"--transparent needs a PNG; JPEG and video have no alpha"};
  }
  const std::string depth_ending = lower_case_extension(asked.depth_output);
  if (!asked.depth_output.empty() && depth_ending != ".png" && depth_ending != ".pfm") {
    throw error{"--depth: the name must end in .png or .pfm"};
  }
  for (const std::string& pattern : {asked.output, asked.depth_output}) {
    const bool varies = pattern.find("{}") != pattern.npos || pattern.find("{name}") != pattern.npos;
    if (asked.files.size() > 1 && !pattern.empty() && !varies) {
      throw error{"several files need a folder, as in -o pictures/, or a name with {} in it, as in -o '{}.jpg'"};
    }
  }
}

void check_frames(const request& asked) {
  if (asked.frames && asked.turntable && asked.frames->last > *asked.turntable) {
    throw error{"--frame-range goes beyond the last frame of --turntable"};
  }
  if (asked.view.time && !asked.turntable && (asked.frames || asked.fps || is_video_name(asked.output))) {
    throw error{"--time gives one pose; with it, --fps, --frame-range and video need --turntable"};
  }
  if (asked.frames && !asked.turntable && !asked.fps && asked.view.animation.empty() && !is_video_name(asked.output)) {
    throw error{"--frame-range needs --turntable or --animation"};
  }
}

void check_view(const view_settings& view) {
  if (view.backdrop && view.environment == "none") throw error{"--backdrop needs an environment"};
  if (view.backdrop && view.background == transparent) throw error{"--backdrop and --transparent do not go together"};
  if (view.eye && view.side) throw error{"--eye and --view do not go together"};
  if (!view.camera.empty() && view.side) throw error{"--camera and --view do not go together"};
  if (view.eye && view.eye == view.target) throw error{"--eye and --target must differ"};
  if (view.near == 0 && !view.orthographic) throw error{"--near must be above 0"};
  if (view.far && *view.far <= view.near.value_or(0)) throw error{"--far must be beyond --near"};
}

}  // namespace

bool request::wants_whole_clip() const {
  if (turntable || view.time) return false;
  const auto has_number = [](const std::filesystem::path& name) { return name.filename().string().contains('#'); };
  const bool is_numbered = !view.animation.empty() && (has_number(output) || has_number(depth_output));
  return fps || frames || is_numbered || is_video_name(output);
}

request parse_request(int argc, const char* const* argv) {
  request asked;
  std::optional<picture_size> size;
  std::optional<double> time_limit, memory_limit;
  std::string samples = "4";
  bool is_transparent = false;

  command_line flags;
  flags.describe("Draws OBJ, STL, PLY, OFF, glTF, GLB, 3MF, Collada and FBX models, and JSON and XML scenes.");
  flags.add("files", asked.files, "models or scenes");
  flags.require("files");
  flags.add("-o,--output", asked.output,
            "a .png, .jpg, .mp4, .webm or .gif, in whose name {} stands for the file's; or a folder");
  flags.add("--size", size, "1024x768 by default");
  add_view_flags(flags, asked.view);
  flags.add("--transparent", is_transparent, "leave the background clear");
  flags.add("--samples", samples, {"1", "4"}, "for each pixel; 4, the default, smooths edges");
  flags.add("--depth", asked.depth_output, "also write distances: a 16-bit .png, or a .pfm in the model's units");
  flags.add("--turntable", asked.turntable, "N pictures all round the model; #### in a name becomes the number", 1,
            most_frames);
  flags.add(
      "--frame-range", "A:B", [&](const std::string& text) { asked.frames = parse_frame_range(text); },
      "only those frames of the turntable or clip, counted from 1");
  flags.add("--fps", asked.fps, "write a whole clip at N frames a second; 30 by default, also for video", 0.001, 1000);
  flags.add("--info", asked.info, "print counts and bounds as one line of JSON for each file");
  flags.add("--benchmark", asked.benchmark, "time N frames all round the model, and print JSON", 1, most_frames);
  flags.add("--threads", asked.threads, "by default, one for each core", 0, 1024);
  const auto choose_rasterizer = [&](const std::string& name) {
    factory_registry{}.find_rasterizer(name);  // Throws an error that lists the choices.
    asked.rasterizer = name;
  };
  flags.add("--rasterizer", "NAME", choose_rasterizer, "tiled (the default), reference or opengl");
  flags.add("--time-limit", time_limit, "processor seconds to read a file: 10, and 1 more for each megabyte", 0.001,
            1e7);
  flags.add("--memory-limit", memory_limit, "MiB to read a file: 8192 by default", 1, 1e9);
  flags.parse(argc, argv);

  asked.size = size.value_or(asked.size);
  asked.samples = std::stoi(samples);
  if (is_transparent) asked.view.background = transparent;
  if (memory_limit) asked.loading.memory_limit = static_cast<std::uint64_t>(*memory_limit * (1 << 20));
  if (time_limit) {
    asked.loading.time_limit = seconds{*time_limit};
    asked.loading.time_per_megabyte = {};
  }
  settle_output(asked);
  try {
    check_frames(asked);
    check_outputs(asked);
    check_view(asked.view);
  } catch (const error& failure) {
    throw usage_error{failure.what()};
  }
  if (asked.wants_whole_clip() && asked.view.animation.empty()) asked.view.animation = "0";
  if (is_video_name(asked.output)) require_video_encoder(asked.output);
  return asked;
}

}  // namespace l3d::render
