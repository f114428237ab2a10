#pragma once

#include <l3d/raster/draw_list.h>
#include <l3d/raster/opengl/programs.h>

#include <cstdint>
#include <vector>

namespace l3d::opengl {

/// What the first sample of a pixel holds besides its colour.
struct surface_record {
  float nearness;
  std::uint32_t id;
};

/// The samples of one picture, with their depths and ids, and the picture that they are averaged into.
///
/// OpenGL can blend only colours that are multiplied by their alpha. So the samples of a picture that is not opaque
/// are kept in that form, and in 16 bits, from which its own 8 can be had again.
class canvas {
 public:
  canvas(program_cache& programs, const rectangle& bounds, const draw_list& list);

  const rectangle& bounds() const { return bounds_; }
  bool suits(const rectangle& bounds, const draw_list& list) const;

  /// Makes it the target of draws, starting from the list's clears or from `picture`.
  void begin(const draw_list& list, pixel_view<std::uint32_t> picture, const rectangle& area);
  void finish();

  /// What was finished last, in colours that are not multiplied.
  GLuint picture() const { return picture_; }
  void read(pixel_view<std::uint32_t> to) const;

  /// For all pixels, row by row.
  std::vector<surface_record> read_surfaces() const;

 private:
  /// Returns whether the samples are still those of the last picture.
  bool hold_colors(bool opaque);
  void clear_colors(color background);
  void load_colors(pixel_view<std::uint32_t> picture, bool keeps_samples);

  program_cache& programs_;
  rectangle bounds_, area_;
  int samples_;
  bool is_opaque_ = true;

  texture_object picture_, depths_, ids_, incoming_;
  texture_object colors_;  ///< None if the draws can go straight to `picture_`.
  framebuffer_object drawn_{created(glCreateFramebuffers)}, finished_{created(glCreateFramebuffers)};
};

}  // namespace l3d::opengl
