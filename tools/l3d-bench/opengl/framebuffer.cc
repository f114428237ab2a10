#include "tools/l3d-bench/opengl/framebuffer.h"

namespace l3d::bench {

framebuffer::framebuffer(const rectangle& bounds, int samples) : bounds_{bounds}, samples_{samples} {
  glCreateTextures(GL_TEXTURE_2D, 1, &picture_);
  glTextureStorage2D(picture_, 1, GL_RGBA8, bounds.width, bounds.height);
  glCreateFramebuffers(1, &resolved_);
  glNamedFramebufferTexture(resolved_, GL_COLOR_ATTACHMENT0, picture_, 0);

  glCreateFramebuffers(1, &drawn_);
  glCreateRenderbuffers(renderbuffers_.size(), renderbuffers_.data());
  const auto attach = [&](GLuint buffer, GLenum format, GLenum attachment) {
    glNamedRenderbufferStorageMultisample(buffer, samples > 1 ? samples : 0, format, bounds.width, bounds.height);
    glNamedFramebufferRenderbuffer(drawn_, attachment, GL_RENDERBUFFER, buffer);
  };
  attach(renderbuffers_[0], GL_DEPTH_COMPONENT32F, GL_DEPTH_ATTACHMENT);
  if (samples > 1) {
    attach(renderbuffers_[1], GL_RGBA8, GL_COLOR_ATTACHMENT0);
  } else {
    glNamedFramebufferTexture(drawn_, GL_COLOR_ATTACHMENT0, picture_, 0);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, drawn_);
}

framebuffer::~framebuffer() {
  glDeleteFramebuffers(1, &drawn_);
  glDeleteFramebuffers(1, &resolved_);
  glDeleteRenderbuffers(renderbuffers_.size(), renderbuffers_.data());
  glDeleteTextures(1, &picture_);
}

void framebuffer::write(pixel_view<std::uint32_t> picture) const {
  glPixelStorei(GL_UNPACK_ROW_LENGTH, picture.stride);
  glTextureSubImage2D(picture_, 0, 0, 0, picture.width, picture.height, GL_BGRA, GL_UNSIGNED_BYTE, picture.first);
  copy_color(resolved_, drawn_);
}

void framebuffer::resolve() const { copy_color(drawn_, resolved_); }

void framebuffer::read(pixel_view<std::uint32_t> picture) const {
  glPixelStorei(GL_PACK_ROW_LENGTH, picture.stride);
  const std::size_t bytes = sizeof(std::uint32_t) * picture.stride * picture.height;
  glGetTextureImage(picture_, 0, GL_BGRA, GL_UNSIGNED_BYTE, bytes, picture.first);
}

float framebuffer::depth_at(pixel p) const {
  float depth = 0;
  glReadPixels(p.x, p.y, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
  check_opengl();
  return depth;
}

void framebuffer::copy_color(GLuint from, GLuint to) const {
  if (samples_ == 1) return;
  const int width = bounds_.width, height = bounds_.height;
  glBlitNamedFramebuffer(from, to, 0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

}  // namespace l3d::bench
