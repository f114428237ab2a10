#include <l3d/raster/opengl/textures.h>

#include <limits>
#include <ranges>
#include <utility>
#include <vector>

namespace l3d::opengl {
namespace {

/// With the bottom row first, as v counts.
template <class Channel>
std::vector<std::array<Channel, 4>> texels_of(const image& level, bool weighted) {
  constexpr unsigned scale = std::numeric_limits<Channel>::max() / 255;
  std::vector<std::array<Channel, 4>> texels;
  texels.reserve(static_cast<std::size_t>(level.width()) * level.height());
  for (int y = level.height() - 1; y >= 0; --y) {
    for (const std::uint32_t packed : level.true_pixels().row(y)) {
      const color found = color::unpack(packed);
      const unsigned weight = weighted ? found.a : 255;
      const auto times = [](unsigned a, unsigned b) { return static_cast<Channel>((a * b * scale + 127) / 255); };
      texels.push_back({times(found.r, weight), times(found.g, weight), times(found.b, weight), times(found.a, 255)});
    }
  }
  return texels;
}

template <class Channel>
texture_object upload_levels(const texture& picture, GLenum format, GLenum type) {
  const std::span<const image> levels = picture.levels();
  require_fit(levels[0].bounds());
  texture_object made{created(glCreateTextures, GL_TEXTURE_2D)};
  glTextureStorage2D(made, static_cast<GLsizei>(levels.size()), format, levels[0].width(), levels[0].height());
  check_calls();
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  for (const auto& [i, level] : std::views::enumerate(levels)) {
    glTextureSubImage2D(made, static_cast<GLint>(i), 0, 0, level.width(), level.height(), GL_RGBA, type,
                        texels_of<Channel>(level, picture.is_weighted_by_alpha()).data());
  }
  return made;
}

}  // namespace

void texture_cache::bind(texture_unit unit, const texture& picture, const sampler& how, texel_bits bits) {
  if (!picture.is_weighted_by_alpha()) bits = texel_bits::eight;
  texture_object& known = textures_[picture][std::to_underlying(bits)];
  if (known == 0) {
    known = bits == texel_bits::eight ? upload_levels<std::uint8_t>(picture, GL_RGBA8, GL_UNSIGNED_BYTE)
                                      : upload_levels<std::uint16_t>(picture, GL_RGBA16, GL_UNSIGNED_SHORT);
  }
  glBindTextureUnit(unit, known);
  glBindSampler(unit, sampler_for(how));
}

GLuint texture_cache::sampler_for(const sampler& how) {
  // In the order of texture_filter and texture_wrap.
  constexpr std::array<GLint, 3> shrinking{GL_NEAREST, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR};
  constexpr std::array<GLint, 3> enlarging{GL_NEAREST, GL_LINEAR, GL_LINEAR};
  constexpr std::array<GLint, 3> wraps{GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_EDGE};
  constexpr std::array<GLenum, 4> names{GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER, GL_TEXTURE_WRAP_S,
                                        GL_TEXTURE_WRAP_T};
  const std::array values{shrinking[std::to_underlying(how.filter)],
                          enlarging[std::to_underlying(how.enlarged.value_or(how.filter))],
                          wraps[std::to_underlying(how.wrap_u)], wraps[std::to_underlying(how.wrap_v)]};
  sampler_object& known = samplers_[values];
  if (known == 0) {
    known = sampler_object{created(glCreateSamplers)};
    for (const auto& [name, value] : std::views::zip(names, values)) glSamplerParameteri(known, name, value);
  }
  return known;
}

}  // namespace l3d::opengl
