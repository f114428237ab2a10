#include "apps/dungeon/figures.h"

#include <l3d/geometry/shapes.h>
#include <l3d/geometry/solids.h>
#include <l3d/math/transforms.h>

#include <algorithm>
#include <string>
#include <vector>

namespace {

const l3d::material steel{
    .diffuse = l3d::rgb{0.72, 0.75, 0.82}, .specular = l3d::gray, .emission = l3d::rgb{0.08, 0.08, 0.1}};
const l3d::material leather{.diffuse = l3d::rgb{0.45, 0.28, 0.16}};
const l3d::material cloth{.diffuse = l3d::rgb{0.85, 0.15, 0.15}, .emission = l3d::rgb{0.12, 0.01, 0.01}};

l3d::object_node& add_part(l3d::group_node& to, const l3d::shape& form, const l3d::vector& place,
                           const l3d::vector& size, const l3d::material& look) {
  return to.add_transform(l3d::translation(place) * l3d::scaling(size)).add(form, look);
}

l3d::transform_node& add_joint(l3d::group_node& to, const std::string& name, const l3d::vector& place) {
  l3d::transform_node& joint = to.add_transform(l3d::translation(place));
  joint.set_name(name);
  return joint;
}

/// A skin whose collar follows the body, and whose hem follows a joint of its own.
void add_cloak(l3d::actor& knight, l3d::transform_node& body) {
  const l3d::mesh rest =
      l3d::revolution({{0, 0.6}, {0.36, 0.6}, {0.33, 0.85}, {0.29, 1.1}, {0.26, 1.32}, {0.08, 1.45}}, 14);
  std::vector<l3d::influence> influences;
  for (std::uint32_t vertex = 0; vertex < rest.data().positions.size(); ++vertex) {
    const float loose = std::clamp((1.3F - rest.data().positions[vertex].y) / 0.7F, 0.0F, 1.0F);
    influences.insert(influences.end(), {{vertex, 0, 1 - loose}, {vertex, 1, loose}});
  }
  knight.add_skin({rest, {.influences = influences}}, cloth, {{&body, &add_joint(body, "hem", {0, 0.5, 0})}});
}

// [clips]
/// Turns a joint through some angles, in degrees, at even steps of time.
l3d::motion turning(const std::string& joint, const l3d::vector& axis, double duration,
                    const std::vector<double>& angles) {
  l3d::motion moved{.target = joint, .rotation{.interpolation = l3d::interpolation::cubic}};
  for (std::size_t i = 0; i < angles.size(); ++i) {
    const double share = static_cast<double>(i) / static_cast<double>(angles.size() - 1);
    moved.rotation.keys.push_back({duration * share, l3d::quaternion::about(axis, l3d::degrees(angles[i]))});
  }
  return moved;
}

void add_clips(l3d::player& player) {
  constexpr l3d::vector x{1, 0, 0}, y{0, 1, 0};
  player.add({"stand", {turning("body", x, 2.4, {0, -3, 0}), turning("sword arm", x, 2.4, {25, 32, 25})}});
  player.add({"run",
              {turning("left leg", x, 0.5, {0, 45, 0, -45, 0}), turning("right leg", x, 0.5, {0, -45, 0, 45, 0}),
               turning("sword arm", x, 0.5, {25, 50, 25, 0, 25}), turning("body", y, 0.5, {0, 7, 0, -7, 0}),
               turning("hem", x, 0.5, {-14, -24, -14, -24, -14})}});
  player.add(
      {"swing", {turning("sword arm", x, 0.4, {120, 0, -15, 5, 25}), turning("body", y, 0.4, {-50, 20, 60, 40, 0})}});
  player.add({"fall", {turning("whole", x, 0.7, {0, -20, -85, -80})}});
}
// [/clips]

}  // namespace

std::shared_ptr<l3d::actor> make_knight() {
  const auto knight = std::make_shared<l3d::actor>();
  l3d::transform_node& whole = add_joint(*knight, "whole", {});
  for (const double side : {-1, 1}) {
    l3d::transform_node& leg = add_joint(whole, side < 0 ? "left leg" : "right leg", {0.13 * side, 0.75, 0});
    add_part(leg, l3d::cylinder(), {0, -0.33, 0}, {0.17, 0.66, 0.17}, steel);
    add_part(leg, l3d::sphere(), {0, -0.67, -0.06}, {0.2, 0.18, 0.34}, leather);
  }
  l3d::transform_node& body = add_joint(whole, "body", {0, 0.8, 0});
  add_part(body, l3d::sphere(), {0, 0.8, 0}, {0.36, 0.4, 0.38}, steel);
  add_part(body, l3d::cube(), {0, 0.82, -0.16}, {0.22, 0.05, 0.08}, {.diffuse = l3d::black});
  add_part(body, l3d::sphere(), {0, 1, 0.08}, {0.08, 0.2, 0.36}, cloth);

  l3d::transform_node& arm = add_joint(body, "sword arm", {0.34, 0.5, 0});
  add_part(arm, l3d::sphere(), {}, {0.26, 0.22, 0.26}, steel);
  add_part(arm, l3d::cylinder(), {0.04, -0.25, 0}, {0.13, 0.5, 0.13}, steel);
  add_part(arm, l3d::cube(), {0.04, -0.5, -0.12}, {0.06, 0.3, 0.05}, leather);
  add_part(arm, l3d::cube(), {0.04, -0.5, -0.6}, {0.03, 0.1, 1}, steel);

  l3d::material handle = leather;
  handle.casts_shadows = false;
  add_part(body, l3d::sphere(), {-0.34, 0.5, 0}, {0.26, 0.22, 0.26}, steel);
  add_part(body, l3d::cylinder(), {-0.4, 0.85, -0.05}, {0.06, 0.7, 0.06}, handle);
  add_joint(body, "flame", {-0.4, 1.22, -0.05});

  add_cloak(*knight, body);
  add_clips(knight->player());
  return knight;
}

l3d::object_node& add_slime(l3d::group_node& to) {
  for (const double side : {-0.16, 0.16}) {
    add_part(to, l3d::sphere(), {side, 0.52, -0.36}, {0.22, 0.26, 0.2}, {.emission = l3d::rgb{0.6, 0.6, 0.5}});
    add_part(to, l3d::sphere(), {side, 0.52, -0.44}, {0.1, 0.13, 0.08}, {.diffuse = l3d::black});
  }
  return add_part(to, l3d::sphere(), {0, 0.36, 0}, {1, 0.8, 1}, {.specular = l3d::white});
}
