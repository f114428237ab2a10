#include <l3d/geometry/shapes.h>
#include <l3d/math/transforms.h>
#include <l3d/scene/emitter.h>
#include <l3d/scene/picking.h>

#include <boost/test/unit_test.hpp>

#include "tests/animation/failure.h"
#include "tests/support/near.h"
#include "tests/support/random_values.h"
#include "tests/support/stage.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

std::vector<particle> after_two_seconds(const particle_settings& how, int frames) {
  particle_system system{how};
  for (int frame = 0; frame < frames; ++frame) system.advance(seconds{2.0 / frames});
  std::vector<particle> all{std::from_range, system.particles()};
  std::ranges::sort(all, {}, &particle::age);
  return all;
}

material two_sided(color paint) { return {.diffuse = paint, .shading = shading::unlit, .cull = culling::none}; }

}  // namespace

BOOST_FIXTURE_TEST_SUITE(particles, random_values)

BOOST_AUTO_TEST_CASE(flight_agrees_with_very_small_steps) {
  for (const double drag : {0.0, 1e-9, 0.7}) {
    particle_system system{{.rate = 0, .lifetime = seconds{9}, .velocity{3, 4, 0}, .gravity{0, -10, 0}, .drag = drag}};
    system.burst(1);
    system.advance(seconds{1});
    point place;
    vector velocity{3, 4, 0};
    for (int step = 0; step < 20'000; ++step) {
      velocity += (vector{0, -10, 0} - velocity * drag) / 20'000;
      place += velocity / 20'000;
    }
    BOOST_TEST(near(system.particles()[0].position, place, 1e-3));
  }
}

BOOST_AUTO_TEST_CASE(the_seed_decides_all_and_the_frame_rate_nothing) {
  particle_settings how{.rate = 200.25, .lifetime_spread = 0.5, .spread = 2, .gravity{0, -3, 0}, .drag = 1};
  const std::vector<particle> slow = after_two_seconds(how, 1), quick = after_two_seconds(how, 97);
  BOOST_REQUIRE_EQUAL(slow.size(), quick.size());
  BOOST_TEST((slow.size() > 180 && slow.size() < 220));
  for (std::size_t i = 0; i < slow.size(); ++i) BOOST_TEST(near(slow[i].position, quick[i].position));
  how.seed = 2;
  BOOST_TEST(!near(after_two_seconds(how, 1)[9].position, slow[9].position));
}

BOOST_AUTO_TEST_CASE(looks_follow_a_life) {
  particle_system system{{.rate = 0, .lifetime = seconds{4}, .size{{{0, 1}, {1, 5}}}, .color{{{0, red}, {1, blue}}}}};
  system.burst(1);
  system.advance(seconds{1});
  std::vector<billboard> boards;
  system.show(boards, 8);
  BOOST_TEST((boards[0].size == vector_2d{2, 2} && boards[0].tint == color{191, 0, 64, 191} && boards[0].cell == 2));
}

BOOST_AUTO_TEST_CASE(extreme_settings_are_bounded_or_refused) {
  particle_system flood{{.rate = 1e15, .most = 100}};
  flood.advance(seconds{1e9});
  flood.burst(5);
  BOOST_TEST(flood.particles().size() == 100U);
  BOOST_TEST(failure_of([] { particle_system{{.rate = -1}}; }) == "particles: the rate cannot be -1");
  BOOST_TEST(failure_of([] { particle_system{{.size{{{1, 1}, {0, 1}}}}}; }).contains("out of order"));
}

BOOST_AUTO_TEST_CASE(billboards_look_the_same_from_every_side) {
  on_each_rasterizer([&](stage& set) {
    billboard_node& boards = set.scene.add(std::make_shared<billboard_node>(two_sided(red)));
    boards.edit().push_back({.size{1, 0.5}});
    facing_node& sign = set.scene.add(std::make_shared<facing_node>());
    sign.add_transform(translation({0, 1, 0}) * rotation_x(90_deg) * scaling(0.5)).add(square(), plain(green));
    const image front = set.draw();
    BOOST_TEST((count_pixels(front, red) > 200 && count_pixels(front, green) > 100));
    for (int i = 0; i < 5; ++i) {
      for (transform_node* each : std::array<transform_node*, 2>{&boards, &sign}) {
        each->set_transform(rotation(direction(), turn()) * scaling({i % 2 == 0 ? 1.0 : -1.0, 1, 1}));
      }
      set.scene.camera().look_at(point{} + normalized(direction()) * 5, {}, direction());
      BOOST_TEST(count_differences(front, set.draw()) == 0);
      const point above = point{} + set.scene.camera().up();
      BOOST_TEST(pick(set.scene, set.pixel_of(above), set.picture.bounds()).has_value());
    }
  });
}

BOOST_AUTO_TEST_CASE(billboards_face_a_mirror_and_the_camera_in_one_frame) {
  on_each_rasterizer([&](stage& set) {
    material glass = two_sided(black), smoke = two_sided(red);
    glass.reflectance = white;
    smoke.alpha = alpha_mode::blend;
    // The mirror looks at the billboard from the side, where one that faced the camera would be only a line.
    set.scene.add_transform(translation({1, 0, 0}) * rotation_y(-45_deg) * rotation_x(90_deg) * scaling(1.5))
        .add(square(), glass);
    set.scene.add(std::make_shared<billboard_node>(smoke)).edit().push_back({{-1, 0, 0}, {0.6, 0.6}});
    set.draw();
    for (const double aside : {-0.2, 0.2}) {
      BOOST_TEST((set.color_of({-1 + aside, 0, 0}) == red));
      BOOST_TEST((set.color_of({1 + aside, 0, -2}) == red));
    }
  });
}

BOOST_AUTO_TEST_CASE(a_sprite_stays_upright) {
  on_each_rasterizer([&](stage& set) {
    set.scene.add(sprite(texture{image{4, 8, red}}, 2));
    set.scene.camera().look_at({4, 5, 0}, {0, 1, 0});
    set.draw();
    BOOST_TEST((set.color_of({0, 1.9, 0.4}) == red && set.color_of({0, 0.1, -0.4}) == red));
    BOOST_TEST((set.color_of({0, 2.2, 0}) == black && set.color_of({0, 1, 0.6}) == black));
  });
}

BOOST_AUTO_TEST_CASE(an_emitter_adds_its_light_and_stops_no_ray) {
  on_each_rasterizer([&](stage& set) {
    const particle_settings how{.rate = 0, .velocity{}, .size{{{0, 1}}}, .color{{{0, color{50, 20, 0}}}}, .opacity{}};
    set.scene.add(std::make_shared<emitter>(how, particle_material(alpha_mode::add, {}))).burst(3);
    set.scene.update(seconds{0.5});
    set.draw();
    BOOST_TEST(similar(set.color_of({0.2, 0.1, 0}), {150, 60, 0}));
    BOOST_TEST(!pick(set.scene, set.pixel_of({}), set.picture.bounds()).has_value());
    set.scene.update(seconds{0.6});
    BOOST_TEST(count_pixels(set.draw(), black) == 97 * 97);
  });
}

BOOST_AUTO_TEST_SUITE_END()
