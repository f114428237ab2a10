#include <l3d/raster/reference/surface.h>

#include <algorithm>

namespace l3d::reference {
namespace {

template <class Value>
Value mix(const std::array<Value, 3>& corners, const weights& at) {
  return corners[0] * at[0] + corners[1] * at[1] + corners[2] * at[2];
}

double saturated(double value) { return value > 0 ? std::min(value, 1.0) : 0; }

}  // namespace

surface::surface(const draw_batch& batch, const view_state& state, const homogeneous& eye, const matrix& model_view,
                 std::span<const std::uint32_t> indices, bool back)
    : look_{batch.material}, state_{state}, eye_{eye} {
  const mesh_data& data = batch.mesh.data();
  const matrix for_normals = normal_matrix(model_view);
  for (std::size_t corner = 0; corner < indices.size(); ++corner) {
    const std::uint32_t i = indices[corner];
    local_positions_[corner] = data.positions[i].as_vector();
    positions_[corner] = model_view * data.positions[i].as_point() - point{};
    if (!data.normals.empty()) normals_[corner] = for_normals * data.normals[i].as_vector() * (back ? -1 : 1);
    if (!data.texture_coordinates.empty())
      uvs_[corner] = {data.texture_coordinates[i].u, data.texture_coordinates[i].v};
    if (!data.colors.empty()) colors_[corner] = data.colors[i], alphas_[corner] = data.colors[i].a / 255.0;
  }

  if (data.kind == primitive::triangles && (look_.shading == shading::flat || data.normals.empty())) {
    const vector face = cross(positions_[1] - positions_[0], positions_[2] - positions_[0]);
    normals_.fill(dot(face, to_eye(positions_[0])) < 0 ? -face : face);
  }
  if (look_.shading != shading::gouraud) return;
  for (std::size_t corner = 0; corner < indices.size(); ++corner) {
    const vector& position = positions_[corner];
    const illumination lit =
        illuminate(look_, state.lights, point{} + position, normalized(normals_[corner]), to_eye(position));
    light_on_base_[corner] = lit.on_base, light_added_[corner] = lit.added;
  }
}

rgba surface::color_at(const weights& at, const weights& step_x, const weights& step_y) const {
  rgba base = base_at(at, step_x, step_y);
  if (look_.shader) base = shaded_by_user(base, at);

  const illumination lit = light_at(at);
  const rgb sum = base.color * lit.on_base + lit.added;
  rgb seen{saturated(sum.r), saturated(sum.g), saturated(sum.b)};
  if (state_.fog) seen = lerp(seen, state_.fog->color, fog_amount(*state_.fog, length(mix(positions_, at))));
  return {seen, saturated(base.alpha)};
}

rgba surface::base_at(const weights& at, const weights& step_x, const weights& step_y) const {
  rgba base{look_.diffuse, look_.opacity};
  if (look_.texture) {
    const rgba texel = sample(look_.texture, look_.sampler, mix(uvs_, at), mix(uvs_, step_x), mix(uvs_, step_y));
    base.color = look_.texture_blend ? lerp(base.color, texel.color, *look_.texture_blend) : base.color * texel.color;
    base.alpha *= texel.alpha;
  }
  return {base.color * mix(colors_, at), base.alpha * mix(alphas_, at)};
}

rgba surface::shaded_by_user(const rgba& base, const weights& at) const {
  const float3 position = mix(local_positions_, at), normal = normalized(mix(normals_, at));
  const texture_coordinate uv{mix(uvs_, at).x, mix(uvs_, at).y};
  rgb color = base.color;
  auto alpha = static_cast<float>(base.alpha);
  const auto one = [](auto& value) { return std::span{&value, 1}; };
  look_.shader->shade({one(position.x), one(position.y), one(position.z), one(normal.x), one(normal.y), one(normal.z),
                       one(uv.u), one(uv.v), one(color.r), one(color.g), one(color.b), one(alpha)});
  return {color, alpha};
}

illumination surface::light_at(const weights& at) const {
  if (look_.shading == shading::unlit) return {white, look_.emission};
  if (look_.shading == shading::gouraud) return {mix(light_on_base_, at), mix(light_added_, at)};
  const vector position = mix(positions_, at);
  return illuminate(look_, state_.lights, point{} + position, normalized(mix(normals_, at)), to_eye(position));
}

vector surface::to_eye(const vector& position) const {
  return normalized(vector{eye_.x, eye_.y, eye_.z} - position * eye_.w);
}

}  // namespace l3d::reference
