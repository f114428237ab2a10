#pragma once

#include <l3d/raster/draw_list.h>
#include <l3d/raster/opengl/physical_variant.h>

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace l3d::opengl {

/// A light, and where it finds its shadows.
struct lamp_slot {
  std::uint32_t light = 0;  ///< An index into the lights.
  int kind = 0;             ///< Which alternative of `light` it is.
  bool has_range = false;
  int maps = 0;          ///< How many it has room for.
  int shadow_array = 0;  ///< Which of the view's array textures holds them.
  bool is_cube = false;  ///< Each map has the place of its `cube_face_of`.

  friend auto operator<=>(const lamp_slot&, const lamp_slot&) = default;
};

/// What is drawn of a batch.
enum class coat {
  whole,
  solid_parts  ///< Only the depth and ids of a surface that blends, where it is solid.
};

/// What the draws of one list have in common.
struct list_traits {
  int samples = 1;
  bool ids = false;
  bool projective = false;  ///< Some model or view matrix is not affine.
};

/// Whether the base colour is put together from amounts of light. A user's shader works on sRGB.
inline bool is_in_light(const material& look) { return look.physical && !look.shader; }

/// All that tells one program from another. Each is compiled with only the code that it needs.
struct variant {
  variant(const draw_batch& batch, const view_state& view, const std::vector<lamp_slot>& slots, list_traits traits,
          coat wanted);

  /// The start of each of its shaders.
  std::string defines() const;

  std::uint64_t features = 0;  ///< One bit for each of the switches in variant.cc.
  int samples = 1, clip_planes = 0;
  std::vector<lamp_slot> lamps;
  std::optional<physical_variant> physical;
  std::string user_shader;

  friend auto operator<=>(const variant&, const variant&) = default;
};

}  // namespace l3d::opengl
