#pragma once

#include <l3d/raster/reference/lighting.h>
#include <l3d/raster/reference/texturing.h>
#include <l3d/raster/window_space.h>

#include <array>
#include <cstdint>
#include <span>

namespace l3d::reference {

/// How much of each of a primitive's corners there is in a point of it. The three add up to 1.
using weights = std::array<double, 3>;

/// A point of a primitive, and how its weights change from one pixel to the next.
struct place {
  weights at, step_x{}, step_y{};
};

/// What all the primitives of one draw have in common.
struct placed_mesh {
  const mesh_data& data;
  const material& look;
  const view_state& state;
  homogeneous eye;  ///< In view space.
  matrix model;
};

/// Works out the colour at any point of one side of one primitive.
class surface {
 public:
  surface(const placed_mesh& placed, std::span<const std::uint32_t> indices, bool back);

  rgba color_at(const place& p) const;
  double alpha_at(const place& p) const { return unlit_at(p).base.alpha; }

  /// The alpha that does not come from the texture, and the mip level of that which does.
  double untextured_alpha_at(const place& p) const;
  double level_at(const place& p) const;

 private:
  template <class Value>
  using per_corner = std::array<Value, 3>;

  /// All that a shader may change.
  struct unlit {
    rgba base;
    vector normal;
    rgb emission;
  };

  unlit unlit_at(const place& p) const;
  unlit shaded_by_user(const unlit& before, const weights& at) const;
  illumination light_at(const weights& at, const vector& normal, std::span<const shadow_map> shadows) const;
  rgb baked_light_at(const weights& at) const;
  rgb physical_color_at(const place& p, const unlit& shaded) const;
  void find_tangents(std::span<const std::uint32_t> indices, const matrix& model_view, const sampler& how, bool back);
  footprint footprint_at(const place& p, bool second_coordinates) const;
  footprint texture_footprint_at(const place& p) const;
  vector to_eye(const vector& position) const;

  const placed_mesh& placed_;
  const material& look_;
  per_corner<vector> local_positions_, positions_, normals_, tangents_;
  double hand_ = 1;
  per_corner<vector_2d> uvs_, second_uvs_;
  per_corner<rgb> colors_{white, white, white}, light_on_base_, light_added_;
  per_corner<double> alphas_{1, 1, 1};
};

}  // namespace l3d::reference
