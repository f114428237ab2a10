#pragma once

// The formulas of raster/reference, in GLSL. The #defines of a `variant` come first, and leave only what it needs.

#include <string_view>

namespace l3d::opengl::glsl {

/// What a user's shader is compiled after.
inline constexpr std::string_view fragment_type = R"(
struct fragment { vec3 position, world_position, normal, emission; vec2 uv; vec4 color; mat4 view; };
)";

/// The blocks are laid out as in uniforms.cc.
inline constexpr std::string_view declarations = R"(
struct lamp { vec3 position, toward, color, attenuation; vec2 cone; };
struct shadow_map { mat4 to_map; vec4 lift; vec2 size; float layer; };

layout(std140, row_major, binding = 0) uniform view_block {
  mat4 projection, from_world, to_world;
  vec4 eye;  // w is 0 for a parallel projection
  vec3 fog_color;
  vec2 fog_ramp;
  vec4 clip_planes[8];
  lamp lamps[max(LAMPS, 1)];
  shadow_map maps[max(MAPS, 1)];
};

layout(std140, binding = 1) uniform batch_block {
  vec4 diffuse;
  vec3 ambient_on_base, ambient_added, own_emission, working_origin;
  vec3 specular;
  float shininess;
  vec3 reflectance;
  float light_map_strength;
  vec2 repeats;
  float texture_blend, alpha_cutoff, anisotropy;
};

// llvmpipe fetches each uniform anew for each few pixels, so those that have their usual values become constants.
#if EYE_AT_ORIGIN
#define eye vec4(0, 0, 0, 1)
#endif
#if !TINTED
#define diffuse vec4(1)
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
VARYING vec4 vertex_color;
VARYING vec3 front_on_base, front_added, back_on_base, back_added;
flat VARYING uint call_id;

#define saturated(value) clamp(value, 0.0, 1.0)

vec3 unit_length(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-37)); }
vec3 toward_eye(vec3 position) { return eye.xyz - position * eye.w; }

// `span` holds the start, and 1 over the length.
float ramp_over(vec2 span, float value) { return saturated((value - span.x) * span.y); }
)";

inline constexpr std::string_view shadows = R"(
// Where a point is in a light's maps, before the division by w, which is 0 if it is in none.
struct map_place { vec4 seen; float layer; };
const map_place in_no_map = map_place(vec4(0), 0.0);

vec3 lifted(int map, vec3 position, vec3 normal) { return position + normal * dot(maps[map].lift, vec4(position, 1)); }

map_place in_map_or(const int map, vec3 position, vec3 normal, map_place otherwise) {
  vec4 seen = maps[map].to_map * vec4(lifted(map, position, normal), 1);
  vec2 middle = maps[map].size / 2.0;
  bool is_within = all(lessThan(abs(seen.xy - middle * seen.w), (middle - SHADOW_MARGIN) * seen.w));
  return map_place(is_within ? seen : otherwise.seen, is_within ? maps[map].layer : otherwise.layer);
}

int face_toward(vec3 position, const int lamp_index) {
  vec3 way = mat3(to_world) * (position - lamps[lamp_index].position), size = abs(way);
  if (size.x >= max(size.y, size.z)) return way.x < 0.0 ? 1 : 0;
  return size.y >= size.z ? (way.y < 0.0 ? 3 : 2) : (way.z < 0.0 ? 5 : 4);
}

// The lift may take a point over an edge, where the two faces have much the same lift.
map_place in_cube(const int lamp_index, const int first_map, vec3 position, vec3 normal) {
  vec3 p = lifted(first_map + face_toward(position, lamp_index), position, normal);
  int map = first_map + face_toward(p, lamp_index);
  return map_place(maps[map].to_map * vec4(p, 1), maps[map].layer);
}

// A quadratic B-spline is a blend of two linear ones, so four filtered comparisons cover its 3x3 texels.
float unshadowed_share(sampler2DArrayShadow texels, vec2 size, map_place found) {
  vec3 at = found.seen.xyz / max(found.seen.w, 1e-30);
  vec2 f = fract(at.xy), low = (at.xy - f / 2.0) / size, high = low + 0.5 / size;
  #define PASSED(x, y) texture(texels, vec4(x, y, found.layer, max(at.z, 0.0)))
  float share = mix(mix(PASSED(low.x, low.y), PASSED(high.x, low.y), f.x),
                    mix(PASSED(low.x, high.y), PASSED(high.x, high.y), f.x), f.y);
  return found.seen.w > 0.0 ? share : 1.0;
}
)";

inline constexpr std::string_view lighting = R"(
struct illumination { vec3 on_base, added, without_shadows; };
const int directional_lamp = 1, point_lamp = 2, spot_lamp = 3;

void add_lamp(inout illumination sum, const int i, const int kind, vec3 position, vec3 normal, float unshadowed) {
  vec3 color = lamps[i].color, to_light = lamps[i].toward;
  if (kind != directional_lamp) {
    to_light = lamps[i].position - position;
    float squared = dot(to_light, to_light), inverse_distance = inversesqrt(max(squared, 1e-37));
    to_light *= inverse_distance;
    color /= max(1.0, dot(lamps[i].attenuation, vec3(1, squared * inverse_distance, squared)));
  }
  if (kind == spot_lamp) {
    float t = ramp_over(lamps[i].cone, acos(clamp(dot(to_light, lamps[i].toward), -1.0, 1.0)));
    color *= 1.0 - t * t * (3.0 - 2.0 * t);
  }
  float facing = dot(normal, to_light);
  sum.without_shadows += color * max(facing, 0.0);
  color *= unshadowed;
  sum.on_base += color * max(facing, 0.0);
#if HIGHLIGHTS
  float aim = dot(2.0 * facing * normal - to_light, normalize(toward_eye(position)));
  sum.added += color * specular * (min(facing, aim) > 0.0 ? pow(aim, shininess) : 0.0);
#endif
}

illumination illuminate(vec3 position, vec3 normal) {
  illumination sum = illumination(ambient_on_base, ambient_added, ambient_on_base);
  ADD_EACH_LAMP
  return sum;
}
)";

inline constexpr std::string_view vertex_stage = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texture_coordinate;
layout(location = 3) in vec4 color;
layout(location = 4) in vec2 second_texture_coordinate;
layout(location = 5) in mat3x4 model_view_rows;
layout(location = 8) in vec4 last_row;
layout(location = 9) in uint id;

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

inline constexpr std::string_view texturing = R"(
layout(binding = 0) uniform sampler2D picture;

// A pixel's footprint as `count` round spots in a row.
struct spots { float squared_size, count; vec2 step; };

spots spots_of_pixel() {
  vec2 size = vec2(textureSize(picture, 0)), x = dFdxFine(uv) * repeats * size, y = dFdyFine(uv) * repeats * size;
#if ANISOTROPIC
  float uu = x.x * x.x + y.x * y.x, mixed = x.x * x.y + y.x * y.y, vv = x.y * x.y + y.y * y.y;
  float mean = (uu + vv) / 2.0, spread = length(vec2((uu - vv) / 2.0, mixed));
  float longest = mean + spread, count = clamp(sqrt(longest / max(mean - spread, 1.0)), 1.0, anisotropy);
  vec2 along = unit_length(vec3(uu > vv ? vec2(longest - vv, mixed) : vec2(mixed, longest - uu), 0)).xy;
  return spots(longest / (count * count), count, along * sqrt(longest) / (count * size));
#else
  return spots(max(dot(x, x), dot(y, y)), 1.0, vec2(0));
#endif
}

// The bits of a float are a logarithm that is exact at powers of two and a straight line between them.
float level_for(float squared_size) {
  return float(floatBitsToInt(max(squared_size, 1.0)) - floatBitsToInt(1.0)) / float(2 << 23);
}

vec4 filtered_texel() {
#if ANISOTROPIC
  spots row = spots_of_pixel();
  vec4 sum = vec4(0);
  float to_each_side = ceil((row.count - 1.0) / 2.0), level = level_for(row.squared_size);
  for (float i = -to_each_side; i <= to_each_side; ++i) {
    sum += textureLod(picture, uv * repeats + row.step * i, level) * min((row.count + 1.0) / 2.0 - abs(i), 1.0);
  }
  sum /= row.count;
#elif DITHERS
  vec4 sum = textureLod(picture, uv * repeats, level_for(spots_of_pixel().squared_size));
#else
  vec4 sum = texture(picture, uv * repeats);
#endif
  return WEIGHTED != 0 ? vec4(sum.rgb / max(sum.a, 1e-9), sum.a) : sum;
}
)";

inline constexpr std::string_view cut_outs = R"(
// One bit for each sample that passes the alpha test.
int samples_kept(float alpha, float untextured_alpha) {
  float dithered = DITHERS != 0 ? min(level_for(spots_of_pixel().squared_size), 1.0) : 0.0;
  vec2 slope = (1.0 - dithered) * vec2(dFdxFine(alpha), dFdyFine(alpha));
  const vec2 from_center[] = vec2[](SAMPLE_OFFSETS);
  int kept = 0;
  for (int i = 0; i < from_center.length(); ++i) {
    float cutoff = alpha_cutoff;
#if DITHERS
    uvec2 p = uvec2(gl_FragCoord.xy);
    uint bits = call_id * PER_ID + uint(gl_PrimitiveID) * PER_PRIMITIVE + p.x * PER_COLUMN + p.y * PER_ROW;
    float own_number = (float((bits + uint(i) * PER_SAMPLE) >> 24) + 0.5) / 256.0;
    cutoff = mix(cutoff, untextured_alpha >= alpha_cutoff ? own_number * untextured_alpha : 1.0, dithered);
#endif
    float at_sample = from_center.length() > 1 ? saturated(alpha + dot(slope, from_center[i])) : alpha;
    bool is_kept = alpha < LEAST_ALPHA_WITH_COLOR ? alpha >= alpha_cutoff : at_sample >= cutoff;
    kept |= is_kept ? 1 << i : 0;
  }
  return kept;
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
  vec4 base = diffuse;
#if TEXTURE
  vec4 texel = filtered_texel();
  base = TEXTURE_BLEND != 0 ? vec4(mix(base.rgb, texel.rgb, texture_blend), base.a * texel.a) : base * texel;
#endif
  vec3 in_world = (to_world * vec4(view_position, 1)).xyz;
  fragment f = fragment(local_position, in_world, surface_normal(), own_emission, uv, base * untextured_color(), from_world);
#if USER_SHADER
  shade(f);
  f.normal = unit_length(f.normal);
#endif
  f.color.a = saturated(f.color.a);
  return f;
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
#if LIGHT_MAP
  vec4 texel = texture(light_map, second_uv);
  vec3 baked = texel.rgb / (WEIGHTED_LIGHT_MAP != 0 ? max(texel.a, 1e-9) : 1.0) * light_map_strength;
  lit.on_base += baked;
  lit.without_shadows += baked;
#endif
  return lit;
}

vec4 seen_color(fragment f) {
  illumination lit = light_on(f);
#if ONLY_SHADOWS
  float whole = dot(lit.without_shadows, vec3(1));
  vec4 seen = vec4(0, 0, 0, whole > 0.0 ? f.color.a * saturated(1.0 - dot(lit.on_base, vec3(1)) / whole) : 0.0);
#else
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
  gl_SampleMask[0] = samples_kept(f.color.a, diffuse.a * untextured_color().a);
#elif ALPHA_TEST
  if (samples_kept(f.color.a, diffuse.a * untextured_color().a) == 0) discard;
#endif
}
)";

}  // namespace l3d::opengl::glsl
