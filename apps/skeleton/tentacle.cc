#include "apps/skeleton/tentacle.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>
#include <vector>

namespace {

constexpr double height = (tentacle_joints - 0.5) * bone_length;

l3d::mesh tentacle_at_rest() {
  l3d::mesh_data data = l3d::parametric_surface(48, 120, [](double u, double v) {
    const l3d::vector_2d out = l3d::around_circle(-u);
    const double radius = (0.42 - 0.27 * v) * std::sqrt(1 - std::pow(v, 40));
    return l3d::surface_point{{radius * out.x, height * v, radius * out.y}};
  });
  for (const l3d::texture_coordinate& place : data.texture_coordinates) {
    const double stripe = std::clamp(0.5 + 3 * sin(360_deg * 6 * place.u), 0.0, 1.0);
    data.colors.push_back(to_color(lerp(l3d::rgb{0.55, 0.25, 0.7}, l3d::rgb{1.0, 0.7, 0.55}, stripe)));
  }
  return l3d::mesh{with_normals(data, 80_deg)};
}

// [weights]
/// A vertex in the middle of a bone follows that bone alone, and one at a joint follows both its bones equally.
std::vector<l3d::influence> influences_on(const l3d::mesh& rest) {
  std::vector<l3d::influence> influences;
  for (std::uint32_t vertex = 0; vertex < rest.data().positions.size(); ++vertex) {
    const double along = std::clamp(rest.data().positions[vertex].y / bone_length - 0.5, 0.0, tentacle_joints - 1.0);
    for (std::uint32_t joint = 0; joint < tentacle_joints; ++joint) {
      const double weight = 1 - std::abs(along - joint);
      if (weight > 0) influences.push_back({vertex, joint, static_cast<float>(weight)});
    }
  }
  return influences;
}
// [/weights]

// [clip]
/// Nine keys for each joint but the root. `turn` is told the joint, and how far round its cycle the clip has come.
l3d::clip cycle(const std::string& name, double duration, const std::function<l3d::quaternion(int, l3d::angle)>& turn) {
  std::vector<l3d::motion> motions;
  for (int joint = 1; joint < tentacle_joints; ++joint) {
    l3d::motion moved{.target = std::to_string(joint), .rotation{.interpolation = l3d::interpolation::cubic}};
    for (int key = 0; key <= 8; ++key) moved.rotation.keys.push_back({duration * key / 8, turn(joint, 45_deg * key)});
    motions.push_back(moved);
  }
  return {name, motions};
}
// [/clip]

void add_clips(l3d::player& player) {
  using l3d::angle, l3d::quaternion;
  constexpr l3d::vector x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};
  player.add(cycle("sway", 3,
                   [=](int joint, angle phase) { return quaternion::about(z, 24_deg * sin(phase - 45_deg * joint)); }));
  player.add(cycle("curl", 4,
                   [=](int joint, angle phase) { return quaternion::about(z, -7_deg * joint * (1 - cos(phase))); }));
  player.add(cycle("wring", 4, [=](int joint, angle phase) {
    return quaternion::about(y, joint == 2 ? 80_deg * (1 - cos(phase)) : 0_deg);
  }));
  player.add(cycle("whip", 1.2, [=](int, angle phase) { return quaternion::about(x, -30_deg * sin(phase)); }));
}

}  // namespace

// [actor]
std::shared_ptr<l3d::actor> make_tentacle(l3d::skinning mixing) {
  const auto tentacle = std::make_shared<l3d::actor>();
  std::vector<l3d::transform_node*> joints;
  l3d::transform_node* parent = tentacle.get();
  for (int joint = 0; joint < tentacle_joints; ++joint) {
    parent = &parent->add_transform(l3d::translation({0, joint == 0 ? 0 : bone_length, 0}));
    parent->set_name(std::to_string(joint));
    joints.push_back(parent);
  }
  const l3d::mesh rest = tentacle_at_rest();
  const l3d::rig form{rest, {.influences = influences_on(rest), .skinning = mixing}};
  tentacle->add_skin(form, {.specular = {0.4, 0.4, 0.4}}, {joints});

  l3d::transform_node& lantern = joints.back()->add_transform(l3d::translation({0, 0.45, 0}) * l3d::scaling(0.36));
  lantern.add(l3d::sphere(), {.diffuse = l3d::black, .emission = {1.0, 0.95, 0.6}});
  add_clips(tentacle->player());
  return tentacle;
}
// [/actor]
