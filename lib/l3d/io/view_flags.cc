#include <l3d/app/command_line.h>
#include <l3d/io/staging.h>

#include <algorithm>

namespace l3d {
namespace {

/// `names` are in the order of the enumeration.
template <class Choice>
void add_choice(command_line& flags, const std::string& flag, std::optional<Choice>& chosen,
                const std::vector<std::string>& names, const std::string& help) {
  std::string form;
  for (const std::string& name : names) form += (form.empty() ? "" : "|") + name;
  const auto read = [&chosen, names, form](const std::string& text) {
    const auto found = std::ranges::find(names, text);
    if (found == names.end()) throw error{"'" + text + "' is not one of " + form};
    chosen = static_cast<Choice>(found - names.begin());
  };
  flags.add(flag, form, read, help);
}

template <class Triple>
void add_triple(command_line& flags, const std::string& flag, std::optional<Triple>& chosen, const std::string& help) {
  const auto read = [&chosen](const std::string& text) {
    const std::vector<double> numbers = parse_numbers(text, 3);
    chosen = Triple{numbers[0], numbers[1], numbers[2]};
    if (std::is_same_v<Triple, vector> && chosen == Triple{}) throw error{"a direction cannot be 0,0,0"};
  };
  flags.add(flag, "X,Y,Z", read, help);
}

angle parse_field_of_view(const std::string& text) {
  const double value = parse_numbers(text, 1)[0];
  if (value <= 0 || value >= 180) throw error{"it must be above 0 and below 180"};
  return degrees(value);
}

color parse_background(const std::string& text) {
  const std::vector<double> levels = parse_numbers(text, 3);
  if (std::ranges::any_of(levels, [](double v) { return v < 0 || v > 255 || v != std::floor(v); })) {
    throw error{"each must be a whole number from 0 to 255"};
  }
  return to_color(rgb{levels[0], levels[1], levels[2]} * (1 / 255.0));
}

}  // namespace

void add_view_flags(command_line& flags, view_settings& chosen) {
  const auto read_angle = [&chosen](const std::string& text) { chosen.field_of_view = parse_field_of_view(text); };
  const auto read_background = [&chosen](const std::string& text) { chosen.background = parse_background(text); };

  add_choice(flags, "--view", chosen.side, {"front", "back", "left", "right", "top", "bottom", "iso"},
             "frame the model from that side, not through the file's camera");
  flags.add(
      "--camera", "NAME|INDEX", [&chosen](const std::string& text) { chosen.camera = text; },
      "look through that camera of the file's, counted from 0");
  flags.add(
      "--animation", "NAME|INDEX", [&chosen](const std::string& text) { chosen.animation = text; },
      "that clip of the file's, counted from 0");
  flags.add(
      "--time", "SECONDS", [&chosen](const std::string& text) { chosen.time = seconds{parse_numbers(text, 1)[0]}; },
      "the pose at that time on the clip's own clock");
  add_triple(flags, "--eye", chosen.eye, "where the camera is");
  add_triple(flags, "--target", chosen.target, "what it looks at; by default, the middle of the model");
  add_triple(flags, "--up", chosen.up, "the way up; by default, as the file says, or else y");
  flags.add("--z-up", chosen.z_up, "the same as --up 0,0,1");
  flags.add("--fov", "DEGREES", read_angle, "the vertical field of view");
  flags.add("--orthographic", chosen.orthographic, "a parallel view");
  flags.add("--near", chosen.near, "the nearest distance that is drawn", 0);
  flags.add("--far", chosen.far, "the farthest", 0);
  add_triple(flags, "--light", chosen.light, "replace all lights by one that lies in this direction");
  add_choice(flags, "--shading", chosen.shading, {"unlit", "flat", "gouraud", "phong"}, "phong lights each pixel");
  const auto add_text = [&flags](const char* flag, const char* form, std::string& text, const char* help) {
    flags.add(flag, form, [&text](const std::string& given) { text = given; }, help);
  };
  add_text("--environment", "FILE|studio|none", chosen.environment, "a panorama to light the model; studio for glTF");
  flags.add("--backdrop", chosen.backdrop, "show the environment behind the model");
  flags.add("--exposure", chosen.exposure, "multiplies the light on physical materials", 1e-12, 1e12);
  add_text("--variant", "NAME", chosen.variant, "one of a glTF file's sets of materials");
  flags.add("--shadows", chosen.shadows, "every light casts shadows");
  flags.add("--ground", chosen.ground, "a floor under the model that shows only its shadow");
  flags.add("--wireframe", chosen.wireframe, "draw the edges of the triangles");
  flags.add("--background", "R,G,B", read_background, "each from 0 to 255");
}

}  // namespace l3d
