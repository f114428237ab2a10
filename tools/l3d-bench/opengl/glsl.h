#pragma once

// The formula of material.h and light.h. A program is `glsl_common` and one stage, after #defines that leave in it only
// what its batch needs.

namespace l3d::bench {

inline constexpr const char* glsl_common = R"(
uniform vec4 eye;  // in view space; w is 0 for a parallel projection
uniform vec3 ambient_on_base, always_added, specular;
uniform float shininess;

struct lamp { vec3 position, toward, color, attenuation; vec2 cone; };
uniform lamp lamps[max(LAMPS, 1)];  // the directional ones, then the points, then the spots

struct illumination { vec3 on_base, added; };

vec3 toward_eye(vec3 position) { return normalize(eye.xyz - position * eye.w); }

void add_lamp(inout illumination sum, const int i, vec3 position, vec3 normal) {
  vec3 color = lamps[i].color, to_light = lamps[i].toward;
  if (i >= DIRECTIONAL) {
    to_light = lamps[i].position - position;
    float squared = dot(to_light, to_light), inverse_distance = inversesqrt(squared);
    to_light *= inverse_distance;
    color /= max(1.0, dot(lamps[i].attenuation, vec3(1, squared * inverse_distance, squared)));
  }
  if (i >= LAMPS - SPOTS) {
    color *= 1.0 - smoothstep(lamps[i].cone.x, lamps[i].cone.y, acos(min(dot(to_light, lamps[i].toward), 1.0)));
  }
  float facing = dot(normal, to_light);
  sum.on_base += color * max(facing, 0.0);
#if HIGHLIGHTS
  float aim = dot(2.0 * facing * normal - to_light, toward_eye(position));
  sum.added += color * specular * (min(facing, aim) > 0.0 ? pow(aim, shininess) : 0.0);
#endif
}

illumination illuminate(vec3 position, vec3 normal) {
  illumination sum = illumination(ambient_on_base, always_added);
  ADD_EACH_LAMP
  return sum;
}

// The linker drops those that the fragment stage does not read.
VARYING vec3 view_position, view_normal, local_position;
VARYING vec2 uv;
VARYING vec4 vertex_color;
VARYING vec3 front_on_base, front_added, back_on_base, back_added;
)";

inline constexpr const char* glsl_vertex_stage = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texture_coordinate;
layout(location = 3) in vec4 color;
layout(location = 4) in mat3x4 model_view_rows;
layout(location = 7) in mat3 normal_rows;
uniform mat4 projection;

void main() {
  local_position = position;
  view_position = vec4(position, 1) * model_view_rows;
  view_normal = normal * normal_rows;
  uv = texture_coordinate;
  vertex_color = color;
  gl_Position = projection * vec4(view_position, 1);
#if GOURAUD
  illumination front = illuminate(view_position, normalize(view_normal));
  illumination back = illuminate(view_position, -normalize(view_normal));
  front_on_base = front.on_base, front_added = front.added, back_on_base = back.on_base, back_added = back.added;
#endif
}
)";

inline constexpr const char* glsl_fragment_stage = R"(
uniform sampler2D picture;
uniform vec4 diffuse, fog_color_and_start;
uniform vec2 repeats;
uniform float texture_blend, alpha_cutoff, fog_length;
out vec4 result;

#define SEEN_FROM_BEHIND (BACKS != 0 && !gl_FrontFacing)

vec3 surface_normal() {
#if FACE_NORMALS
  vec3 face = normalize(cross(dFdx(view_position), dFdy(view_position)));
  return dot(face, eye.xyz - view_position * eye.w) < 0.0 ? -face : face;
#else
  return normalize(SEEN_FROM_BEHIND ? -view_normal : view_normal);
#endif
}

void main() {
  vec4 base = diffuse;
#if TEXTURE
  vec4 texel = texture(picture, uv * repeats);
  base = TEXTURE_BLEND != 0 ? vec4(mix(base.rgb, texel.rgb, texture_blend), base.a * texel.a) : base * texel;
#endif
#if COLORS
  base *= vertex_color;
#endif
#if USER_SHADER
  base = shade(base, local_position, surface_normal(), uv);
#endif
#if ALPHA_TEST
  if (base.a < alpha_cutoff) discard;
#endif

#if UNLIT
  illumination lit = illumination(vec3(1), always_added);
#elif GOURAUD
  illumination lit = SEEN_FROM_BEHIND ? illumination(back_on_base, back_added) : illumination(front_on_base, front_added);
#else
  illumination lit = illuminate(view_position, surface_normal());
#endif
  vec3 seen = base.rgb * lit.on_base + lit.added;
#if FOG
  float amount = clamp((length(view_position) - fog_color_and_start.w) / fog_length, 0.0, 1.0);
  seen = mix(clamp(seen, 0.0, 1.0), fog_color_and_start.rgb, amount);
#endif
  result = vec4(seen, BLEND != 0 ? base.a : 1.0);
}
)";

}  // namespace l3d::bench
