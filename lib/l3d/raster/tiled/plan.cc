#include <l3d/raster/tiled/plan.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

namespace l3d::tiled {
namespace {

lamp lamp_of(const ambient_light& /*source*/) { return {}; }

lamp lamp_of(const directional_light& source) {
  return {.color = source.color, .place = -normalized(source.direction)};
}

lamp lamp_of(const point_light& source) {
  const float3 terms{source.attenuation.constant, source.attenuation.linear, source.attenuation.quadratic};
  return {.color = source.color,
          .positional = true,
          .attenuated = terms != float3{1, 0, 0} || source.range > 0,
          .place = source.position,
          .per_range = source.range > 0 ? static_cast<float>(1 / source.range) : 0,
          .constant = terms.x,
          .linear = terms.y,
          .quadratic = terms.z};
}

lamp lamp_of(const spot_light& source) {
  lamp result = lamp_of(point_light{source.position, source.color, source.attenuation, false, source.range});
  const angle penumbra = std::max(source.penumbra, radians(1e-7));
  const auto cos_of = [](angle turn) { return static_cast<float>(cos(std::clamp(turn, 0_deg, 180_deg))); };
  result.spot = true;
  result.backward = -normalized(source.direction);
  result.inner_angle = static_cast<float>((source.angle - penumbra).in_radians());
  result.fade_per_radian = static_cast<float>(1 / penumbra.in_radians());
  result.cos_inner = cos_of(source.angle - penumbra);
  result.cos_outer = cos_of(source.angle);
  return result;
}

shadow_plan shadow_of(const shadow_map& map) {
  const pixel_view<float> texels = map.picture->nearness();
  const auto narrow = [](double value) { return static_cast<float>(value); };
  return {row_of(map.to_map, 0),
          row_of(map.to_map, 1),
          row_of(map.to_map, 2),
          row_of(map.to_map, 3),
          {narrow(map.lift.x), narrow(map.lift.y), narrow(map.lift.z), narrow(map.lift.w)},
          {texels.first, texels.width, texels.height, texels.stride}};
}

void plan_colors(surface_plan& surface) {
  const material& look = *surface.look;
  const double texel_share = look.texture ? look.texture_blend.value_or(1) : 0;
  surface.tint_offset = look.diffuse * (1 - texel_share);
  surface.tint = (look.texture_blend ? rgb{white} : look.diffuse) * (texel_share / 255);

  const rgb& ambient = surface.view->ambient;
  const bool lit = look.shading != shading::unlit;
  if (lit ? !look.ambient : !look.light_map) surface.on_base = lit ? ambient : white;
  if (lit && look.ambient) surface.added = ambient * *look.ambient;
  if (!look.shader) surface.added = surface.added + look.emission;
  surface.lit_per_pixel = lit && look.shading != shading::gouraud;
  surface.shiny = look.specular != rgb{};
  if (!surface.shiny || !(look.shininess > 0)) return;

  rgb brightest;
  for (const lamp& source : surface.view->lamps) brightest = brightest + source.color * look.specular;
  constexpr float invisible = 0.25F / 255;
  surface.faintest_aim =
      std::pow(invisible / std::max({brightest.r, brightest.g, brightest.b, invisible}), 1 / look.shininess);
}

void plan_channels(surface_plan& surface) {
  const material& look = *surface.look;
  const physical_plan* physical = surface.physical;
  const bool light_varies = physical != nullptr || surface.shiny ||
                            std::ranges::any_of(surface.view->lamps, &lamp::positional) ||
                            !surface.view->state->shadows.empty();
  surface.has_normal = surface.lit_per_pixel || look.shader;
  surface.has_position = (surface.lit_per_pixel && light_varies) || surface.view->state->fog;

  const auto use = [&](bool needed, channel first, int count) {
    for (int i = 0; needed && i < count; ++i)
      surface.channels[surface.channels_used++] = static_cast<channel>(first + i);
  };
  use(static_cast<bool>(surface.colors), texture_channels, 2);
  use(surface.light_map || (physical != nullptr && physical->needs_steps[1]), second_uv_channels, 2);
  use(surface.has_normal, normal_channels, 3);
  use(surface.has_position, position_channels, 3);
  use(surface.has_colors, color_channels, 4);
  use(physical != nullptr && physical->for_tangents, tangent_channels, 4);
  use(physical != nullptr && look.physical->transmission > 0, scale_channel, 1);
  use(look.shader || (physical != nullptr && physical->needs_steps[0]), uv_channels, 2);
  use(look.shader != nullptr, local_position_channels, 6);
  use(look.shading == shading::gouraud, on_base_channels, 6);
}

timing timing_of(const draw_batch& batch) {
  if (batch.depth_only || batch.material.blends() || !batch.material.depth_test) return timing::over_the_rest;
  return batch.material.alpha == alpha_mode::test ? timing::immediate : timing::deferred;
}

}  // namespace

void frame_plan::forget_dead() {
  meshes_.forget_dead();
  textures_.forget_dead();
  atlases_.forget_dead();
}

void frame_plan::update(const draw_list& list, const rectangle& picture, const rectangle& area) {
  plan_views(list, picture, area);

  physicals_.clear();
  const auto is_physical = [](const draw_batch& batch) { return batch.material.physical != nullptr; };
  physicals_.reserve(std::ranges::count_if(list.batches, is_physical));  // Surfaces point into it.
  surfaces.clear();
  batches.clear();
  for (const draw_batch& batch : list.batches) {
    batches.push_back({&meshes_[batch.mesh], surface_for(batch), half_thickness(batch)});
  }
  meshes_.deform_new_poses();
}

void frame_plan::plan_views(const draw_list& list, const rectangle& picture, const rectangle& area) {
  std::size_t light_count = 0, shadow_count = 0;
  for (const view_state& state : list.views) {
    light_count += state.lights.size();
    shadow_count += state.shadows.size();
  }
  // Views point into these.
  lamps_.clear();
  lamps_.reserve(2 * light_count);
  shadows_.clear();
  shadows_.reserve(shadow_count);

  views_.clear();
  for (const view_state& state : list.views) {
    view_plan view{&state, window_view{state, picture}, black, plan_lamps(state, state.shadows)};
    view.lamps_without_shadows = state.shadows.empty() ? view.lamps : plan_lamps(state, {});
    view.window.scissor = intersection(view.window.scissor, area);
    for (const light& source : state.lights) {
      if (const auto* everywhere = std::get_if<ambient_light>(&source)) view.ambient = view.ambient + everywhere->color;
    }
    views_.push_back(view);
  }
}

std::span<const lamp> frame_plan::plan_lamps(const view_state& state, std::span<const shadow_map> shadows) {
  const std::size_t first_lamp = lamps_.size();
  for (const auto& [index, source] : std::views::enumerate(state.lights)) {
    if (std::holds_alternative<ambient_light>(source)) continue;
    const std::size_t first_shadow = shadows_.size();
    for (const shadow_map& map : std::ranges::equal_range(shadows, index, {}, &shadow_map::light)) {
      shadows_.push_back(shadow_of(map));
    }
    lamps_.push_back(std::visit([](const auto& kind) { return lamp_of(kind); }, source));
    lamps_.back().shadows = std::span{shadows_}.subspan(first_shadow);
    lamps_.back().light = to_linear(lamps_.back().color);
  }
  return std::span{lamps_}.subspan(first_lamp);
}

std::uint32_t frame_plan::surface_for(const draw_batch& batch) {
  const mesh_data& data = batch.mesh.rest().data();
  const material& look = batch.material;
  surface_plan surface{
      .batch = &batch,
      .look = &look,
      .view = &views_[batch.view],
      .has_colors = !data.colors.empty(),
      .faceted = data.kind == primitive::triangles && (look.shading == shading::flat || data.normals.empty()),
      .has_second_uvs = !data.second_texture_coordinates.empty(),
      .has_tangents = !data.tangents.empty(),
      .when = timing_of(batch)};

  constexpr std::size_t worth_searching = 16;
  for (std::size_t i = surfaces.size() - std::min(surfaces.size(), worth_searching); i < surfaces.size(); ++i) {
    const surface_plan& known = surfaces[i];
    if (*known.look == look && known.view == surface.view && known.has_colors == surface.has_colors &&
        known.faceted == surface.faceted && known.has_second_uvs == surface.has_second_uvs &&
        known.has_tangents == surface.has_tangents && known.batch->depth_only == batch.depth_only) {
      return static_cast<std::uint32_t>(i);
    }
  }
  if (look.texture) surface.colors = prepared(look.texture, look.sampler, texture_channels);
  if (look.light_map) surface.light_map = prepared(look.light_map, light_map_sampler, second_uv_channels);
  if (look.physical) surface.physical = &plan_physical(surface);
  plan_colors(surface);
  plan_channels(surface);
  surfaces.push_back(surface);
  return static_cast<std::uint32_t>(surfaces.size() - 1);
}

map_plan frame_plan::prepared(const texture& picture, const sampler& how, channel coordinates) {
  const std::size_t borders =
      (how.wrap_u == texture_wrap::repeat ? 1 : 0) + (how.wrap_v == texture_wrap::repeat ? 2 : 0);
  prepared_texture& known = textures_[picture][borders];
  if (known.entries.data() == nullptr) known.prepare(picture, how);
  return {&known, how, coordinates};
}

}  // namespace l3d::tiled
