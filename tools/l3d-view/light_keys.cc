// The keys that change how the model is lit.

#include <l3d/printable.h>

#include <algorithm>
#include <cmath>
#include <format>

#include "tools/l3d-view/viewer.h"

namespace l3d::view {
namespace {

/// After the last comes the first.
std::string name_after(const std::string& name, const std::vector<std::string>& names) {
  const auto found = std::ranges::find(names.rbegin(), names.rend(), name);
  return found == names.rend() || found == names.rbegin() ? names.front() : *std::prev(found);
}

std::string expose(view_settings& look, double stops) {
  constexpr double most_stops = 20;
  look.stops = std::clamp(look.stops + stops, -most_stops, most_stops);
  return std::format("exposure: {:+} stops", look.stops);
}

std::string next_shadows(view_settings& look) {
  const bool had_ground = look.ground;
  look.ground = look.shadows && !had_ground;
  look.shadows = !had_ground;
  return look.ground ? "shadows, on the ground too" : look.shadows ? "shadows" : "no shadows";
}

}  // namespace

void viewer::bind_light_keys() {
  const auto on_light_key = [this](char key, const char* description, auto change) {
    on_key(key, description, [this, change] {
      view_settings look = stage_->settings();
      try {
        message_ = printable(change(look));
        stage_->relight(look);
      } catch (const error& failure) {
        message_ = printable(failure.what());
      }
    });
  };
  on_light_key('n', "next environment", [this](view_settings& look) {
    std::vector<std::string> names{"studio", "none"};
    const std::string& given = source_.settings.environment;
    if (!given.empty() && !std::ranges::contains(names, given)) names.push_back(given);
    look.environment = name_after(stage_->environment_name(), names);
    return "environment: " + look.environment;
  });
  on_light_key('k', "backdrop", [](view_settings& look) {
    look.backdrop = !look.backdrop;
    if (look.backdrop && look.environment == "none") look.environment = "studio";
    return std::string{look.backdrop ? "backdrop" : "no backdrop"};
  });
  on_light_key('+', "brighter", [](view_settings& look) { return expose(look, 0.5); });
  on_light_key('-', "darker", [](view_settings& look) { return expose(look, -0.5); });
  on_light_key('h', "shadows, and ground", next_shadows);
  on_light_key('v', "next variant", [this](view_settings& look) -> std::string {
    std::vector<std::string> names = stage_->variant_names();
    if (names.empty()) return "it has no variants";
    names.emplace_back();
    look.variant = name_after(look.variant, names);
    return "variant: " + (look.variant.empty() ? "none" : look.variant);
  });
}

/// The new version of the file may lack the variant.
void viewer::restore_lighting(view_settings before) {
  if (!std::ranges::contains(stage_->variant_names(), before.variant)) before.variant.clear();
  stage_->relight(before);
}

}  // namespace l3d::view
