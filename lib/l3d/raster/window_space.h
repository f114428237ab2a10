#pragma once

// Window space has x and y in 256ths of a pixel, and nearness from 0 at the far plane to 1 at the near one.
// Rasterizers that get there by the same float operations in the same order cover the same pixels.

#include <l3d/geometry/mesh.h>
#include <l3d/math/frames.h>
#include <l3d/raster/draw_list.h>

#include <array>
#include <cstdint>
#include <span>

namespace l3d {

inline constexpr int subpixel_bits = 8;
inline constexpr int subpixels = 1 << subpixel_bits;

/// Where in a pixel coverage is tested, in subpixels from its top left.
struct sample_position {
  int x, y;
};
inline constexpr sample_position pixel_center{128, 128};
inline constexpr std::array<sample_position, 4> four_samples{{{96, 32}, {224, 96}, {32, 160}, {160, 224}}};

inline std::span<const sample_position> sample_positions(int samples) {
  return samples == 1 ? std::span<const sample_position>{&pixel_center, 1} : four_samples;
}

/// What the depth buffer is cleared to. It is not 0, as rounding can take a surface just past the far plane.
inline constexpr float nothing_drawn = -1;

/// Where a sky is drawn: behind everything else, and too far away to count as a surface.
inline constexpr float backdrop_nearness = 0x1p-40F;

/// Some faces are set back by the change of depth over so many pixels, so that they lose a tie. Those of a hidden-line
/// drawing must lose to its edges, and the back of a face to a twin that is written for the other side. Snapping
/// moves each of those two by at most a subpixel. In a shadow map, a face must lose to itself a filter's reach away.
inline constexpr float depth_only_set_back = 1, back_face_set_back = 2.0F / subpixels, shadow_set_back = 1.5F;

/// Takes such a face past rounding error, even where it has no slope.
inline constexpr float set_back_factor = 1 - 0x1p-18F;

/// In depth order, a surface goes behind an earlier one only if it is farther by more than snapping can explain: by
/// this many pixels' worth of slope. So of two that lie in one plane, the later is on top everywhere.
inline constexpr float tie_in_depth_order = back_face_set_back;

/// A pixel that spans many texels of a cut-out cannot tell which of them a sample lies on, but the mipmaps know what
/// share of them is solid. So each sample is kept if that share is more than its own number from 0 to 1, which is the
/// sum of these steps, wrapped to 32 bits, over 2³². Those for x and y are of Roberts's R2 sequence, which spreads the
/// numbers evenly; the others keep one leaf from having its holes just where the leaf behind it has.
namespace cut_out_dither {
inline constexpr std::uint32_t per_column = 0xc13fa9a9, per_row = 0x91e10da5, per_sample = 1U << 30;
inline constexpr std::uint32_t per_primitive = 0x9e3779b9, per_id = 0x6a09e667;
}  // namespace cut_out_dither

/// Where a cut-out's alpha is less at the centre of a pixel, rounding leaves too little of its colour for any sample.
inline constexpr float least_alpha_with_color = 1.0F / 256;

/// A point takes its shadow from the 3×3 texels about it, so a map holds it only this far inside its edges.
inline constexpr float shadow_margin = 2;

/// A position in window space before the division by w.
struct clip_position {
  float x, y, nearness, w;
};

/// One row of a matrix, in floats.
struct matrix_row {
  float x, y, z, w;

  float operator()(const float3& p) const { return (x * p.x + y * p.y) + (z * p.z + w); }
};
matrix_row row_of(const matrix& m, std::size_t row);

/// Triangles are clipped only where they leave this area, far outside the picture. It keeps edge equations in range.
struct guard_band {
  float left, top, right, bottom;
};

/// What a `view_state` comes to on a given picture.
struct window_view {
  window_view(const view_state& state, const rectangle& picture);

  matrix from_view;   ///< From view space.
  rectangle scissor;  ///< The pixels that may be drawn.
  guard_band guard;
  homogeneous eye;  ///< In view space. A parallel projection has it at infinity, with w = 0.
};

/// The point that a mesh's positions are measured from. Floats could not transform a small mesh that lies far from
/// its own origin without jitter; all other meshes keep theirs, so that meshes which share an edge agree on it.
float3 working_origin(const mesh& shape);

/// Takes a mesh's positions to window space.
struct window_transform {
  window_transform() = default;
  window_transform(const window_view& window, const matrix& model_view, const float3& working_origin);

  float3 from_origin(const float3& p) const { return {p.x - origin.x, p.y - origin.y, p.z - origin.z}; }
  clip_position operator()(const float3& position) const {
    const float3 p = from_origin(position);
    return {x(p), y(p), nearness(p), w(p)};
  }

  matrix_row x, y, nearness, w;  ///< For positions that are measured from `origin`.
  float3 origin;
};

/// A clip plane in a mesh's own space: it gives the height of a position that is measured from the working origin.
matrix_row height_above(const plane& in_view_space, const matrix& model_view, const float3& working_origin);

/// How much a mesh is enlarged, taken over all directions.
inline float mean_scale(const matrix& model) {
  return static_cast<float>((length(x_axis(model)) + length(y_axis(model)) + length(z_axis(model))) / 3);
}

/// How far a line or point reaches to either side, in subpixels.
int half_thickness(const draw_batch& batch);

/// Whether the fronts of this draw's triangles run clockwise on the screen.
inline bool fronts_run_clockwise(const view_state& state, const matrix& model) {
  return (state.front == winding::clockwise) != mirrors(model);
}

}  // namespace l3d
