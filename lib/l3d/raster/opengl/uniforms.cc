#include <l3d/math/transforms.h>
#include <l3d/raster/opengl/uniforms.h>

#include <algorithm>
#include <ranges>
#include <variant>

namespace l3d::opengl {
namespace {

constexpr std::size_t rows_of_lamp = 6, rows_of_map = 6;

/// OpenGL's viewport is always the whole picture, and its depth is nearness.
matrix from_window_space(const rectangle& picture) {
  return translation({-1, -1, 0}) * scaling({2.0 / subpixels / picture.width, 2.0 / subpixels / picture.height, 1});
}

rgb ambient_light_in(const view_state& view) {
  rgb sum;
  for (const light& each : view.lights) {
    if (const auto* source = std::get_if<ambient_light>(&each)) sum = sum + source->color;
  }
  return sum;
}

/// Every lamp has the fields of a spot light, and its program reads those of its kind.
spot_light as_spot(const light& source) {
  spot_light all;
  std::visit(
      [&all](const auto& lamp) {
        all.color = lamp.color;
        if constexpr (requires { lamp.direction; }) all.direction = lamp.direction;
        if constexpr (requires { lamp.position; }) {
          all.position = lamp.position;
          all.attenuation = lamp.attenuation;
          all.range = lamp.range;
        }
        if constexpr (requires { lamp.angle; }) all = lamp;
      },
      source);
  return all;
}

}  // namespace

uniform_blocks::uniform_blocks() {
  GLint bytes = 0;
  glGetIntegerv(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT, &bytes);
  rows_to_align_ = std::max<std::size_t>(bytes / sizeof(matrix_row), 1);
}

uniform_blocks::block uniform_blocks::add_view(const view_state& view, const rectangle& picture,
                                               std::span<const lamp_slot> lamps, std::span<const placed_map> maps) {
  const std::size_t first_row = rows_.size();
  const window_view window{view, picture};
  add(from_window_space(picture) * window.from_view);
  add(view.view);
  add(inverse(view.view).value_or(matrix{}));
  add(window.eye);
  const fog haze = view.fog.value_or(fog{});
  add(haze.color);
  add_ramp(haze.start, haze.end);
  for (const plane& cut : view.clip_planes) add(cut.normal(), cut.offset());
  rows_.resize(rows_.size() + most_clip_planes - view.clip_planes.size());
  for (const lamp_slot& lamp : lamps) add_lamp(view.lights[lamp.light]);
  for (const placed_map& each : maps) add_map(each);
  rows_.resize(rows_.size() + rows_of_lamp + rows_of_map);  // GLSL has no empty arrays.
  return end_block(first_row);
}

uniform_blocks::block uniform_blocks::add_batch(const draw_batch& batch, const view_state& view) {
  const std::size_t first_row = rows_.size();
  const material& look = batch.material;
  const rgb ambient = ambient_light_in(view);
  is_in_light(look) ? add(to_linear(look.diffuse), look.opacity) : add(look.diffuse, look.opacity);
  add(look.ambient ? rgb{} : ambient);
  add(ambient * look.ambient.value_or(rgb{}));
  add(look.emission);
  add(working_origin(batch.mesh).as_vector());
  add(look.specular, look.shininess);
  add(look.reflectance, look.light_map_strength);
  add(look.sampler.repeat_u, look.sampler.repeat_v, look.texture_blend.value_or(0), look.alpha_cutoff);
  const auto [uu, uv, u0, vu, vv, v0] = look.sampler.transform;
  add(uu, uv, u0, look.sampler.anisotropy);
  add(vu, vv, v0);
  return end_block(first_row);
}

uniform_blocks::block uniform_blocks::add_physical(const physical_material& properties, const view_state& view) {
  const std::size_t first_row = rows_.size();
  const physical_inputs inputs = inputs_of(properties);
  const auto sampler_of = [](const texture_map* map) { return map != nullptr ? map->sampler : sampler{}; };
  for (const physical_input& input : inputs) add(input.factor.as_vector());
  for (const physical_input& input : inputs) {
    const sampler how = sampler_of(input.map);
    add(vector{how.transform.uu, how.transform.uv, how.transform.u0} * how.repeat_u, how.anisotropy);
    add(vector{how.transform.vu, how.transform.vv, how.transform.v0} * how.repeat_v);
  }
  const coordinate_transform for_tangents = sampler_of(map_for_tangents(properties)).transform;
  add(for_tangents.uu, for_tangents.uv, for_tangents.vu, for_tangents.vv);
  add(view.lights_stand_in ? linear_rgb{} : to_linear(ambient_light_in(view)), view.exposure);
  add(view.projection);
  return end_block(first_row);
}

void uniform_blocks::bind(binding to, const block& rows) const {
  glBindBufferRange(GL_UNIFORM_BUFFER, to, buffer_, rows.start, rows.size);
}

void uniform_blocks::add(double x, double y, double z, double w) {
  rows_.push_back({static_cast<float>(x), static_cast<float>(y), static_cast<float>(z), static_cast<float>(w)});
}

void uniform_blocks::add(const matrix& m) {
  for (std::size_t row = 0; row < 4; ++row) rows_.push_back(row_of(m, row));
}

void uniform_blocks::add_ramp(double from, double to) {
  constexpr double sudden = 1e30;
  to > from ? add(from, std::min(1 / (to - from), sudden)) : add(to, sudden);
}

void uniform_blocks::add_lamp(const light& source) {
  const spot_light lamp = as_spot(source);
  add(lamp.position - point{});
  add(-normalized(lamp.direction));
  add(lamp.color);
  add(to_linear(lamp.color));
  add(lamp.attenuation.constant, lamp.attenuation.linear, lamp.attenuation.quadratic,
      lamp.range > 0 ? 1 / lamp.range : 0);
  add_ramp((lamp.angle - lamp.penumbra).in_radians(), lamp.angle.in_radians());
}

/// Where there is room but no map, the matrix is all zeros, and holds no point.
void uniform_blocks::add_map(const placed_map& placed) {
  if (placed.map != nullptr) {
    add(placed.map->to_map);
    add(placed.map->lift);
  } else {
    rows_.resize(rows_.size() + rows_of_map - 1);
  }
  add(placed.layer.in->size.width, placed.layer.in->size.height, placed.layer.index);
}

uniform_blocks::block uniform_blocks::end_block(std::size_t first_row) {
  const block ended{static_cast<GLintptr>(first_row * sizeof(matrix_row)),
                    static_cast<GLsizeiptr>((rows_.size() - first_row) * sizeof(matrix_row))};
  rows_.resize((rows_.size() + rows_to_align_ - 1) / rows_to_align_ * rows_to_align_);
  return ended;
}

}  // namespace l3d::opengl
