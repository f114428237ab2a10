#pragma once

// The two stages of a surface's program. The #defines of a `variant` come first, and leave only what it needs.

#include <string_view>

namespace l3d::opengl::glsl {

/// What a user's shader is compiled after.
inline constexpr std::string_view fragment_type = R"(
struct fragment { vec3 position, world_position, normal, emission; vec2 uv; vec4 color; mat4 view; };
)";

/// The blocks are laid out as in uniforms.cc.
inline constexpr std::string_view declarations = R"(
struct lamp { vec3 position, toward, color, light, attenuation; float inverse_range; vec2 cone; };
struct shadow_map { mat4 to_map; vec4 lift; vec2 size; float layer; };

layout(std140, row_major, binding = 0) uniform view_block {
  mat4 projection, from_world, to_world;
  vec4 viewpoint;  // w is 0 for a parallel projection
  vec3 fog_color;
  vec2 fog_ramp;
  vec4 clip_planes[8];
  lamp lamps[max(LAMPS, 1)];
  shadow_map maps[max(MAPS, 1)];
};

layout(std140, binding = 1) uniform batch_block {
  vec4 own_color;
  vec3 ambient_on_base, ambient_added, own_emission, working_origin;
  vec3 specular;
  float shininess;
  vec3 reflectance;
  float light_map_strength;
  vec2 repeats;
  float texture_blend, alpha_cutoff;
  vec3 transform_u;
  float anisotropy;
  vec3 transform_v;
};

// llvmpipe fetches each uniform anew for each few pixels, so those that have their usual values become constants.
#if EYE_AT_ORIGIN
#define viewpoint vec4(0, 0, 0, 1)
#endif
#if !TINTED
#define own_color vec4(1)
#endif
#if !GLOWS
#define ambient_added vec3(0)
#define own_emission vec3(0)
#endif
#if !REPEATS
#define repeats vec2(1)
#endif

// The linker drops those that the fragment stage does not read.
VARYING vec3 view_position, view_normal, local_position;
VARYING vec2 uv, second_uv;
VARYING vec4 vertex_color, view_tangent;
VARYING vec3 front_on_base, front_added, back_on_base, back_added;
flat VARYING uint call_id;
flat VARYING float mesh_scale;

#define saturated(value) clamp(value, 0.0, 1.0)

vec3 unit_length(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-37)); }
vec3 toward_eye(vec3 position) { return viewpoint.xyz - position * viewpoint.w; }

// `span` holds the start, and 1 over the length.
float ramp_over(vec2 span, float value) { return saturated((value - span.x) * span.y); }
)";

inline constexpr std::string_view vertex_stage = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texture_coordinate;
layout(location = 3) in vec4 color;
layout(location = 4) in vec2 second_texture_coordinate;
layout(location = 5) in vec4 tangent;
layout(location = 6) in mat3x4 model_view_rows;
layout(location = 9) in vec4 last_row;
layout(location = 10) in uint id;
layout(location = 11) in float scale;

// The solid parts of a surface are drawn by another program than its colours, at the very same depths.
invariant gl_Position;
#if CLIP_PLANES
out float gl_ClipDistance[CLIP_PLANES];
#endif

// By the matrix of cofactors, which costs less to work out than to fetch. The lengths of normals do not matter.
vec3 turned(vec3 normal) {
  mat3 rows = mat3(model_view_rows);
  rows /= dot(abs(rows[0]) + abs(rows[1]) + abs(rows[2]), vec3(1));
  mat3 cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
  return normal * cofactors * (dot(rows[0], cofactors[0]) < 0.0 ? -1.0 : 1.0);
}

void main() {
  vec4 placed = vec4(vec4(position, 1) * model_view_rows, PROJECTIVE != 0 ? dot(vec4(position, 1), last_row) : 1.0);
  gl_Position = projection * placed;
#if CLIP_PLANES
  for (int i = 0; i < CLIP_PLANES; ++i) gl_ClipDistance[i] = dot(clip_planes[i], placed);
#endif
  view_position = placed.xyz / placed.w;
  view_normal = turned(normal);
  local_position = position + working_origin;
  uv = texture_coordinate;
  second_uv = second_texture_coordinate;
  vertex_color = color;
#if IN_LIGHT
  vertex_color.rgb = decoded(color.rgb);
#endif
  view_tangent = vec4(tangent.xyz * mat3(model_view_rows), tangent.w * sign(determinant(mat3(model_view_rows))));
  mesh_scale = scale;
  call_id = id;
#if GOURAUD
  illumination front = illuminate(view_position, unit_length(view_normal));
  illumination back = illuminate(view_position, -unit_length(view_normal));
  front_on_base = front.on_base;
  front_added = front.added;
  back_on_base = back.on_base;
  back_added = back.added;
#endif
}
)";

inline constexpr std::string_view fragment_stage = R"(
layout(binding = 1) uniform sampler2D light_map;
layout(binding = 2) uniform sampler2D reflection;
#if PAINTS
layout(location = 0) out vec4 painted;
#endif
#if IDS
layout(location = 1) out uint painted_id;
#endif

#define SEEN_FROM_BEHIND (BACKS != 0 && !gl_FrontFacing)

void shade(inout fragment f);

vec3 surface_normal() {
#if FACE_NORMALS
  vec3 face = unit_length(cross(unit_length(dFdx(view_position)), unit_length(dFdy(view_position))));
  return dot(face, toward_eye(view_position)) < 0.0 ? -face : face;
#else
  return unit_length(SEEN_FROM_BEHIND ? -view_normal : view_normal);
#endif
}

vec4 untextured_color() { return COLORS != 0 ? vertex_color : vec4(1); }

fragment unlit_fragment() {
  vec4 base = own_color;
#if TEXTURE
  vec4 found = filtered_texel();
  base = TEXTURE_BLEND != 0 ? vec4(mix(base.rgb, found.rgb, texture_blend), base.a * found.a) : base * found;
#endif
  fragment f = fragment(local_position, (to_world * vec4(view_position, 1)).xyz, surface_normal(), own_emission, uv,
                        base * untextured_color(), from_world);
#if USER_SHADER
  shade(f);
  f.normal = unit_length(f.normal);
#endif
  f.color.a = saturated(f.color.a);
  return f;
}

vec3 baked_light() {
  if (LIGHT_MAP == 0) return vec3(0);
  return unweighted(texture(light_map, second_uv), WEIGHTED_LIGHT_MAP != 0).rgb * light_map_strength;
}

illumination light_on(fragment f) {
#if UNLIT
  illumination lit = illumination(vec3(1 - LIGHT_MAP), vec3(0), vec3(0));
#elif GOURAUD
  bool back = SEEN_FROM_BEHIND;
  illumination lit = illumination(back ? back_on_base : front_on_base, back ? back_added : front_added, vec3(0));
#else
  illumination lit = illuminate(view_position, f.normal);
#endif
  lit.on_base += baked_light();
  lit.without_shadows += baked_light();
  return lit;
}

vec4 seen_color(fragment f) {
#if PHYSICAL
  vec4 seen = vec4(physical_color(f, baked_light(), SEEN_FROM_BEHIND), BLENDS != 0 ? f.color.a : 1.0);
#elif ONLY_SHADOWS
  illumination lit = light_on(f);
  float whole = dot(lit.without_shadows, vec3(1));
  vec4 seen = vec4(0, 0, 0, whole > 0.0 ? f.color.a * saturated(1.0 - dot(lit.on_base, vec3(1)) / whole) : 0.0);
#else
  illumination lit = light_on(f);
  vec4 seen = vec4(f.color.rgb * lit.on_base + lit.added + f.emission, BLENDS != 0 ? f.color.a : 1.0);
#endif
#if FOG
  seen.rgb = mix(saturated(seen.rgb), ADDS != 0 ? vec3(0) : fog_color, ramp_over(fog_ramp, length(view_position)));
#endif
#if REFLECTS
  vec4 mirrored = texelFetch(reflection, ivec2(gl_FragCoord.xy), 0);
  seen.rgb = mix(saturated(seen.rgb), mirrored.rgb, reflectance * mirrored.a);
#endif
  return seen;
}

void main() {
  fragment f = unlit_fragment();
#if PAINTS
  painted = seen_color(f);
#endif
#if IDS
  painted_id = call_id;
#endif
#if SOLID_PARTS
  if (f.color.a < SOLID_ALPHA) discard;
#elif ALPHA_TEST && SAMPLES > 1
  gl_SampleMask[0] = samples_kept(f.color.a, own_color.a * untextured_color().a);
#elif ALPHA_TEST
  if (samples_kept(f.color.a, own_color.a * untextured_color().a) == 0) discard;
#endif
}
)";

}  // namespace l3d::opengl::glsl
