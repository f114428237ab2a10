#include <l3d/math/frames.h>
#include <l3d/raster/opengl/cube_faces.h>
#include <l3d/raster/window_space.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <variant>

namespace l3d::opengl {
namespace {

std::optional<point> position_of(const light& source) {
  if (const auto* lamp = std::get_if<point_light>(&source)) return lamp->position;
  if (const auto* lamp = std::get_if<spot_light>(&source)) return lamp->position;
  return std::nullopt;
}

/// Whether the map holds the point, with only a few texels to spare on two sides.
bool is_in_a_corner(const shadow_map& map, const point& p) {
  const homogeneous seen = map.to_map * homogeneous{p};
  const auto is_near_edge = [](double place, int size) {
    const double inside = std::min(place, size - place);
    return inside > shadow_margin && inside < 4 * shadow_margin;
  };
  const rectangle texels = map.picture->bounds();
  return seen.w > 0 && is_near_edge(seen.x / seen.w, texels.width) && is_near_edge(seen.y / seen.w, texels.height);
}

}  // namespace

std::optional<int> cube_face_of(const shadow_map& map, const view_state& view) {
  const std::optional<point> lamp = position_of(view.lights[map.light]);
  if (!lamp) return std::nullopt;
  const std::array axes{x_axis(view.view), y_axis(view.view), z_axis(view.view)};
  for (int face = 0; face < faces_of_cube; ++face) {
    const vector ahead = axes[face / 2] * (face % 2 == 0 ? 1 : -1);
    const vector across = axes[(face / 2 + 1) % 3], up = axes[(face / 2 + 2) % 3];
    const std::array corners{ahead + across + up, ahead + across - up, ahead - across + up, ahead - across - up};
    if (std::ranges::all_of(corners, [&](const vector& way) { return is_in_a_corner(map, *lamp + way); })) return face;
  }
  return std::nullopt;
}

}  // namespace l3d::opengl
