#include <l3d/raster/tiled/plan.h>

#include <algorithm>
#include <cmath>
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
          .attenuated = terms != float3{1, 0, 0},
          .place = source.position,
          .constant = terms.x,
          .linear = terms.y,
          .quadratic = terms.z};
}

lamp lamp_of(const spot_light& source) {
  lamp result = lamp_of(point_light{source.position, source.color, source.attenuation});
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

void plan_colors(surface_plan& surface) {
  const material& look = *surface.look;
  const double texel_share = look.texture ? look.texture_blend.value_or(1) : 0;
  surface.tint_offset = look.diffuse * (1 - texel_share);
  surface.tint = (look.texture_blend ? rgb{white} : look.diffuse) * (texel_share / 255);

  const rgb& ambient = surface.view->ambient;
  const bool lit = look.shading != shading::unlit;
  surface.on_base = !lit ? rgb{white} : look.ambient ? rgb{} : ambient;
  surface.added = lit && look.ambient ? look.emission + ambient * *look.ambient : look.emission;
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
  const bool light_varies = surface.shiny || std::ranges::any_of(surface.view->lamps, &lamp::positional);
  surface.has_uv = look.texture || look.shader;
  surface.has_normal = surface.lit_per_pixel || look.shader;
  surface.has_position = (surface.lit_per_pixel && light_varies) || surface.view->state->fog;

  const auto use = [&](bool needed, channel first, int count) {
    for (int i = 0; needed && i < count; ++i)
      surface.channels[surface.channels_used++] = static_cast<channel>(first + i);
  };
  use(surface.has_uv, u_channel, 2);
  use(surface.has_normal, normal_channels, 3);
  use(surface.has_position, position_channels, 3);
  use(surface.has_colors, color_channels, 4);
  use(look.shader != nullptr, local_position_channels, 3);
  use(look.shading == shading::gouraud, on_base_channels, 6);
}

timing timing_of(const draw_batch& batch) {
  if (batch.depth_only || batch.material.blends() || !batch.material.depth_test) return timing::over_the_rest;
  return batch.material.alpha == alpha_mode::test ? timing::immediate : timing::deferred;
}

}  // namespace

void frame_plan::update(const draw_list& list, const rectangle& picture) {
  spare_meshes_.clear();
  meshes_.forget_dead([this](prepared_mesh& dead) { spare_meshes_.push_back(std::move(dead)); });
  textures_.forget_dead();
  plan_views(list, picture);

  surfaces.clear();
  batches.clear();
  for (const draw_batch& batch : list.batches) {
    batches.push_back({&prepared(batch.mesh), surface_for(batch), half_thickness(batch)});
  }
}

void frame_plan::plan_views(const draw_list& list, const rectangle& picture) {
  std::size_t light_count = 0;
  for (const view_state& state : list.views) light_count += state.lights.size();
  lamps_.clear();
  lamps_.reserve(light_count);  // Views point into it.

  views_.clear();
  for (const view_state& state : list.views) {
    const std::size_t first_lamp = lamps_.size();
    rgb ambient;
    for (const light& source : state.lights) {
      if (const auto* everywhere = std::get_if<ambient_light>(&source)) {
        ambient = ambient + everywhere->color;
      } else {
        lamps_.push_back(std::visit([](const auto& kind) { return lamp_of(kind); }, source));
      }
    }
    views_.push_back({&state, window_view{state, picture}, ambient, std::span{lamps_}.subspan(first_lamp)});
  }
}

std::uint32_t frame_plan::surface_for(const draw_batch& batch) {
  const mesh_data& data = batch.mesh.data();
  const material& look = batch.material;
  surface_plan surface{
      .look = &look,
      .view = &views_[batch.view],
      .has_colors = !data.colors.empty(),
      .faceted = data.kind == primitive::triangles && (look.shading == shading::flat || data.normals.empty()),
      .depth_only = batch.depth_only,
      .when = timing_of(batch)};

  constexpr std::size_t worth_searching = 16;
  for (std::size_t i = surfaces.size() - std::min(surfaces.size(), worth_searching); i < surfaces.size(); ++i) {
    const surface_plan& known = surfaces[i];
    if (*known.look == look && known.view == surface.view && known.has_colors == surface.has_colors &&
        known.faceted == surface.faceted && known.depth_only == surface.depth_only) {
      return static_cast<std::uint32_t>(i);
    }
  }
  if (look.texture) surface.texture = &prepared(look.texture, look.sampler);
  plan_colors(surface);
  plan_channels(surface);
  surfaces.push_back(surface);
  return static_cast<std::uint32_t>(surfaces.size() - 1);
}

const prepared_mesh& frame_plan::prepared(const mesh& shape) {
  prepared_mesh& known = meshes_[shape];
  if (known.triangle_count > 0) return known;
  if (!spare_meshes_.empty()) {
    known = std::move(spare_meshes_.back());
    spare_meshes_.pop_back();
  }
  known.prepare(shape);
  return known;
}

const prepared_texture& frame_plan::prepared(const texture& picture, const sampler& how) {
  const std::size_t borders =
      (how.wrap_u == texture_wrap::repeat ? 1 : 0) + (how.wrap_v == texture_wrap::repeat ? 2 : 0);
  prepared_texture& known = textures_[picture][borders];
  if (known.entries.data() == nullptr) known.prepare(picture, how);
  return known;
}

}  // namespace l3d::tiled
