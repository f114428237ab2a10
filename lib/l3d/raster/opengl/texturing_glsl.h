#pragma once

// Filters and the alpha test, as in raster/reference.

#include <string_view>

namespace l3d::opengl::glsl {

inline constexpr std::string_view texturing = R"(
layout(binding = 0) uniform sampler2D picture;

// The bits of a float are a logarithm that is exact at powers of two and a straight line between them.
float level_for(float squared_size) {
  return float(floatBitsToInt(max(squared_size, 1.0)) - floatBitsToInt(1.0)) / float(2 << 23);
}

// A pixel's footprint as `count` round spots in a row.
struct spots { float level, count; vec2 step; };

spots spots_of(sampler2D texels, vec2 at, const bool anisotropic, float most) {
  vec2 size = vec2(textureSize(texels, 0)), x = dFdxFine(at) * size, y = dFdyFine(at) * size;
  if (!anisotropic) return spots(level_for(max(dot(x, x), dot(y, y))), 1.0, vec2(0));
  float uu = x.x * x.x + y.x * y.x, mixed = x.x * x.y + y.x * y.y, vv = x.y * x.y + y.y * y.y;
  float mean = (uu + vv) / 2.0, spread = length(vec2((uu - vv) / 2.0, mixed));
  float longest = mean + spread, count = clamp(sqrt(longest / max(mean - spread, 1.0)), 1.0, most);
  vec2 along = unit_length(vec3(uu > vv ? vec2(longest - vv, mixed) : vec2(mixed, longest - uu), 0)).xy;
  return spots(level_for(longest / (count * count)), count, along * sqrt(longest) / (count * size));
}

vec4 unweighted(vec4 sum, const bool weighted) { return weighted ? vec4(sum.rgb / max(sum.a, 1e-9), sum.a) : sum; }

vec4 filtered(sampler2D texels, vec2 at, const bool anisotropic, float most) {
  if (!anisotropic) return texture(texels, at);
  spots row = spots_of(texels, at, true, most);
  vec4 sum = vec4(0);
  float to_each_side = ceil((row.count - 1.0) / 2.0);
  for (float i = -to_each_side; i <= to_each_side; ++i) {
    sum += textureLod(texels, at + row.step * i, row.level) * min((row.count + 1.0) / 2.0 - abs(i), 1.0);
  }
  return sum / row.count;
}

vec2 place_on_picture() {
  vec3 at = vec3(SECOND_UV != 0 ? second_uv : uv, 1);
  return (TRANSFORMS != 0 ? vec2(dot(transform_u, at), dot(transform_v, at)) : at.xy) * repeats;
}

float level_of_picture() { return spots_of(picture, place_on_picture(), ANISOTROPIC != 0, anisotropy).level; }

// Drivers choose levels in ways of their own, which a dithered cut-out would show.
vec4 filtered_texel() {
#if DITHERS && !ANISOTROPIC
  return unweighted(textureLod(picture, place_on_picture(), level_of_picture()), WEIGHTED != 0);
#else
  return unweighted(filtered(picture, place_on_picture(), ANISOTROPIC != 0, anisotropy), WEIGHTED != 0);
#endif
}
)";

inline constexpr std::string_view cut_outs = R"(
// One bit for each sample that passes the alpha test.
int samples_kept(float alpha, float untextured_alpha) {
  float dithered = DITHERS != 0 ? min(level_of_picture(), 1.0) : 0.0;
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

}  // namespace l3d::opengl::glsl
