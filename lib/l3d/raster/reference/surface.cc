#include <l3d/raster/physical_inputs.h>
#include <l3d/raster/reference/physical_surface.h>
#include <l3d/raster/reference/surface.h>

#include <algorithm>

namespace l3d::reference {
namespace {

template <class Value>
Value mix(const std::array<Value, 3>& corners, const weights& at) {
  return corners[0] * at[0] + corners[1] * at[1] + corners[2] * at[2];
}

double saturated(double value) { return value > 0 ? std::min(value, 1.0) : 0; }

double brightness(const rgb& light) { return light.r + light.g + light.b; }

vector_2d as_vector(texture_coordinate uv) { return {uv.u, uv.v}; }

}  // namespace

surface::surface(const placed_mesh& placed, std::span<const std::uint32_t> indices, bool back)
    : placed_{placed}, look_{placed.look} {
  const mesh_data& data = placed.data;
  const matrix model_view = placed.state.view * placed.model;
  const matrix for_normals = normal_matrix(model_view);
  for (std::size_t corner = 0; corner < indices.size(); ++corner) {
    const std::uint32_t i = indices[corner];
    local_positions_[corner] = data.positions[i].as_vector();
    positions_[corner] = model_view * data.positions[i].as_point() - point{};
    if (!data.normals.empty()) normals_[corner] = for_normals * data.normals[i].as_vector() * (back ? -1 : 1);
    if (!data.texture_coordinates.empty()) uvs_[corner] = as_vector(data.texture_coordinates[i]);
    if (!data.second_texture_coordinates.empty()) second_uvs_[corner] = as_vector(data.second_texture_coordinates[i]);
    if (data.second_texture_coordinates.empty()) second_uvs_[corner] = uvs_[corner];
    if (!data.colors.empty()) colors_[corner] = data.colors[i], alphas_[corner] = data.colors[i].a / 255.0;
  }

  if (data.kind == primitive::triangles && (look_.shading == shading::flat || data.normals.empty())) {
    const vector face = cross(positions_[1] - positions_[0], positions_[2] - positions_[0]);
    normals_.fill(dot(face, to_eye(positions_[0])) < 0 ? -face : face);
  }
  if (const texture_map* map = look_.physical ? map_for_tangents(*look_.physical) : nullptr) {
    find_tangents(indices, model_view, map->sampler, back);
  }
  if (look_.shading != shading::gouraud) return;
  for (std::size_t corner = 0; corner < indices.size(); ++corner) {
    const vector& position = positions_[corner];
    const illumination lit =
        illuminate(look_, placed.state.lights, {}, point{} + position, normalized(normals_[corner]), to_eye(position));
    light_on_base_[corner] = lit.on_base, light_added_[corner] = lit.added;
  }
}

/// The back of a face has its whole frame reversed, so a bump on the front is a dent there.
void surface::find_tangents(std::span<const std::uint32_t> indices, const matrix& model_view, const sampler& how,
                            bool back) {
  const std::vector<tangent>& given = placed_.data.tangents;
  const double side = back ? -1 : 1;
  if (!given.empty()) {
    for (std::size_t i = 0; i < indices.size(); ++i)
      tangents_[i] = model_view * given[indices[i]].direction.as_vector() * side;
    hand_ = given[indices[0]].hand * side * (mirrors(model_view) ? -1 : 1);
    return;
  }
  // Two edges, each of which is du · tangent + dv · bitangent, are solved for those two.
  const per_corner<vector_2d>& uvs = how.second_coordinates ? second_uvs_ : uvs_;
  const auto [unused, a, b] = transformed({{}, uvs[1] - uvs[0], uvs[2] - uvs[0]}, how.transform);
  const vector e = positions_[1] - positions_[0], f = positions_[2] - positions_[0];
  const double turn = (a.x * b.y - b.x * a.y < 0 ? -1 : 1) * side;
  tangents_.fill(normalized(e * b.y - f * a.y) * turn);
  hand_ = dot(cross(normals_[0], tangents_[0]), f * a.x - e * b.x) * turn < 0 ? -1 : 1;
}

rgb surface::physical_color_at(const place& p, const unlit& shaded) const {
  linear_rgb base = to_linear(shaded.base.color);
  if (!look_.shader) {
    const auto in_light = [](const rgb& encoded) {
      const auto [r, g, b] = to_linear(encoded);
      return rgb{r, g, b};
    };
    const rgb texel = look_.texture ? sample(look_.texture, look_.sampler, texture_footprint_at(p), true).color : white;
    const rgb painted = mix(std::array{in_light(colors_[0]), in_light(colors_[1]), in_light(colors_[2])}, p.at);
    const auto [r, g, b] = in_light(look_.diffuse) * in_light(texel) * painted;
    base = {r, g, b};
  }
  const vector position = mix(positions_, p.at);
  return physical_color(*look_.physical, placed_.state,
                        {base,
                         to_linear(shaded.emission),
                         to_linear(baked_light_at(p.at)),
                         position,
                         shaded.normal,
                         to_eye(position),
                         mix(tangents_, p.at),
                         hand_,
                         mean_scale(placed_.model),
                         {footprint_at(p, false), footprint_at(p, true)}});
}

rgba surface::color_at(const place& p) const {
  const view_state& state = placed_.state;
  auto [base, normal, emission] = unlit_at(p);
  const illumination lit = light_at(p.at, normal, state.shadows);
  rgb sum = base.color * lit.on_base + lit.added + emission;
  if (look_.physical) sum = physical_color_at(p, {base, normal, emission});
  if (look_.alpha == alpha_mode::shadow) {
    sum = black;
    base.alpha *= saturated(1 - brightness(lit.on_base) / brightness(light_at(p.at, normal, {}).on_base));
  }
  rgb seen{saturated(sum.r), saturated(sum.g), saturated(sum.b)};
  if (state.fog) {
    // What a flame adds is lost in the fog, which is there already.
    const rgb haze = look_.alpha == alpha_mode::add ? rgb{} : state.fog->color;
    seen = lerp(seen, haze, fog_amount(*state.fog, length(mix(positions_, p.at))));
  }
  return {seen, base.alpha};
}

double surface::untextured_alpha_at(const place& p) const { return look_.opacity * mix(alphas_, p.at); }
double surface::level_at(const place& p) const {
  return level_of(look_.texture, look_.sampler, texture_footprint_at(p));
}

surface::unlit surface::unlit_at(const place& p) const {
  rgba base{look_.diffuse, untextured_alpha_at(p)};
  if (look_.texture) {
    const rgba texel = sample(look_.texture, look_.sampler, texture_footprint_at(p));
    base.color = look_.texture_blend ? lerp(base.color, texel.color, *look_.texture_blend) : base.color * texel.color;
    base.alpha *= texel.alpha;
  }
  base.color = base.color * mix(colors_, p.at);
  unlit found{base, normalized(mix(normals_, p.at)), look_.emission};
  if (look_.shader) found = shaded_by_user(found, p.at);
  found.base.alpha = saturated(found.base.alpha);
  return found;
}

surface::unlit surface::shaded_by_user(const unlit& before, const weights& at) const {
  const float3 position = mix(local_positions_, at), in_world = placed_.model * position.as_point();
  const texture_coordinate uv{mix(uvs_, at).x, mix(uvs_, at).y};
  float3 normal = before.normal;
  rgb color = before.base.color, emission = before.emission;
  auto alpha = static_cast<float>(before.base.alpha);
  const auto one = [](auto& value) { return std::span{&value, 1}; };
  look_.shader->shade({one(position.x), one(position.y), one(position.z), one(normal.x), one(normal.y), one(normal.z),
                       one(uv.u), one(uv.v), one(color.r), one(color.g), one(color.b), one(alpha), one(in_world.x),
                       one(in_world.y), one(in_world.z), one(emission.r), one(emission.g), one(emission.b),
                       placed_.state.view});
  return {{color, alpha}, normalized(normal.as_vector()), emission};
}

illumination surface::light_at(const weights& at, const vector& normal, std::span<const shadow_map> shadows) const {
  const vector position = mix(positions_, at);
  illumination lit{look_.light_map ? black : white, black};
  if (look_.shading == shading::gouraud) {
    lit = {mix(light_on_base_, at), mix(light_added_, at)};
  } else if (look_.shading != shading::unlit && !look_.physical) {
    lit = illuminate(look_, placed_.state.lights, shadows, point{} + position, normal, to_eye(position));
  }
  return {lit.on_base + baked_light_at(at), lit.added};
}

rgb surface::baked_light_at(const weights& at) const {
  if (!look_.light_map) return black;
  return sample(look_.light_map, light_map_sampler, {mix(second_uvs_, at)}).color * look_.light_map_strength;
}

footprint surface::footprint_at(const place& p, bool second_coordinates) const {
  const per_corner<vector_2d>& uvs = second_coordinates ? second_uvs_ : uvs_;
  return {mix(uvs, p.at), mix(uvs, p.step_x), mix(uvs, p.step_y)};
}

footprint surface::texture_footprint_at(const place& p) const {
  return transformed(footprint_at(p, look_.sampler.second_coordinates), look_.sampler.transform);
}

vector surface::to_eye(const vector& position) const {
  const homogeneous& eye = placed_.eye;
  return normalized(vector{eye.x, eye.y, eye.z} - position * eye.w);
}

}  // namespace l3d::reference
