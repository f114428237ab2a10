#include <l3d/io/finish/likeness.h>
#include <l3d/io/stagecraft/light_meter.h>
#include <l3d/io/stagecraft/lighting.h>
#include <l3d/scene/paths.h>

#include <cmath>

namespace l3d::io {
namespace {

/// What is left of an environment beside lamps that outshine it, and beside a key light that stands for some of it.
constexpr double beside_lamps = 0.4, beside_key_light = 0.6;

/// A key light above the left shoulder, a weak one from the right, and one from behind that picks out the outline.
std::array<light, 4> lights_around(const camera& viewer) {
  const matrix turn = viewer.to_world();
  return {ambient_light{{0.27, 0.27, 0.29}}, directional_light{turn * vector{0.45, -0.6, -0.8}, {0.72, 0.7, 0.66}},
          directional_light{turn * vector{-0.9, 0.15, -0.5}, {0.2, 0.21, 0.24}},
          directional_light{turn * vector{-0.5, -0.6, 0.8}, {0.22, 0.22, 0.22}}};
}

light amplified(light source, double gain) {
  if (gain != 1) std::visit([gain](auto& lamp) { lamp.color = to_srgb(to_linear(lamp.color) * gain); }, source);
  return source;
}

}  // namespace

stage_lighting::stage_lighting(model shown)
    : shown_{std::move(shown)}, has_classic_lights_{shown_.root->counts().lights > 0} {
  for_each_node(*shown_.root, [this](node& each) {
    if (auto* object = dynamic_cast<object_node*>(&each)) {
      own_materials_.emplace_back(object, object->material());
      is_physical_ |= object->material().physical != nullptr;
    }
    auto* source = dynamic_cast<light_node*>(&each);
    if (source != nullptr && std::holds_alternative<ambient_light>(source->light())) ambient_lights_.push_back(source);
  });
  for (const auto& [holder, source] : shown_.lights) lamps_.emplace_back(&holder->add(source), source);
  if (!lamps_.empty()) metered_ = metered_light(*shown_.root);
}

std::string stage_lighting::environment_for(const view_settings& settings) const {
  if (!settings.environment.empty()) return settings.environment;
  const bool is_lit_physically = is_physical_ && !has_classic_lights_ && !settings.light && !settings.shading;
  return settings.backdrop || is_lit_physically ? "studio" : "none";
}

/// Exporters disagree by a factor of hundreds on how bright a lamp is, but not on what glows. So it is the lamps alone
/// that are brought to a level that shows the model well.
double stage_lighting::gain_for(const view_settings& settings, bool has_environment) const {
  constexpr double too_dark = 0.25, too_bright = 2;
  if (settings.exposure || metered_ == 0) return 1;
  return metered_ > too_bright || (metered_ < too_dark && !has_environment) ? 1 / metered_ : 1;
}

void stage_lighting::set_up(const view_settings& settings, const vector& up, draw_options& options) {
  const std::string name = environment_for(settings);
  const bool is_classic = settings.light || settings.shading, has_environment = name != "none" && !is_classic;
  const bool has_lights = has_classic_lights_ || (!lamps_.empty() && !is_classic);
  const bool has_shadows = settings.shadows || settings.ground,
             has_key = has_shadows && has_environment && metered_ == 0 && !has_classic_lights_;
  const double gain = gain_for(settings, has_environment),
               exposure = settings.exposure.value_or(1) * std::exp2(settings.stops);

  const surroundings wanted{name, up, has_key ? beside_key_light : gain < 1 ? beside_lamps : 1};
  const environment around = wanted == surroundings_ ? environment_ : prepare(wanted);
  if (!settings.variant.empty()) shown_.use_variant(settings.variant);
  surroundings_ = wanted;
  environment_ = around;

  options.environment = has_environment ? around : environment{};
  options.exposure = exposure;
  options.sky = settings.backdrop ? around.backdrop(exposure / wanted.strength) : texture{};
  options.shadows = has_shadows ? std::optional{true} : std::nullopt;
  is_for_shading_ = settings.shading.has_value();
  follows_camera_ = !settings.light && !has_lights && !has_environment;
  std::vector<light> own;
  if (has_key) own = {key_light_in(around, up, 1)};
  if (settings.light) own = {ambient_light{{0.2, 0.2, 0.2}}, directional_light{-*settings.light, {0.8, 0.8, 0.8}}};
  options.lights = own;
  if (own.empty() && !follows_camera_) options.lights.reset();

  for (light_node* each : ambient_lights_) each->set_visible(!has_environment);
  for (const auto& [lamp, source] : lamps_) {
    lamp->light() = amplified(source, gain);
    lamp->set_visible(!is_classic);
  }
  suit_materials(settings, is_classic, has_environment);
}

void stage_lighting::suit_materials(const view_settings& settings, bool is_classic, bool has_environment) {
  for (const auto& [object, own] : own_materials_) object->material() = own;
  if (!settings.variant.empty()) shown_.use_variant(settings.variant);
  for (const auto& [object, own] : own_materials_) {
    material& look = object->material();
    if (is_classic) look = as_classic(std::move(look));
    if (has_environment) look = as_physical(std::move(look));
    if (follows_camera_ || settings.light) look.ambient.reset();  // A scene's ambient colours go with its own lights.
    // That light gives 0.8 of the diffuse colour, but the whole of the highlight.
    if (settings.light) look.specular = look.specular * (1 / 0.8);
  }
}

void stage_lighting::follow(const camera& viewer, draw_options& options) const {
  if (follows_camera_ && options.lights) options.lights->assign_range(lights_around(viewer));
}

}  // namespace l3d::io
