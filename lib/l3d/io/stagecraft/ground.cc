#include <l3d/io/stagecraft/ground.h>
#include <l3d/math/transforms.h>

#include <algorithm>

namespace l3d::io {
namespace {

/// The way that a light shines at a point.
vector way_of(const light& source, const point& at) {
  const auto way = [&](const auto& lamp) -> vector {
    if constexpr (requires { lamp.position; })
      return at - lamp.position;
    else if constexpr (requires { lamp.direction; })
      return lamp.direction;
    else
      return {};
  };
  return std::visit(way, source);
}

/// The shadow of a low light has no end, so it is followed only so far.
box shadowed_area(const box& bounds, const matrix& upright, std::span<const light> lights) {
  const double longest = 4 * length(bounds.size());
  box area = bounds;
  for (const light& source : lights) {
    for (const double x : {bounds.min.x, bounds.max.x}) {
      for (const double z : {bounds.min.z, bounds.max.z}) {
        const point corner{x, bounds.max.y, z};
        const light turned = upright * source;
        const vector way = normalized(way_of(turned, corner));
        if (way.y >= 0 && way_of(turned, bounds.min).y >= 0) continue;
        area.include(corner + way * (way.y < 0 ? std::min(bounds.size().y / -way.y, longest) : longest));
      }
    }
  }
  return area;
}

}  // namespace

std::shared_ptr<transform_node> ground_under(const box& bounds, const matrix& upright, std::span<const light> lights) {
  static const mesh square{
      mesh_data{.positions = {{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}}, .indices = {0, 1, 2, 0, 2, 3}}};
  constexpr float darkness = 0.5F;  // A real floor gets light from the room too.
  const double size = length(bounds.size()), margin = size / 20, gap = size / 10'000;
  const box area = shadowed_area(bounds, upright, lights);
  const vector middle{area.center().x, bounds.min.y - gap, area.center().z}, half = area.size() / 2;
  auto ground = std::make_shared<transform_node>(transposed(upright) * translation(middle) *
                                                 scaling({half.x + margin, size, half.z + margin}));
  ground->add(square, {.opacity = darkness, .alpha = alpha_mode::shadow, .casts_shadows = false});
  return ground;
}

}  // namespace l3d::io
