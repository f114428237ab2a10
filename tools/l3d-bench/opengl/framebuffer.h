#pragma once

#include <l3d/image/pixel_view.h>

#include <array>
#include <cstdint>

#include "tools/l3d-bench/opengl/context.h"

namespace l3d::bench {

/// Colour and depth to draw on, and with several samples a second colour buffer that they are averaged into.
class framebuffer {
 public:
  framebuffer(const rectangle& bounds, int samples);
  framebuffer(const framebuffer&) = delete;
  framebuffer& operator=(const framebuffer&) = delete;
  ~framebuffer();

  bool suits(const rectangle& bounds, int samples) const { return bounds == bounds_ && samples == samples_; }

  void write(pixel_view<std::uint32_t> picture) const;
  void resolve() const;
  void read(pixel_view<std::uint32_t> picture) const;

  /// Only with one sample.
  float depth_at(pixel p) const;

 private:
  void copy_color(GLuint from, GLuint to) const;

  rectangle bounds_;
  int samples_;
  GLuint drawn_ = 0, resolved_ = 0;
  GLuint picture_ = 0;                     ///< The texture of `resolved_`.
  std::array<GLuint, 2> renderbuffers_{};  ///< Depth, and the samples' colours.
};

}  // namespace l3d::bench
