#pragma once

// Shadows and the classic lighting formula, as in raster/reference.

#include <string_view>

namespace l3d::opengl::glsl {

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

struct ray_of_light { vec3 to_light; float share; };

ray_of_light arriving(const int i, const int kind, const bool has_range, vec3 position) {
  if (kind == directional_lamp) return ray_of_light(lamps[i].toward, 1.0);
  vec3 to_light = lamps[i].position - position;
  float square = dot(to_light, to_light), inverse_distance = inversesqrt(max(square, 1e-37));
  float share = 1.0 / max(1.0, dot(lamps[i].attenuation, vec3(1, square * inverse_distance, square)));
  to_light *= inverse_distance;
  if (has_range) {
    float part = square * lamps[i].inverse_range * lamps[i].inverse_range;
    share *= max(1.0 - part * part, 0.0);
  }
  if (kind == spot_lamp) {
    float t = ramp_over(lamps[i].cone, acos(clamp(dot(to_light, lamps[i].toward), -1.0, 1.0)));
    share *= 1.0 - t * t * (3.0 - 2.0 * t);
  }
  return ray_of_light(to_light, share);
}

void add_lamp(inout illumination sum, const int i, ray_of_light ray, vec3 position, vec3 normal, float unshadowed) {
  vec3 color = lamps[i].color * ray.share, to_light = ray.to_light;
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

}  // namespace l3d::opengl::glsl
