#include <l3d/image/image_file.h>
#include <l3d/io/finish/likeness.h>

#include <algorithm>
#include <cmath>

namespace l3d::io {
namespace {

/// From 0 to `most`, whatever a file says.
rgb within(const rgb& c, float most) {
  const auto limited = [most](float value) { return value > 0 ? std::min(value, most) : 0; };
  return {limited(c.r), limited(c.g), limited(c.b)};
}

/// A classic material has only alpha to show glass with, so one that needs its alpha for more stays as it is.
bool can_be_veil(const material& look, const physical_material& properties) {
  if (properties.transmission_map.texture || properties.metalness_map.texture) return false;
  return look.alpha == alpha_mode::blend ||
         (look.alpha == alpha_mode::opaque && (!look.texture || is_opaque(look.texture.levels()[0])));
}

}  // namespace

physical_material paint_like(const material& classic) {
  constexpr float matte = 0.7F, brightest = 1000;
  physical_material made{.roughness = matte, .emission = to_linear(within(classic.emission, brightest))};
  const rgb highlight = within(classic.specular, 1);
  if (highlight == rgb{} || !(classic.shininess > 0)) return made;

  // Phong's exponent n is Blinn's 4n, which is as wide as facets with α² = 2 / (4n + 2); see Walter and others, 2007.
  made.roughness = std::pow(1 / (2 * classic.shininess + 1), 0.25F);
  made.specular_color = linear_rgb{highlight.r, highlight.g, highlight.b} * 2;  // Modellers write 0.5 for plain paint.
  return made;
}

/// The highlight narrows as the surface gets smoother, takes the colour of a metal, and is gone at roughness 1.
void set_highlight(material& look, const physical_material& properties) {
  const double roughness = properties.roughness;
  look.specular = lerp(rgb{0.4, 0.4, 0.4}, look.diffuse, properties.metalness) * (1 - roughness);
  look.shininess = static_cast<float>(std::clamp(0.5 / std::pow(std::max(roughness, 0.1), 4), 4.0, 256.0));
}

material as_physical(material look) {
  if (look.physical || look.shading == shading::unlit) return look;
  if (look.texture && look.texture_blend) look.diffuse = lerp(look.diffuse, rgb{white}, *look.texture_blend);
  look.texture_blend.reset();
  look.physical = physical(paint_like(look));
  return look;
}

material as_classic(material look) {
  constexpr float nearly_black = 0.125F, clearness_of_glass = 0.7F;
  const std::shared_ptr<const physical_material> properties = std::move(look.physical);
  if (!properties) return look;
  if (properties->transmission > 0 && can_be_veil(look, *properties)) {
    look.opacity *= 1 - clearness_of_glass * properties->transmission * (1 - properties->metalness);
  }
  const bool is_dark = std::max({look.diffuse.r, look.diffuse.g, look.diffuse.b}) < nearly_black;
  if (is_dark && properties->emission_map.texture && properties->emission != linear_rgb{}) {
    look.texture = properties->emission_map.texture;
    look.sampler = properties->emission_map.sampler;
    look.diffuse = to_srgb(properties->emission);
    look.shading = shading::unlit;
  }
  return look;
}

}  // namespace l3d::io
