#pragma once

#include <l3d/color.h>
#include <l3d/image/texture.h>
#include <l3d/raster/shader.h>

#include <memory>
#include <optional>

namespace l3d {

/// Where the lighting formula is worked out.
enum class shading {
  unlit,    ///< Nowhere: the surface has its base colour, plus its emission.
  flat,     ///< At each pixel, with the face's normal.
  gouraud,  ///< At each vertex, and blended across the face.
  phong     ///< At each pixel, with the normal blended across the face.
};

/// How triangles are shown. Edges and corners are lit only if the whole mesh has smooth normals.
enum class surface_style {
  solid,
  wireframe,    ///< All their edges.
  hidden_line,  ///< The edges that no face hides. The faces hide what is drawn later, but are not coloured.
  points,       ///< Their corners.
  depth_only    ///< The faces of `hidden_line` alone, so that they can hide the edges of meshes drawn after them.
};

/// Which faces are left out. The back of a face is lit with its normal reversed.
enum class culling { back, front, none };

enum class alpha_mode {
  opaque,  ///< Alpha is ignored.
  test,    ///< Pixels with alpha below `alpha_cutoff` are left out, and the others are opaque.
  blend    ///< The surface is laid over what was drawn before, and hides nothing that is drawn later.
};

/// What a surface looks like. With base = diffuse · texel · vertex colour, a lit pixel is
///
///     emission + ambient lights · (ambient or base) + Σ light · (base · N·L + specular · (R·V)^shininess)
///
/// over the lights with N·L > 0, clamped to 1.
struct material {
  rgb diffuse = white;
  std::optional<rgb> ambient{};
  rgb specular = black;
  float shininess = 32;
  rgb emission = black;

  l3d::texture texture{};
  l3d::sampler sampler{};
  /// If set, the texel replaces this share of `diffuse` instead of multiplying it.
  std::optional<float> texture_blend{};

  float opacity = 1;  ///< Multiplies the texel's and vertex's alpha. Below 1, it makes an opaque material blend.
  alpha_mode alpha = alpha_mode::opaque;
  float alpha_cutoff = 0.5F;

  l3d::shading shading = l3d::shading::phong;
  surface_style style = surface_style::solid;
  culling cull = culling::back;
  bool backs_lose_ties = false;  ///< The back of a face is set a hair further away, behind any front in the same place.
  bool depth_test = true;  ///< Without it the surface covers whatever was drawn before, and leaves the depth alone.
  float line_width = 1;    ///< In pixels, from 1 to 64.
  float point_size = 1;    ///< Likewise.

  std::shared_ptr<const l3d::shader> shader{};

  bool blends() const { return alpha == alpha_mode::blend || (alpha == alpha_mode::opaque && opacity < 1); }
  friend bool operator==(const material&, const material&) = default;
};

/// Throws if a size is out of its range.
void require_valid(const material& look);

}  // namespace l3d
