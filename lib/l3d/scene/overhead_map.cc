#include <l3d/error.h>
#include <l3d/scene/overhead_map.h>

#include <algorithm>
#include <array>

namespace l3d {

overhead_map::overhead_map(const box& ground, const rectangle& area) : area_{area} {
  if (ground.empty() || area.empty()) throw error{"overhead_map: the ground and the area must not be empty"};
  const double side = std::max(ground.size().z, ground.size().x / area.aspect());
  const point top{ground.center().x, ground.max.y, ground.center().z};
  camera_.look_at(top + vector{0, side, 0}, top, {0, 0, -1});
  camera_.set_orthographic(side);
  camera_.set_depth_range(side * 0.9999, side * 1.01 + ground.size().y);
}

rectangle overhead_map::corner_of(const rectangle& picture, double share) {
  const int side = std::max(1, static_cast<int>(picture.height * share)), margin = side / 24;
  return {picture.x + picture.width - side - margin, picture.y + margin, side, side};
}

point_2d overhead_map::place_of(const point& p) const {
  const point window = camera_.project(p, area_).value_or(point{});
  return {window.x, window.y};
}

void overhead_map::draw(const world& scene, rasterizer_3d& rasterizer) const {
  const rectangle before = rasterizer.viewport();
  rasterizer.set_viewport(area_);
  rasterizer.clear_depth();
  scene.draw(rasterizer, camera_);
  rasterizer.set_viewport(before == rasterizer.bounds() ? std::nullopt : std::optional{before});
}

void overhead_map::draw_viewer(rasterizer_2d& pen, const l3d::camera& viewer, double aspect, double reach) const {
  constexpr color lamp{255, 214, 110};
  const point ahead = viewer.position() + viewer.forward() * reach;
  const vector aside = viewer.right() * (viewer.extent_at(reach, aspect).x / 2);
  const std::optional<rectangle> before = pen.clip();
  pen.set_clip(area_);
  pen.fill_polygon(std::array{place_of(viewer.position()), place_of(ahead - aside), place_of(ahead + aside)},
                   lamp.with_alpha(60));
  pen.fill_disc(place_of(viewer.position()), 3.5, lamp);
  pen.set_clip(before);
}

}  // namespace l3d
