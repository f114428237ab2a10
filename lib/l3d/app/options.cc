#include <l3d/app/options.h>

#include <filesystem>

namespace l3d {
namespace {

std::optional<color_mode> parse_color_mode(const std::string& text) {
  if (text == "true") return color_mode::true_color;
  if (text == "indexed") return color_mode::indexed;
  if (text == "auto") return std::nullopt;
  throw error{"'" + text + "' is not one of auto|true|indexed"};
}

std::u32string parse_keys(const std::string& text) try {
  return std::filesystem::path{text}.u32string();
} catch (const std::filesystem::filesystem_error&) {
  throw error{"the text is not UTF-8"};
}

}  // namespace

void add_common_flags(command_line& flags, options& chosen) {
  const auto name_of = [](std::string& factory) { return [&factory](const std::string& name) { factory = name; }; };
  const auto read_color = [&chosen](const std::string& text) { chosen.color = parse_color_mode(text); };
  const auto read_keys = [&chosen](const std::string& text) { chosen.loop.keys = parse_keys(text); };

  flags.add("--screen", "NAME", name_of(chosen.screen), "x11 (the default), or offscreen, which needs no display");
  flags.add("--rasterizer", "NAME", name_of(chosen.rasterizer), "tiled (the default) or reference");
  flags.add("--dispatcher", "NAME", name_of(chosen.dispatcher), "by default, the screen's own");
  flags.add("--color", "auto|true|indexed", read_color, "auto follows the display; indexed works on any");
  flags.add("--dither", chosen.dither, "in indexed colour, mix entries for colours that the palette lacks");
  flags.add("--size", chosen.size, "the picture's size in pixels");
  flags.add("--scale", chosen.scale, "magnify pixels; by default, as Xft.dpi says", 1, 32);
  flags.add("--fullscreen", chosen.fullscreen, "fill the display");
  flags.add("--fps", chosen.loop.fps, "frames a second: 60 by default, 0 for no limit", 0);
  flags.add("--threads", chosen.threads, "threads for 3D; by default, one for each core that it may use", 0, 1024);
  flags.add("--frames", chosen.loop.frames, "stop after N frames", 0);
  flags.add("--keys", "TEXT", read_keys, "press and release one character a frame, from the first");
  flags.add("--screenshot", chosen.loop.screenshot, "save the last frame, as .png or .jpg");
  flags.add("--record", chosen.loop.record, "save every frame: as .mp4, .webm or .gif, or as in frames/####.png");
}

}  // namespace l3d
