#include "apps/dungeon/scenery.h"

#include <l3d/geometry/shapes.h>
#include <l3d/scene/light_maps.h>
#include <l3d/scene/paths.h>

#include <array>
#include <random>

namespace {

/// Courses of stones, each of its own shade, with dark joints.
l3d::texture masonry(int courses, int stones, const l3d::rgb& paint) {
  constexpr int side = 128;
  const int height = side / courses, width = side / stones;
  std::mt19937 random{1};
  std::uniform_real_distribution<double> shade{0.78, 1};
  std::vector<double> shades(static_cast<std::size_t>(courses) * stones);
  for (double& each : shades) each = shade(random);

  l3d::image picture{side, side};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const int along = (x + y / height % 2 * width / 2) % side;
      const bool is_joint = along % width < 2 || y % height < 2;
      const double light = is_joint ? 0.4 : shades[y / height * stones + along / width] * (0.6 + 0.4 * shade(random));
      picture.true_pixels()[{x, y}] = to_color(paint * light).packed();
    }
  }
  return l3d::texture{std::move(picture)};
}

}  // namespace

l3d::emitter& add_glow(l3d::group_node& to, const l3d::particle_settings& how) {
  return to.add(std::make_shared<l3d::emitter>(how, l3d::particle_material(l3d::alpha_mode::add)));
}

l3d::particle_settings flame_at(const l3d::point& place) {
  return {.rate = 60,
          .lifetime = l3d::seconds{0.45},
          .lifetime_spread = 0.4,
          .source = place,
          .velocity = {0, 0.7, 0},
          .spread = 0.3,
          .gravity = {0, 1.5, 0},
          .size{{{0, 0.22}, {0.3, 0.28}, {1, 0.05}}},
          .color{{{0, l3d::rgb{1.0, 0.75, 0.3}}, {1, l3d::rgb{0.9, 0.15, 0.0}}}},
          .opacity{{{0, 0.6}, {1, 0}}}};
}

void furnish(const rules::game& state, l3d::group_node& props) {
  constexpr std::array<l3d::rgb, rules::game::last_depth> rocks{
      {{0.85, 0.78, 0.68}, {0.6, 0.8, 0.72}, {0.8, 0.6, 0.78}}};
  const l3d::texture slabs = masonry(2, 2, {0.72, 0.7, 0.68}), bricks = masonry(4, 2, rocks.at(state.depth() - 1));
  const l3d::floor_plan& plan = state.plan();
  std::vector<l3d::light> torches;
  for (const auto& room : state.level()->children()) {
    const l3d::node* floor = room->as_group()->children().front().get();
    for_each_node(*room, [&](l3d::node& part) {
      if (part.kind() == l3d::node_kind::object)
        static_cast<l3d::object_node&>(part).material().texture = &part == floor ? slabs : bricks;
    });
    const l3d::box space = room->bounds();
    if (space.max.y < plan.room_height) continue;

    const l3d::point flame{space.max.x - 0.3, 2.9, space.center().z};
    const l3d::matrix bracket = l3d::translation(flame - l3d::point{-0.14, 0.2, 0}) * l3d::rotation_z(35_deg);
    props.add_transform(bracket * l3d::scaling({0.09, 0.55, 0.09}))
        .add(l3d::cylinder(), {.emission = l3d::rgb{0.25, 0.13, 0.05}});
    add_glow(props, flame_at(flame));
    torches.emplace_back(l3d::point_light{flame - l3d::vector{0.4, 0, 0}, {0.8, 0.5, 0.26}, {0.8, 0, 0.11}});
  }

  // [bake]
  bake_light_map(*state.level(),
                 {.lights = torches, .texel_size = 0.3, .light_radius = 0.2, .shadow_rays = 6, .bounce_rays = 16});
  for_each_node(*state.level(), [](l3d::node& part) {
    // The torch that the knight carries shines on them as well.
    if (part.kind() == l3d::node_kind::object)
      static_cast<l3d::object_node&>(part).material().shading = l3d::shading::phong;
  });
  // [/bake]
}
