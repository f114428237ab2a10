#include <l3d/error.h>
#include <l3d/raster/draw_list.h>
#include <l3d/raster/opengl/objects.h>

#include <algorithm>
#include <format>

namespace l3d::opengl {

void require_fit(const rectangle& size) {
  GLint most = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
  if (std::max(size.width, size.height) <= most) return;
  throw error{std::format("this OpenGL takes pictures and textures of up to {} pixels a side, not {}x{}", most,
                          size.width, size.height)};
}

texture_object make_texture(GLenum format, const rectangle& size, int samples) {
  require_fit(size);
  texture_object made{created(glCreateTextures, samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D)};
  if (samples > 1) {
    glTextureStorage2DMultisample(made, samples, format, size.width, size.height, GL_TRUE);
  } else {
    glTextureStorage2D(made, 1, format, size.width, size.height);
    glTextureParameteri(made, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTextureParameteri(made, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  }
  check_calls();
  return made;
}

void upload(GLuint texture, pixel_view<std::uint32_t> picture) {
  glPixelStorei(GL_UNPACK_ROW_LENGTH, static_cast<GLint>(picture.stride));
  glTextureSubImage2D(texture, 0, 0, 0, picture.width, picture.height, GL_BGRA, GL_UNSIGNED_BYTE, picture.first);
}

void set_scissor(const rectangle& area) {
  glScissor(area.x, area.y, std::max(area.width, 0), std::max(area.height, 0));
}

void aim_at(GLuint framebuffer, const rectangle& bounds, const rectangle& area) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glViewport(0, 0, bounds.width, bounds.height);
  set_scissor(area);
  for (const GLenum feature : {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST}) glDisable(feature);
  for (GLenum cut = 0; cut < most_clip_planes; ++cut) glDisable(GL_CLIP_DISTANCE0 + cut);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glDepthMask(GL_TRUE);
}

void check_calls() {
  const GLenum code = glGetError();
  if (code == GL_OUT_OF_MEMORY) throw error{"OpenGL has run out of memory"};
  if (code != GL_NO_ERROR) throw error{std::format("OpenGL has failed with error {:#x}", code)};
}

}  // namespace l3d::opengl
