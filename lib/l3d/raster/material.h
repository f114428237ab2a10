#pragma once

#include <l3d/color.h>
#include <l3d/image/texture.h>
#include <l3d/raster/physical_material.h>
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
  blend,   ///< The surface is laid over what is behind it; see `blend_order`.
  add,     ///< Its colour, times alpha, is added to what is behind it, as the light of a flame is.
  shadow   ///< Only the shadows on it are seen: black, with alpha times the share of its light that they take.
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

  /// Light that was worked out beforehand, on the mesh's second texture coordinates. Times `light_map_strength`, it
  /// falls on the base colour beside that of the lights, or alone if the surface is unlit.
  l3d::texture light_map{};
  float light_map_strength = 1;

  /// In a world, flat faces show this share of their mirror image, and the rest of their own colour.
  rgb reflectance = black;
  bool casts_shadows = true;  ///< Glass, and what blends, casts only if it stops more than half of the light.

  /// With it, the base colour is lit by the laws of physics in place of the formula above, unless it is `unlit`.
  /// `ambient`, `specular`, `shininess` and `emission` then count only where `draw_options::shading` brings that back.
  std::shared_ptr<const physical_material> physical{};

  bool blends() const { return alpha == alpha_mode::opaque ? opacity < 1 : alpha != alpha_mode::test; }
  friend bool operator==(const material&, const material&) = default;
};

inline constexpr sampler light_map_sampler{texture_filter::bilinear, texture_wrap::clamp, texture_wrap::clamp};

/// Throws if a size is out of its range.
void require_valid(const material& look);

}  // namespace l3d
