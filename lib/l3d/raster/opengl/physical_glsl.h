#pragma once

// What goes before, between and after the two parts of `physical_formulas()`.

#include <string_view>

namespace l3d::opengl::glsl {

inline constexpr std::string_view formula_language = R"(
#define FORMULA
#define real float
#define triple vec3
#define quadruple vec4
real choose(bool condition, real yes, real no) { return condition ? yes : no; }
)";

/// The block is laid out as in uniforms.cc.
inline constexpr std::string_view physical_supplies = R"(
struct map_reading { vec3 u; float anisotropy; vec3 v; };

layout(std140, row_major, binding = 2) uniform physical_block {
  vec3 factors[slot_count];
  map_reading readings[slot_count];
  vec4 tangent_transform;
  vec3 ambient_light;
  float light_scale;
  mat4 lens;
};
layout(binding = TABLE_UNIT) uniform sampler2D reflectance_table;
layout(binding = ENVIRONMENT_UNIT) uniform sampler2D environment_atlas;
layout(binding = GLASS_UNIT) uniform sampler2D behind_glass;
vec4 map_texels[slot_count];

vec2 placed_on(const int slot, vec2 at) { return vec2(dot(readings[slot].u, vec3(at, 1)), dot(readings[slot].v, vec3(at, 1))); }
vec3 in_texels(sampler2D texels, float x, float y) { return texture(texels, vec2(x, y) / textureSize(texels, 0)).rgb; }

bool uses(const int slot) { return (USED_SLOTS >> slot & 1) != 0; }
bool has_map(const int slot) { return (MAPPED_SLOTS >> slot & 1) != 0; }
vec3 factor(const int slot) { return factors[slot]; }
vec4 texel(const int slot) { return map_texels[slot]; }
vec3 table_at(float x, float y) { return in_texels(reflectance_table, x, y); }
vec3 environment_at(float x, float y) { return in_texels(environment_atlas, x, y); }
bool has_environment() { return ENVIRONMENT != 0; }
float environment_side() { return textureSize(environment_atlas, 0).x - 2.0; }
float exposure() { return light_scale; }
vec3 ambient() { return ambient_light; }
vec3 in_world(vec3 direction) { return direction * mat3(from_world); }

vec4 behind(vec3 position, float blur) {
  if (BEHIND_GLASS == 0) return vec4(0);
  vec4 seen = lens * vec4(position, 1);
  float size = exp2(GLASS_BLUR_LEVELS * (blur - 1.0)) * textureSize(behind_glass, 0).x;
  return unweighted(textureLod(behind_glass, seen.xy / seen.w * 0.5 + 0.5, level_for(size * size)), WEIGHTED_GLASS != 0);
}

// OpenGL has decoded the colours of textures already, in order to filter them.
#define decoded(color) (color)
)";

inline constexpr std::string_view physical_lighting = R"(
#undef decoded
struct lit_surface { surface_terms terms; vec3 light; };

void add_lamp(inout lit_surface sum, const int i, ray_of_light ray, vec3 position, vec3 normal, float unshadowed) {
  sum.light += from_lamp(sum.terms, ray.to_light) * lamps[i].light * (ray.share * unshadowed);
}

// With its hand in w. The back of a face has its whole frame reversed.
vec4 surface_tangent(vec3 normal, bool back) {
  float side = back ? -1.0 : 1.0;
#if GIVEN_TANGENTS
  return vec4(view_tangent.xyz, view_tangent.w < 0.0 ? -1.0 : 1.0) * side;
#else
  vec2 at = (TANGENTS_BY_SECOND_UV != 0 ? second_uv : uv) * mat2(tangent_transform), a = dFdx(at), b = dFdy(at);
  vec3 e = dFdx(view_position), f = dFdy(view_position);
  float turn = a.x * b.y - b.x * a.y < 0.0 ? -side : side;
  vec3 tangent = unit_length(e * b.y - f * a.y) * turn;
  return vec4(tangent, dot(cross(normal, tangent), f * a.x - e * b.x) * turn < 0.0 ? -1.0 : 1.0);
#endif
}

vec3 physical_color(fragment f, vec3 baked, bool back) {
  READ_EACH_MAP
  vec3 position = view_position, normal = f.normal;
  vec4 tangent = surface_tangent(normal, back);
  lit_surface sum;
  sum.terms = terms_of(IN_LIGHT != 0 ? f.color.rgb : decoded(f.color.rgb), normal, tangent.xyz, tangent.w,
                       normalize(toward_eye(position)), mesh_scale);
  sum.light = from_surroundings(sum.terms, position, decoded(baked)) + decoded(f.emission);
  ADD_EACH_LAMP
  return displayed(sum.light);
}
)";

}  // namespace l3d::opengl::glsl
