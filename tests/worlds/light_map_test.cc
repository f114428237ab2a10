#include <l3d/error.h>
#include <l3d/geometry/shapes.h>
#include <l3d/math/transforms.h>
#include <l3d/raster/reference/texturing.h>
#include <l3d/scene/floor_plan.h>
#include <l3d/scene/light_maps.h>
#include <l3d/scene/picking.h>
#include <l3d/spatial/mesh_bvh.h>

#include <boost/test/unit_test.hpp>
#include <numbers>

#include "tests/worlds/views.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

/// The filtered light on the first surface along a ray.
rgb baked_light(const node& level, const ray& r) {
  const hit found = cast_ray(level, r).value();
  const mesh_data& data = found.mesh.data();
  const auto [a, b, c] = corners_of(data, found.triangle);
  const triangle_hit at = intersection(*inverse(composite(found.path)) * r, a, b, c).value();
  const auto corner = [&](std::size_t k) {
    const auto [u, v] = data.second_texture_coordinates.at(data.indices[3 * found.triangle + k]);
    return vector_2d{u, v};
  };
  const material& look = found.object().material();
  const vector_2d uv = corner(0) * (1 - at.u - at.v) + corner(1) * at.u + corner(2) * at.v;
  return reference::sample(look.light_map, light_map_sampler, {uv}).color * look.light_map_strength;
}

double light_on_floor(const node& level, double x, double z) {
  return baked_light(level, {{x, 0.01, z}, {0, -1, 0}}).g;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(light_maps)

BOOST_AUTO_TEST_CASE(direct_light_draws_as_the_lights_would) {
  world scene;
  scene.add_transform(rotation_y(20_deg) * scaling({-6, 1, 4})).add(square(), {.diffuse = orange});
  scene.add(spot_light{.position = {1, 3, 0}, .angle = 50_deg, .penumbra = 30_deg, .attenuation = {1, 0.1, 0}});
  scene.add(ambient_light{});
  scene.camera().look_at({0, 5, 4}, {});
  const snapshot lit{scene, scene.camera()};
  bake_light_map(scene, {.texel_size = 0.1, .shadow_rays = 1, .bounce_rays = 0});
  scene.options().lights = {directional_light{.color = blue}};
  const snapshot baked{scene, scene.camera()};
  for (std::size_t i = 0; i < lit.colors.size(); ++i)
    BOOST_REQUIRE_LE(std::abs(lit.colors[i].r - baked.colors[i].r), 3);
}

BOOST_AUTO_TEST_CASE(a_penumbra_is_the_share_of_the_light_that_is_seen) {
  group_node level;
  level.add_transform(scaling(2)).add(square());
  level.add_transform(translation({-1, 5, 0}) * scaling(2)).add(square());
  level.add(point_light{.position = {0, 10, 0}});
  bake_light_map(level, {.texel_size = 0.05, .light_radius = 0.5, .shadow_rays = 64, .bounce_rays = 0});
  // The edge is halfway up, so from x the light's disc is hidden up to x from its middle.
  for (const double x : {-0.7, -0.25, 0.0, 0.25, 0.7}) {
    const double d = std::clamp(x / 0.5, -1.0, 1.0);
    BOOST_CHECK_SMALL(light_on_floor(level, x, 0) - 0.5 - (std::asin(d) + d * std::sqrt(1 - d * d)) / std::numbers::pi,
                      0.04);
  }
}

BOOST_AUTO_TEST_CASE(a_bounce_brings_the_form_factor_of_a_wall) {
  group_node level;
  level.add_transform(translation({1, 0, 0}) * scaling(2)).add(square());
  level.add_transform(translation({0, 1, 0}) * rotation_z(-90_deg) * scaling({2, 1, 40}))
      .add(square(), {.diffuse = rgb{0.8, 0.4, 0.0}});
  level.add(directional_light{.direction = {-1, 0, 0}});
  bake_light_map(level, {.texel_size = 0.2, .shadow_rays = 1, .bounce_rays = 128});
  // From x, an endless wall 2 high takes (1 − cos(atan(2 / x))) / 2 of the cosine-weighted sky.
  const rgb light = baked_light(level, {{1, 1, 0}, {0, -1, 0}});
  const double share = (1 - 1 / std::sqrt(5)) / 2;
  BOOST_CHECK_SMALL(light.r - 0.8 * share, 0.01);
  BOOST_CHECK_SMALL(light.g - 0.4 * share, 0.01);
  BOOST_TEST(light.b == 0);
}

BOOST_AUTO_TEST_CASE(no_light_leaks_past_a_wall_of_any_thickness) {
  for (const double thickness : {0.001, 0.1, 0.7}) {
    group_node level;
    level.add(build_rooms({{"...", "..."}}));
    level.add_transform(translation({3, 2, 2}) * rotation_y(10_deg) * scaling({thickness, 6, 6})).add(cube());
    level.add(point_light{.position = {1, 2, 2}});
    bake_light_map(level, {.texel_size = 0.4, .shadow_rays = 2, .bounce_rays = 8});
    BOOST_TEST(light_on_floor(level, 1, 2) > 0.9);
    for (double z = 0.05; z < 4; z += 0.13) {
      const double wall = 3 + (z - 2) * tan(10_deg) + thickness / 2 / cos(10_deg);
      for (const double gap : {0.005, 0.1, 0.3}) BOOST_REQUIRE_EQUAL(light_on_floor(level, wall + gap, z), 0);
    }
    // Nor does the dark inside a thick wall creep out.
    if (thickness > 0.5) BOOST_TEST(light_on_floor(level, 2.6, 2) > 0.6);
  }
}

BOOST_AUTO_TEST_CASE(a_ball_shows_no_seams) {
  group_node level;
  level.add(sphere(24));
  level.add(point_light{.position = {1, 2, 1}});
  bake_light_map(level, {.texel_size = 0.06, .shadow_rays = 1, .bounce_rays = 0});
  for (const double y : {0.05, 0.25, 0.4}) {
    const auto light_at = [&](int step) {
      const vector out = rotation_y(step * 0.25_deg) * vector{1, 0, 0};
      return baked_light(level, {point{0, y, 0} + out, -out}).r;
    };
    for (int step = 0; step < 1440; ++step) BOOST_REQUIRE_SMALL(light_at(step + 1) - light_at(step), 0.02F);
  }
}

BOOST_AUTO_TEST_CASE(instances_get_light_of_their_own_and_progress_is_told) {
  group_node level;
  const auto tile = std::make_shared<group_node>();
  tile->add(square());
  for (const double x : {0, 4}) level.add_transform(translation({x, 0, 0})).add(tile);
  level.add(point_light{.position = {0, 3, 0}});
  std::vector<double> shares;
  bake_light_map(level, {.texel_size = 0.1, .progress = [&](double share) { shares.push_back(share); }});
  BOOST_CHECK_SMALL(light_on_floor(level, 0, 0) - 1, 0.01);
  BOOST_CHECK_SMALL(light_on_floor(level, 4, 0) - 0.6, 0.01);
  BOOST_TEST((std::ranges::is_sorted(shares) && shares.size() > 10 && shares.back() == 1));

  BOOST_CHECK_THROW(bake_light_map(level, {.shadow_rays = 0}), error);
  group_node nothing;
  BOOST_TEST(bake_light_map(nothing).levels().front().width() == 1);
}

BOOST_AUTO_TEST_SUITE_END()
