#include <l3d/raster/tiled/plan.h>

#include <algorithm>

namespace l3d::tiled {

const physical_plan& frame_plan::plan_physical(const surface_plan& surface) {
  const material& look = *surface.look;
  const view_state& state = *surface.view->state;
  physical_plan& plan = physicals_.emplace_back();
  plan.inputs = inputs_of(*look.physical);
  plan.base = to_linear(look.diffuse);
  plan.ambient = state.lights_stand_in ? linear_rgb{} : to_linear(surface.view->ambient);
  const matrix to_world = transposed(state.view);
  plan.to_world = {row_of(to_world, 0), row_of(to_world, 1), row_of(to_world, 2)};
  plan.to_screen = {row_of(state.projection, 0), row_of(state.projection, 1), row_of(state.projection, 3)};
  if (const texture_map* map = map_for_tangents(*look.physical)) {
    plan.for_tangents = map->sampler;
    plan.for_tangents->second_coordinates &= surface.has_second_uvs;
  }

  if (surface.colors) plan.maps[plan.map_count++] = {surface.colors, true};
  for (int slot = 0; slot < physical_plan::most_maps; ++slot) add_map(plan, slot, surface.has_second_uvs);
  if (state.behind_glass) plan.behind_glass = prepared(state.behind_glass, behind_glass_sampler, texture_channels);

  if (table_.entries.data() == nullptr) table_.prepare(reflectance_table());
  plan.table = &table_;
  prepared_texture* atlas = state.environment ? &atlases_[state.environment] : nullptr;
  if (atlas != nullptr && atlas->entries.data() == nullptr) atlas->prepare(state.environment.atlas());
  plan.atlas = atlas;
  return plan;
}

void frame_plan::add_map(physical_plan& plan, int slot, bool has_second_uvs) {
  const physical_input& input = plan.inputs[slot];
  plan.map_of_slot[slot] = physical_plan::no_map;
  if (input.factor != float3{}) plan.used_slots |= 1U << slot;
  if (input.map == nullptr) return;

  physical_plan::map added{prepared(input.map->texture, input.map->sampler, texture_channels), input.is_color};
  added.how.second_coordinates &= has_second_uvs;
  const auto known = std::span{plan.maps}.first(plan.map_count);
  const auto same = std::ranges::find_if(known, [&](const physical_plan::map& each) {
    return each.texture == added.texture && each.how == added.how && each.is_color == added.is_color;
  });
  plan.map_of_slot[slot] = static_cast<std::int8_t>(same - known.begin());
  if (same != known.end()) return;

  added.lies_as_before = !known.empty() && known.back().how == added.how && !added.anisotropic() &&
                         known.back().texture->width == added.texture->width &&
                         known.back().texture->height == added.texture->height;
  if (!added.lies_as_before) plan.needs_steps[added.how.second_coordinates ? 1 : 0] = true;
  plan.maps[plan.map_count++] = added;
}

}  // namespace l3d::tiled
