#pragma once

#include <l3d/raster/physical_material.h>

#include <array>

namespace l3d {

/// Every map of a physical material, to go through them all: `for (auto map : physical_maps) use(properties.*map)`.
inline constexpr auto physical_maps = [] {
  using p = physical_material;
  return std::array{&p::metalness_map,        &p::roughness_map,
                    &p::glossiness_map,       &p::normal_map,
                    &p::occlusion_map,        &p::emission_map,
                    &p::specular_map,         &p::specular_color_map,
                    &p::clearcoat_map,        &p::clearcoat_roughness_map,
                    &p::clearcoat_normal_map, &p::sheen_map,
                    &p::sheen_roughness_map,  &p::transmission_map,
                    &p::thickness_map,        &p::iridescence_map,
                    &p::film_thickness_map,   &p::anisotropy_map};
}();

}  // namespace l3d
