#include <l3d/app/drag_handles.h>

#include <algorithm>

namespace l3d {

void drag_handles::press(const mouse& pointer) {
  constexpr double grasp = 12;
  const point_2d at = pointer.position.center();
  const auto nearest = std::ranges::min_element(points_, {}, [&](const point_2d& p) { return distance(p, at); });
  const bool hit = nearest != points_.end() && distance(*nearest, at) <= grasp;
  dragged_.reset();
  if (pointer.button == mouse_button::right && hit) points_.erase(nearest);
  if (pointer.button != mouse_button::left) return;
  if (hit) {
    dragged_ = nearest - points_.begin();
  } else if (points_.size() < most_) {
    dragged_ = points_.size();
    points_.push_back(at);
  }
}

void drag_handles::move(const mouse& pointer) {
  if (dragged_) points_[*dragged_] = pointer.position.center();
}

void drag_handles::draw(rasterizer_2d& rasterizer, ink paint) const {
  for (const point_2d& p : points_) rasterizer.fill_disc(p, 5, paint);
}

}  // namespace l3d
