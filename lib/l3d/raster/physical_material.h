#pragma once

#include <l3d/image/texture.h>
#include <l3d/linear_color.h>
#include <l3d/math/angle.h>

#include <limits>
#include <memory>

namespace l3d {

/// A texture and how to read it. Where there is one, it multiplies the number or colour that it goes with.
struct texture_map {
  l3d::texture texture{};
  l3d::sampler sampler{};

  friend bool operator==(const texture_map&, const texture_map&) = default;
};

/// The material of glTF 2.0 and its extensions, but for the base colour and alpha, which are the `material`'s own.
/// Maps of colours are in sRGB. The others hold plain numbers, in the channel that is named.
struct physical_material {
  float metalness = 0;
  texture_map metalness_map{};  ///< Blue.
  float roughness = 0.5F;
  texture_map roughness_map{};   ///< Green.
  texture_map glossiness_map{};  ///< Alpha. In place of the last, it multiplies 1 − roughness.

  texture_map normal_map{};  ///< Red is along the tangent, green is up the picture, and blue is outward.
  float normal_scale = 1;
  texture_map occlusion_map{};  ///< Red: the share of the environment that reaches the surface.
  float occlusion_strength = 1;
  linear_rgb emission{};
  texture_map emission_map{};

  /// What is not metal reflects ((ior − 1) / (ior + 1))² · `specular_color` head on, and all at a graze; times
  /// `specular`.
  float ior = 1.5F;
  float specular = 1;
  texture_map specular_map{};  ///< Alpha.
  linear_rgb specular_color{1, 1, 1};
  texture_map specular_color_map{};

  float clearcoat = 0;          ///< A varnish over all the rest.
  texture_map clearcoat_map{};  ///< Red.
  float clearcoat_roughness = 0;
  texture_map clearcoat_roughness_map{};  ///< Green.
  texture_map clearcoat_normal_map{};
  float clearcoat_normal_scale = 1;

  linear_rgb sheen{};  ///< The glow of cloth at its edges.
  texture_map sheen_map{};
  float sheen_roughness = 0;
  texture_map sheen_roughness_map{};  ///< Alpha.

  /// The share of the light that passes through, tinted by the base colour. In a world it shows what lies behind.
  float transmission = 0;
  texture_map transmission_map{};  ///< Red.
  float thickness = 0;             ///< In the mesh's units. With 0 the surface is a thin wall, and bends no light.
  texture_map thickness_map{};     ///< Green.
  linear_rgb attenuation_color{1, 1, 1};  ///< What is left of white light after `attenuation_distance` inside.
  float attenuation_distance = std::numeric_limits<float>::infinity();

  float iridescence = 0;          ///< A thin film, as on a soap bubble.
  texture_map iridescence_map{};  ///< Red.
  float film_ior = 1.3F;
  float thinnest_film = 100, thickest_film = 400;  ///< In nanometres.
  texture_map film_thickness_map{};                ///< Green: from the one to the other. Without it, the thickest.

  float anisotropy = 0;          ///< How much highlights are stretched along the tangent, as on brushed metal.
  angle anisotropy_rotation{};   ///< From the tangent.
  texture_map anisotropy_map{};  ///< Red and green turn it further, as a normal map's do. Blue.
};

/// For `material::physical`: `{.diffuse = yellow, .physical = physical({.metalness = 1, .roughness = 0.3})}`.
/// Throws if a number is not finite, or is negative.
std::shared_ptr<const physical_material> physical(physical_material properties);

}  // namespace l3d
