#include <l3d/raster/opengl/canvas.h>

#include <algorithm>
#include <array>

namespace l3d::opengl {
namespace {

/// A pixel keeps its separate samples unless something else has drawn on it since.
constexpr std::string_view load_changed_pixels = R"(
layout(binding = FIRST_UNIT) uniform sampler2D incoming;
layout(binding = FIRST_UNIT + 1) uniform sampler2D before;
out vec4 multiplied;

void main() {
  vec4 found = texelFetch(incoming, ivec2(gl_FragCoord.xy), 0);
  if (found == texelFetch(before, ivec2(gl_FragCoord.xy), 0)) discard;
  multiplied = vec4(found.rgb * found.a, found.a);
}
)";

constexpr std::string_view load_all_pixels = R"(
layout(binding = FIRST_UNIT) uniform sampler2D incoming;
out vec4 multiplied;

void main() {
  vec4 found = texelFetch(incoming, ivec2(gl_FragCoord.xy), 0);
  multiplied = vec4(found.rgb * found.a, found.a);
}
)";

/// Added light makes a sample just opaque enough to show it. A pixel that is quite clear keeps the colour that it had.
constexpr std::string_view average_and_divide = R"(
layout(binding = FIRST_UNIT) uniform SAMPLED(sampler2D) colors;
out vec4 mean;

void main() {
  vec4 sum = vec4(0);
  for (int i = 0; i < SAMPLES; ++i) {
    vec4 found = texelFetch(colors, ivec2(gl_FragCoord.xy), i);
    sum += vec4(found.rgb, max(max(found.r, found.g), max(found.b, found.a)));
  }
  if (sum.a == 0.0) discard;
  mean = vec4(sum.rgb / sum.a, sum.a / SAMPLES);
}
)";

constexpr std::string_view copy_first_samples = R"(
layout(binding = FIRST_UNIT) uniform SAMPLED(sampler2D) depths;
layout(binding = FIRST_UNIT + 1) uniform SAMPLED(usampler2D) ids;
out uvec2 record;

void main() {
  ivec2 p = ivec2(gl_FragCoord.xy);
  record = uvec2(floatBitsToUint(texelFetch(depths, p, 0).x), texelFetch(ids, p, 0).x);
}
)";

bool is_all_opaque(pixel_view<std::uint32_t> picture) {
  std::uint32_t shared_bits = ~0U;
  for (int y = 0; y < picture.height; ++y) {
    for (const std::uint32_t packed : picture.row(y)) shared_bits &= packed;
  }
  return color::unpack(shared_bits).a == 255;
}

void clear_attachment(GLuint framebuffer, const rgb& paint, float alpha) {
  const std::array value{paint.r, paint.g, paint.b, alpha};
  glClearNamedFramebufferfv(framebuffer, GL_COLOR, 0, value.data());
}

}  // namespace

canvas::canvas(program_cache& programs, const rectangle& bounds, const draw_list& list)
    : programs_{programs},
      bounds_{bounds},
      samples_{list.samples},
      picture_{make_texture(GL_RGBA8, bounds)},
      depths_{make_texture(GL_DEPTH_COMPONENT32F, bounds, samples_)} {
  glNamedFramebufferTexture(finished_, GL_COLOR_ATTACHMENT0, picture_, 0);
  glNamedFramebufferTexture(drawn_, GL_COLOR_ATTACHMENT0, picture_, 0);
  glNamedFramebufferTexture(drawn_, GL_DEPTH_ATTACHMENT, depths_, 0);
  if (!list.keep_ids) return;
  ids_ = make_texture(GL_R32UI, bounds, samples_);
  glNamedFramebufferTexture(drawn_, GL_COLOR_ATTACHMENT1, ids_, 0);
  constexpr std::array<GLenum, 2> both{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
  glNamedFramebufferDrawBuffers(drawn_, both.size(), both.data());
}

bool canvas::suits(const rectangle& bounds, const draw_list& list) const {
  return bounds == bounds_ && list.samples == samples_ && list.keep_ids == (ids_ != 0);
}

void canvas::begin(const draw_list& list, pixel_view<std::uint32_t> picture, const rectangle& area) {
  area_ = area;
  const bool goes_on = !list.clear_depth && !list.clear_color;
  const bool opaque =
      list.clear_color ? list.clear_color->a == 255 : (is_opaque_ || !goes_on) && is_all_opaque(picture);
  const bool has_samples = hold_colors(opaque);
  aim_at(drawn_, bounds_, area_);
  if (list.clear_depth) {
    constexpr float farthest = 0;
    constexpr std::array<GLuint, 4> no_id{};
    glClearNamedFramebufferfv(drawn_, GL_DEPTH, 0, &farthest);
    if (ids_ != 0) glClearNamedFramebufferuiv(drawn_, GL_COLOR, 1, no_id.data());
  }
  list.clear_color ? clear_colors(*list.clear_color) : load_colors(picture, goes_on && has_samples);
}

void canvas::finish() {
  if (colors_ == 0) return;
  aim_at(finished_, bounds_, area_);
  if (is_opaque_) {
    const int width = bounds_.width, height = bounds_.height;
    glBlitNamedFramebuffer(drawn_, finished_, 0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                           GL_NEAREST);
  } else {
    glBindTextureUnit(first_copy_unit, colors_);
    programs_.cover_with(average_and_divide, samples_);
  }
}

void canvas::read(pixel_view<std::uint32_t> to) const {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, finished_);
  glPixelStorei(GL_PACK_ROW_LENGTH, static_cast<GLint>(to.stride));
  glReadPixels(0, 0, to.width, to.height, GL_BGRA, GL_UNSIGNED_BYTE, to.first);
}

std::vector<surface_record> canvas::read_surfaces() const {
  const texture_object copy = make_texture(GL_RG32UI, bounds_);
  const framebuffer_object target{created(glCreateFramebuffers)};
  glNamedFramebufferTexture(target, GL_COLOR_ATTACHMENT0, copy, 0);
  aim_at(target, bounds_, bounds_);
  glBindTextureUnit(first_copy_unit, depths_);
  glBindTextureUnit(first_copy_unit + 1, ids_);
  programs_.cover_with(copy_first_samples, samples_);

  std::vector<surface_record> records(static_cast<std::size_t>(bounds_.width) * bounds_.height);
  glPixelStorei(GL_PACK_ROW_LENGTH, 0);
  glReadPixels(0, 0, bounds_.width, bounds_.height, GL_RG_INTEGER, GL_UNSIGNED_INT, records.data());
  check_calls();
  return records;
}

bool canvas::hold_colors(bool opaque) {
  const bool is_direct = opaque && samples_ == 1;
  if (opaque == is_opaque_ && is_direct == (colors_ == 0)) return true;
  colors_ = is_direct ? texture_object{} : make_texture(opaque ? GL_RGBA8 : GL_RGBA16, bounds_, samples_);
  is_opaque_ = opaque;
  glNamedFramebufferTexture(drawn_, GL_COLOR_ATTACHMENT0, is_direct ? picture_ : colors_, 0);
  return false;
}

void canvas::clear_colors(color background) {
  const float alpha = background.a / 255.0F;
  clear_attachment(drawn_, rgb{background} * alpha, alpha);
  if (!is_opaque_) clear_attachment(finished_, background, alpha);
}

void canvas::load_colors(pixel_view<std::uint32_t> picture, bool keeps_samples) {
  if (colors_ == 0) return upload(picture_, picture);
  if (incoming_ == 0) incoming_ = make_texture(GL_RGBA8, bounds_);
  upload(incoming_, picture);
  glBindTextureUnit(first_copy_unit, incoming_);
  glBindTextureUnit(first_copy_unit + 1, picture_);
  glColorMaski(1, GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  programs_.cover_with(keeps_samples ? load_changed_pixels : load_all_pixels, 1);
  std::swap(incoming_, picture_);
  glNamedFramebufferTexture(finished_, GL_COLOR_ATTACHMENT0, picture_, 0);
}

}  // namespace l3d::opengl
