#include <l3d/raster/opengl/textures.h>

#include <cmath>
#include <limits>
#include <ranges>
#include <utility>
#include <vector>

namespace l3d::opengl {
namespace {

/// What each of the 256 levels of a channel stands for, from 0 to 1.
using channel_table = std::array<float, 256>;

channel_table table_of_levels(bool as_light) {
  channel_table table{};
  for (int level = 0; level < std::ssize(table); ++level) {
    const rgb encoded = color{level, level, level};
    table[level] = as_light ? to_linear(encoded).r : encoded.r;
  }
  return table;
}

/// With the bottom row first, as v counts.
template <class Channel>
std::vector<std::array<Channel, 4>> texels_of(const image& level, bool weighted, const channel_table& values) {
  constexpr float most = std::numeric_limits<Channel>::max();
  const auto stored = [](float value) { return static_cast<Channel>(std::lrint(value * most)); };
  std::vector<std::array<Channel, 4>> texels;
  texels.reserve(static_cast<std::size_t>(level.width()) * level.height());
  for (int y = level.height() - 1; y >= 0; --y) {
    for (const std::uint32_t packed : level.true_pixels().row(y)) {
      const auto [r, g, b, a] = color::unpack(packed);
      const float alpha = a / 255.0F, weight = weighted ? alpha : 1;
      texels.push_back(
          {stored(values[r] * weight), stored(values[g] * weight), stored(values[b] * weight), stored(alpha)});
    }
  }
  return texels;
}

template <class Channel>
texture_object upload_levels(const texture& picture, GLenum format, bool decodes) {
  constexpr GLenum type = sizeof(Channel) == 1 ? GL_UNSIGNED_BYTE : GL_UNSIGNED_SHORT;
  const channel_table values = table_of_levels(decodes);
  const std::span<const image> levels = picture.levels();
  require_fit(levels[0].bounds());
  texture_object made{created(glCreateTextures, GL_TEXTURE_2D)};
  glTextureStorage2D(made, static_cast<GLsizei>(levels.size()), format, levels[0].width(), levels[0].height());
  check_calls();
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  for (const auto& [i, level] : std::views::enumerate(levels)) {
    glTextureSubImage2D(made, static_cast<GLint>(i), 0, 0, level.width(), level.height(), GL_RGBA, type,
                        texels_of<Channel>(level, picture.is_weighted_by_alpha(), values).data());
  }
  return made;
}

texture_object upload_as(texel_form form, const texture& picture) {
  const bool as_light = form == texel_form::light;
  if (form != texel_form::rough && picture.is_weighted_by_alpha()) {
    return upload_levels<std::uint16_t>(picture, GL_RGBA16, as_light);
  }
  return upload_levels<std::uint8_t>(picture, as_light ? GL_SRGB8_ALPHA8 : GL_RGBA8, false);
}

texture_object upload_small_floats(pixel_view<const std::uint32_t> texels) {
  texture_object made = make_texture(GL_R11F_G11F_B10F, texels.bounds());
  glPixelStorei(GL_UNPACK_ROW_LENGTH, static_cast<GLint>(texels.stride));
  glTextureSubImage2D(made, 0, 0, 0, texels.width, texels.height, GL_RGB, GL_UNSIGNED_INT_10F_11F_11F_REV,
                      texels.first);
  return made;
}

}  // namespace

void texture_cache::bind(GLuint unit, const texture& picture, const sampler& how, texel_form form) {
  if (form == texel_form::rough && !picture.is_weighted_by_alpha()) form = texel_form::exact;
  texture_object& known = textures_[picture][std::to_underlying(form)];
  if (known == 0) known = upload_as(form, picture);
  glBindTextureUnit(unit, known);
  glBindSampler(unit, sampler_for(how));
}

void texture_cache::bind(const physical_material& properties, const view_state& view) {
  GLuint unit = first_map_unit;
  for (const auto& [factor, map, is_color] : inputs_of(properties)) {
    if (map != nullptr) bind(unit, map->texture, map->sampler, is_color ? texel_form::light : texel_form::exact);
    ++unit;
  }
  if (properties.transmission > 0 && view.behind_glass) {
    bind(glass_unit, view.behind_glass, behind_glass_sampler, texel_form::light);
  }
  const auto bind_small_floats = [this](GLuint to, texture_object& known, pixel_view<const std::uint32_t> texels) {
    if (known == 0) known = upload_small_floats(texels);
    glBindTextureUnit(to, known);
    glBindSampler(to, sampler_for({texture_filter::bilinear, texture_wrap::clamp, texture_wrap::clamp}));
  };
  bind_small_floats(table_unit, reflectance_table_, reflectance_table());
  if (view.environment) bind_small_floats(environment_unit, environments_[view.environment], view.environment.atlas());
}

void texture_cache::forget_dead() {
  textures_.forget_dead();
  environments_.forget_dead();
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
