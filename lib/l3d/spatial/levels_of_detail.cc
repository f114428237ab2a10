#include <l3d/geometry/normals.h>
#include <l3d/spatial/levels_of_detail.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <utility>

namespace l3d {
namespace {

struct detail_level {
  mesh geometry;
  double error = 0;  ///< How far it strays from the finest.
};

/// Collapses edges for as long as the surface moves by no more than `allowed`.
detail_level simplified(const mesh& geometry, double allowed) {
  // meshoptimizer's error is a mean over the faces around a vertex. The largest is some times that.
  constexpr double largest_over_mean = 3;
  mesh_data data = geometry.data();
  const float* positions = &data.positions.front().x;
  const double unit = largest_over_mean * meshopt_simplifyScale(positions, data.positions.size(), sizeof(float3));
  float error = 0;
  data.indices.resize(meshopt_simplify(data.indices.data(), geometry.data().indices.data(), data.indices.size(),
                                       positions, data.positions.size(), sizeof(float3), 0,
                                       static_cast<float>(allowed / unit), meshopt_SimplifyLockBorder, &error));
  if (data.indices.empty()) return {geometry};
  return {mesh{welded(std::move(data))}, error * unit};
}

}  // namespace

shape with_levels_of_detail(const mesh& finest) {
  const double size = length(finest.bounds().size());
  const auto is_sound = [](const float3& p) { return is_finite(p.as_point()); };
  if (finest.data().kind != primitive::triangles || finest.primitive_count() == 0 || !(size > 0) ||
      !std::ranges::all_of(finest.data().positions, is_sound)) {
    return finest;
  }

  // A curved shape with n segments may stray by roughness / n², and one with 48 is the standard mesh.
  const double roughness = size;
  std::vector<detail_level> levels{{finest}};
  detail_level last{mesh{welded(finest.data())}};
  for (const int segments : {40, 32, 24, 20, 16, 12, 10, 8, 6, 4}) {
    const detail_level next = simplified(last.geometry, roughness / (segments * segments) - last.error);
    if (4 * next.geometry.primitive_count() > 3 * last.geometry.primitive_count()) continue;
    last = {next.geometry, last.error + next.error};
    levels.push_back({last.geometry, std::max(last.error, roughness / (40 * 40))});
  }
  if (levels.size() == 1) return finest;

  const auto level_for = [levels = std::move(levels), roughness](int segments) {
    const double allowed = 1.001 * roughness / (segments * segments);
    return std::prev(std::ranges::upper_bound(levels, allowed, {}, &detail_level::error))->geometry;
  };
  return {level_for, roughness, finest.bounds()};
}

}  // namespace l3d
