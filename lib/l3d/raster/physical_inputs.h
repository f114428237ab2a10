#pragma once

// For rasterizers: a physical material as the formulas read it.

#include <l3d/geometry/mesh.h>
#include <l3d/image/pixel_view.h>
#include <l3d/raster/physical_material.h>

#include <array>
#include <string_view>

namespace l3d {

struct physical_input {
  float3 factor{};
  const texture_map* map = nullptr;  ///< Null if there is none, or if it would make no difference.
  bool is_color = false;
};

/// In the order of the slots in `physical_formulas`. They point into the material.
using physical_inputs = std::array<physical_input, 20>;
physical_inputs inputs_of(const physical_material& properties);

/// The map whose coordinates give the tangents of a mesh that has none; or null if nothing needs tangents.
const texture_map* map_for_tangents(const physical_material& properties);

/// The formulas as GLSL, to follow the definitions that the second part lists.
std::array<std::string_view, 2> physical_formulas();

/// What rough surfaces reflect of even light, in the texels of `environment::atlas`.
pixel_view<const std::uint32_t> reflectance_table();

/// Glass with a `blur` of 1 smears what is behind it over the viewport's width, and each tenth less halves that.
inline constexpr float glass_blur_levels = 10;
inline constexpr sampler behind_glass_sampler{texture_filter::trilinear, texture_wrap::clamp, texture_wrap::clamp};

}  // namespace l3d
