#include <l3d/raster/opengl/objects.h>
#include <l3d/raster/opengl/physical_variant.h>

#include <algorithm>
#include <format>
#include <ranges>

namespace l3d::opengl {
namespace {

std::string code_to_read(const physical_variant::map& map) {
  if (map.read_by != map.slot) return std::format("map_texels[{}]", map.read_by);
  std::string at = map.second_coordinates ? "second_uv" : "uv";
  if (map.is_moved) at = std::format("placed_on({}, {})", map.slot, at);
  return std::format("unweighted(filtered(map_{0}, {1}, {2}, readings[{0}].anisotropy), {3})", map.slot, at,
                     map.anisotropic, map.weighted);
}

}  // namespace

physical_variant::physical_variant(const draw_batch& batch, const view_state& view)
    : environment{static_cast<bool>(view.environment)} {
  const physical_material& properties = *batch.material.physical;
  const mesh_data& data = batch.mesh.data();
  const auto takes_second = [&](const sampler& how) {
    return how.second_coordinates && !data.second_texture_coordinates.empty();
  };
  const physical_inputs inputs = inputs_of(properties);
  for (const auto& [slot, input] : std::views::enumerate(inputs)) {
    if (input.factor != float3{}) used_slots |= 1U << slot;
    if (input.map == nullptr) continue;
    const auto is_same = [&](const physical_input& other) {
      return other.map != nullptr && *other.map == *input.map && other.is_color == input.is_color;
    };
    const auto& [picture, how] = *input.map;
    maps.push_back({static_cast<int>(slot), static_cast<int>(std::ranges::find_if(inputs, is_same) - inputs.begin()),
                    takes_second(how), has_repeats(how) || how.transform != coordinate_transform{}, is_anisotropic(how),
                    picture.is_weighted_by_alpha()});
  }
  behind_glass = properties.transmission > 0 && view.behind_glass;
  weighted_glass = behind_glass && view.behind_glass.is_weighted_by_alpha();
  if (const texture_map* with_tangents = map_for_tangents(properties)) {
    given_tangents = !data.tangents.empty();
    tangents_by_second_uv = takes_second(with_tangents->sampler);
  }
}

std::string physical_variant::defines() const {
  std::string samplers, reads;
  std::uint32_t mapped_slots = 0;
  for (const map& each : maps) {
    mapped_slots |= 1U << each.slot;
    samplers += std::format("layout(binding = {}) uniform sampler2D map_{};\n", first_map_unit + each.slot, each.slot);
    reads += std::format("map_texels[{}] = {}; ", each.slot, code_to_read(each));
  }
  return samplers + define("READ_EACH_MAP", reads) + define("USED_SLOTS", used_slots) +
         define("MAPPED_SLOTS", mapped_slots) + define("ENVIRONMENT", +environment) +
         define("BEHIND_GLASS", +behind_glass) + define("WEIGHTED_GLASS", +weighted_glass) +
         define("GIVEN_TANGENTS", +given_tangents) + define("TANGENTS_BY_SECOND_UV", +tangents_by_second_uv) +
         define("GLASS_BLUR_LEVELS", glass_blur_levels) + define("TABLE_UNIT", +table_unit) +
         define("ENVIRONMENT_UNIT", +environment_unit) + define("GLASS_UNIT", +glass_unit);
}

}  // namespace l3d::opengl
