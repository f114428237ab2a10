#include <l3d/error.h>
#include <l3d/raster/physical_inputs.h>
#include <l3d/raster/shading/scalars.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace l3d {
namespace {

physical_input number_input(float factor, const texture_map& map, bool counts = true) {
  return {{factor, 0, 0}, counts && map.texture ? &map : nullptr};
}

physical_input color_input(const linear_rgb& factor, const texture_map& map) {
  return {{factor.r, factor.g, factor.b}, factor != linear_rgb{} && map.texture ? &map : nullptr, true};
}

double absorption_of(float left, float distance) {
  return distance > 0 ? std::log2(std::max(left, 1e-9F)) / distance : 0;
}

}  // namespace

physical_inputs inputs_of(const physical_material& properties) {
  using namespace formulas;
  static_assert(physical_inputs{}.size() == slot_count);
  const physical_material& p = properties;
  const bool coated = p.clearcoat > 0, clear = p.transmission > 0, filmed = p.iridescence > 0;
  physical_inputs in;
  in[metalness_slot] = number_input(p.metalness, p.metalness_map, p.metalness > 0);
  in[roughness_slot] = number_input(p.roughness, p.roughness_map, p.roughness > 0);
  in[glossiness_slot] = number_input(1 - p.roughness, p.glossiness_map);
  in[occlusion_slot] = number_input(p.occlusion_strength, p.occlusion_map);
  in[normal_slot] = number_input(p.normal_scale, p.normal_map);
  in[emission_slot] = color_input(p.emission, p.emission_map);
  in[specular_slot] = number_input(p.specular, p.specular_map);
  in[specular_color_slot] = color_input(p.specular_color, p.specular_color_map);
  in[clearcoat_slot] = number_input(p.clearcoat, p.clearcoat_map, coated);
  in[clearcoat_roughness_slot] = number_input(p.clearcoat_roughness, p.clearcoat_roughness_map, coated);
  in[clearcoat_normal_slot] = number_input(p.clearcoat_normal_scale, p.clearcoat_normal_map, coated);
  in[sheen_slot] = color_input(p.sheen, p.sheen_map);
  in[sheen_roughness_slot] = number_input(p.sheen_roughness, p.sheen_roughness_map, p.sheen != linear_rgb{});
  in[transmission_slot] = number_input(p.transmission, p.transmission_map, clear);
  in[thickness_slot] = number_input(p.thickness, p.thickness_map, clear);
  in[iridescence_slot] = number_input(p.iridescence, p.iridescence_map, filmed);
  in[film_thickness_slot] = number_input(p.thinnest_film, p.film_thickness_map, filmed);
  in[anisotropy_slot] = number_input(p.anisotropy, p.anisotropy_map, p.anisotropy > 0);
  if (filmed) in[iridescence_slot].factor.y = p.film_ior;
  in[film_thickness_slot].factor.y = p.thickest_film;
  if (p.anisotropy > 0)
    in[anisotropy_slot].factor = {p.anisotropy, l3d::cos(p.anisotropy_rotation), l3d::sin(p.anisotropy_rotation)};
  const auto [red, green, blue] = p.attenuation_color;
  const float distance = p.attenuation_distance;
  in[absorption_slot].factor = {absorption_of(red, distance), absorption_of(green, distance),
                                absorption_of(blue, distance)};
  in[refraction_slot].factor = {p.ior, head_on(p.ior), 0};
  return in;
}

const texture_map* map_for_tangents(const physical_material& properties) {
  if (properties.normal_map.texture) return &properties.normal_map;
  if (properties.clearcoat > 0 && properties.clearcoat_normal_map.texture) return &properties.clearcoat_normal_map;
  return properties.anisotropy > 0 ? &properties.anisotropy_map : nullptr;
}

std::shared_ptr<const physical_material> physical(physical_material properties) {
  const auto is_finite = [](const physical_input& in) {
    return std::isfinite(in.factor.x + in.factor.y + in.factor.z);
  };
  const physical_material& p = properties;
  const float least =
      std::min({p.metalness, p.roughness, p.ior, p.specular, p.clearcoat, p.clearcoat_roughness, p.sheen_roughness,
                p.transmission, p.thickness, p.attenuation_distance, p.iridescence, p.film_ior, p.anisotropy});
  if (!std::ranges::all_of(inputs_of(properties), is_finite) || least < 0) {
    throw error{"a physical material's numbers must be finite, and not negative"};
  }
  return std::make_shared<const physical_material>(std::move(properties));
}

std::array<std::string_view, 2> physical_formulas() {
  static constexpr unsigned char general[] = {
#embed "shading/display.inc" suffix(, )
#embed "shading/microfacets.inc" suffix(, )
#embed "shading/panorama.inc" suffix(, )
#embed "shading/slots.inc"
  };
  static constexpr unsigned char surface[] = {
#embed "shading/physical.inc"
  };
  return {std::string_view{reinterpret_cast<const char*>(general), sizeof general},
          std::string_view{reinterpret_cast<const char*>(surface), sizeof surface}};
}

}  // namespace l3d
