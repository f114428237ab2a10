#pragma once

#include <l3d/raster/common/window_space.h>
#include <l3d/raster/reference/lighting.h>
#include <l3d/raster/reference/texturing.h>

#include <array>
#include <cstdint>
#include <span>

namespace l3d::reference {

/// How much of each of a primitive's corners there is in a point of it. The three add up to 1.
using weights = std::array<double, 3>;

/// Works out the colour at any point of one side of one primitive.
class surface {
 public:
  surface(const draw_batch& batch, const view_state& state, const homogeneous& eye, const matrix& model_view,
          std::span<const std::uint32_t> indices, bool back);

  /// `step_x` and `step_y` are how the weights change from one pixel to the next.
  rgba color_at(const weights& at, const weights& step_x, const weights& step_y) const;

 private:
  template <class Value>
  using per_corner = std::array<Value, 3>;

  rgba base_at(const weights& at, const weights& step_x, const weights& step_y) const;
  rgba shaded_by_user(const rgba& base, const weights& at) const;
  illumination light_at(const weights& at) const;
  vector to_eye(const vector& position) const;

  const material& look_;
  const view_state& state_;
  homogeneous eye_;
  per_corner<vector> local_positions_, positions_, normals_;
  per_corner<vector_2d> uvs_;
  per_corner<rgb> colors_{white, white, white}, light_on_base_, light_added_;
  per_corner<double> alphas_{1, 1, 1};
};

}  // namespace l3d::reference
