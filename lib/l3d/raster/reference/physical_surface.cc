#include <l3d/raster/light_probes/small_floats.h>
#include <l3d/raster/physical_inputs.h>
#include <l3d/raster/reference/lighting.h>
#include <l3d/raster/reference/physical_surface.h>
#include <l3d/raster/reference/shadows.h>
#include <l3d/raster/shading/scalars.h>

#include <ranges>
#include <variant>

// A surface's terms for the layers that it lacks are neither set nor read.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"

namespace l3d::formulas {
namespace {

triple as_triple(const vector& v) { return {v.x, v.y, v.z}; }
triple as_triple(const linear_rgb& c) { return {c.r, c.g, c.b}; }
quadruple as_quadruple(const reference::rgba& c) { return {c.color.r, c.color.g, c.color.b, c.alpha}; }

triple light_at(pixel_view<const std::uint32_t> texels, real x, real y) {
  x = clamp(x - 0.5, 0, texels.width - 1.0001);
  y = clamp(y - 0.5, 0, texels.height - 1.0001);
  const pixel first{static_cast<int>(x), static_cast<int>(y)};
  const auto at = [&](int right, int down) { return as_triple(unpacked_light(texels[first + pixel{right, down}])); };
  return mix(mix(at(0, 0), at(1, 0), x - first.x), mix(at(0, 1), at(1, 1), x - first.x), y - first.y);
}

class point_shader {
 public:
  point_shader(const physical_material& properties, const view_state& state, const reference::physical_point& at)
      : inputs_{inputs_of(properties)}, state_{state}, at_{at} {}

  triple color() {
    const surface_terms terms = terms_of(as_triple(at_.base), as_triple(at_.normal), as_triple(at_.tangent), at_.hand,
                                         as_triple(at_.to_eye), at_.scale);
    triple sum =
        from_surroundings(terms, as_triple(at_.position), as_triple(at_.baked_light)) + as_triple(at_.emission);
    const point position = point{} + at_.position;
    for (const auto& [index, source] : std::views::enumerate(lights())) {
      if (std::holds_alternative<ambient_light>(source)) continue;
      const auto [color, share, to_light] = reference::arriving_from(source, position);
      const double unshadowed = reference::unshadowed_share(state_.shadows, index, position, at_.normal);
      sum = sum + from_lamp(terms, as_triple(to_light)) * as_triple(to_linear(color)) * (share * unshadowed);
    }
    return displayed(sum);
  }

 private:
  std::span<const light> lights() const { return state_.lights_stand_in ? std::span<const light>{} : state_.lights; }

  bool uses(int slot) const { return inputs_[slot].factor != float3{}; }
  bool has_map(int slot) const { return inputs_[slot].map != nullptr; }
  triple factor(int slot) const { return as_triple(inputs_[slot].factor.as_vector()); }
  quadruple texel(int slot) const {
    const auto& [picture, how] = *inputs_[slot].map;
    const reference::footprint area = transformed(at_.coordinates[how.second_coordinates ? 1 : 0], how.transform);
    return as_quadruple(sample(picture, how, area, inputs_[slot].is_color));
  }

  static triple table_at(real x, real y) { return light_at(reflectance_table(), x, y); }
  triple environment_at(real x, real y) const { return light_at(state_.environment.atlas(), x, y); }
  bool has_environment() const { return static_cast<bool>(state_.environment); }
  real environment_side() const { return state_.environment.atlas().width - 2; }
  real exposure() const { return state_.exposure; }
  triple in_world(const triple& v) const { return as_triple(transposed(state_.view) * vector{v.x, v.y, v.z}); }

  triple ambient() const {
    rgb sum;
    for (const light& source : lights()) {
      if (const auto* everywhere = std::get_if<ambient_light>(&source)) sum = sum + everywhere->color;
    }
    return as_triple(to_linear(sum));
  }

  quadruple behind(const triple& p, real blur) const {
    if (!state_.behind_glass) return {0, 0, 0, 0};
    const point seen = state_.projection * point{p.x, p.y, p.z};
    const reference::footprint area{{(seen.x + 1) / 2, (seen.y + 1) / 2}, {exp2(glass_blur_levels * (blur - 1)), 0}};
    return as_quadruple(sample(state_.behind_glass, behind_glass_sampler, area, true));
  }

#define FORMULA
#include <l3d/raster/shading/physical.inc>
#undef FORMULA

  physical_inputs inputs_;
  const view_state& state_;
  const reference::physical_point& at_;
};

}  // namespace
}  // namespace l3d::formulas

#pragma GCC diagnostic pop

l3d::rgb l3d::reference::physical_color(const physical_material& properties, const view_state& state,
                                        const physical_point& at) {
  const auto [r, g, b] = formulas::point_shader{properties, state, at}.color();
  return {r, g, b};
}
