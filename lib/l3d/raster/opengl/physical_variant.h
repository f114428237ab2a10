#pragma once

#include <l3d/raster/draw_list.h>
#include <l3d/raster/physical_inputs.h>

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

namespace l3d::opengl {

inline bool is_anisotropic(const sampler& how) { return how.anisotropy > 1 && how.filter == texture_filter::trilinear; }

inline bool has_repeats(const sampler& how) { return how.repeat_u != 1 || how.repeat_v != 1; }

/// All that tells the program of one physical material from that of another.
struct physical_variant {
  struct map {
    int slot = 0;
    int read_by = 0;  ///< The first slot with the same map, which alone reads it.
    bool second_coordinates = false, is_moved = false, anisotropic = false, weighted = false;

    friend auto operator<=>(const map&, const map&) = default;
  };

  physical_variant(const draw_batch& batch, const view_state& view);

  /// What physical_glsl.h needs.
  std::string defines() const;

  std::uint32_t used_slots = 0;  ///< One bit for each.
  std::vector<map> maps;
  bool environment = false, behind_glass = false, weighted_glass = false;
  bool given_tangents = false, tangents_by_second_uv = false;

  friend auto operator<=>(const physical_variant&, const physical_variant&) = default;
};

}  // namespace l3d::opengl
