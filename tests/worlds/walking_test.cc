#include <l3d/app/pipeline_world.h>
#include <l3d/error.h>
#include <l3d/geometry/shapes.h>
#include <l3d/platform/offscreen.h>
#include <l3d/scene/floor_plan.h>
#include <l3d/scene/walker.h>

#include <boost/test/unit_test.hpp>

#include "tests/support/near.h"
#include "tests/support/random_values.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

struct yard {
  yard() { add_block({{-50, -1, -50}, {50, 0, 50}}); }

  void add_block(const box& b) {
    level.add_transform(translation(b.center() - point{}) * scaling(b.size())).add(cube());
  }

  /// It rises along +x from x = 1.
  void add_slope(angle steepness) {
    level.add_transform(translation({1, 0, 0}) * rotation_z(steepness) * scaling(40)).add(square());
  }

  /// Returns for how many frames it was in the air.
  int walk(const vector& velocity, double time, double rate = 60) {
    int airborne = 0;
    for (int i = 0; i < time * rate; ++i) {
      person.walk(velocity, seconds{1 / rate}, level);
      airborne += person.is_on_ground() ? 0 : 1;
      BOOST_REQUIRE(!overlaps(capsule{foot() + vector{0, 0.002, 0}, 0.298, 1.796}, level));
    }
    return airborne;
  }
  point foot() const { return person.body.foot; }

  group_node level;
  walker person;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(walking)

BOOST_FIXTURE_TEST_CASE(a_sweep_names_the_time_point_normal_and_object, yard) {
  object_node& post = level.add_transform(translation({5, 1, 0}) * rotation_y(45_deg) * scaling({2, 9, 2})).add(cube());
  const scene_contact touch = sweep(ball({0, 1, 0}, 0.5), {10, 0, 0}, level).value();
  BOOST_CHECK_CLOSE(touch.time, (4.5 - std::sqrt(2)) / 10, 1e-4);
  BOOST_TEST(near(touch.position, {5 - std::sqrt(2), 1, 0}, 1e-6));
  BOOST_TEST(near(touch.normal, {-1, 0, 0}, 1e-6));
  BOOST_TEST(touch.object == &post);
  BOOST_TEST(overlaps(box{{3, 1, -1}, {3.6, 2, 1}}, level));
  BOOST_TEST(!overlaps(box{{3, 1, 0.1}, {3.6, 2, 1}}, level));
  post.set_visible(false);
  BOOST_TEST(!sweep(ball({0, 1, 0}, 0.5), {10, 0, 0}, level));
  BOOST_CHECK_THROW(slide(ball({}, 1), {std::nan(""), 0, 0}, level), error);
}

BOOST_FIXTURE_TEST_CASE(a_capsule_slides_along_a_wall_and_a_crease_and_stops_in_a_corner, yard) {
  add_block({{2, 0, -9}, {3, 5, 9}});
  add_block({{-9, 0, 6}, {9, 5, 7}});
  const capsule body{{0, 1, 0}, 0.5, 2};
  BOOST_TEST(near(slide(body, {4, 0, 4}, level).foot, {1.5, 1, 4}, 0.002));
  BOOST_TEST(near(slide(body, {4, -4, 4}, level).foot, {1.5, 0, 4}, 0.002));
  BOOST_TEST(near(slide(body, {40, -40, 40}, level).foot, {1.5, 0, 5.5}, 0.002));
  BOOST_TEST(near(slide(body.moved({0, -1.7, 0}), {}, level).foot, {0, 0, 0}, 0.002));
}

BOOST_AUTO_TEST_CASE(nothing_leaves_a_closed_level_at_any_speed) {
  const floor_plan plan = floor_plan::generated(2, 2, 3);
  const auto level = build_rooms(plan);
  random_values random;
  capsule body{plan.center_of({3, 3}), 0.3, 1.8};
  walker person{.body = body};
  for (int i = 0; i < 400; ++i) {
    const vector move = random.direction() * std::pow(10, random.number(-2, 6));
    body = slide(body, move, *level);
    if (i % 8 == 0) person.walk(move, seconds{0.1}, *level);
    for (const point& foot : {body.foot, person.body.foot}) {
      BOOST_REQUIRE(plan.is_open(plan.square_at(foot)) && foot.y > -0.001 && foot.y < 1.701);
    }
  }
}

BOOST_AUTO_TEST_CASE(nothing_catches_on_seams) {
  const matrix tilt = translation({300, 20, -70}) * rotation({1, 2, 3}, 25_deg);
  transform_node level{tilt};
  level.add(build_rooms({.rows = std::vector<std::string>(3, std::string(60, '.')), .square_size = 0.5}));
  capsule body{tilt * point{1, 0, 0.3}, 0.3, 1.8, tilt * vector{0, 1, 0}};
  for (int i = 0; i < 200; ++i) body = slide(body, tilt * vector{0.1, -0.05, -0.05}, level);
  BOOST_TEST(near(body.foot, tilt * point{21, 0, 0.3}, 0.005));
}

BOOST_FIXTURE_TEST_CASE(a_fall_and_a_jump_follow_their_parabolas, yard) {
  person.body.foot.y = 10;
  walk({}, 1, 7);
  BOOST_CHECK_CLOSE(foot().y, 10 - 9.81 / 2, 1e-6);
  walk({}, 1);
  BOOST_TEST(near(foot(), {}, 0.001));
  person.jump(1);
  BOOST_TEST(walk({}, 2) == 54);  // 2 · √(2 / 9.81) seconds.
}

BOOST_AUTO_TEST_CASE(stairs_are_climbed_and_descended_at_any_frame_rate) {
  for (const double rate : {8, 60, 240}) {
    yard stairs;
    for (int i = 0; i < 6; ++i) stairs.add_block({{1 + 0.3 * i, 0, -9}, {9, 0.2 * (i + 1), 9}});
    BOOST_TEST(stairs.walk({2, 0, 1}, 2, rate) == 0);
    BOOST_TEST(near(stairs.foot(), {4, 1.2, 2}, 0.05));
    BOOST_TEST(stairs.walk({-2, 0, 0}, 2, rate) == 0);
    BOOST_TEST(near(stairs.foot(), {0, 0, 2}, 0.05));
  }
}

BOOST_AUTO_TEST_CASE(a_step_is_climbed_up_to_its_limit) {
  for (const double rate : {10, 120}) {
    for (const double height : {0.05, 0.29, 0.34, 0.37, 0.6}) {
      yard kerb;
      kerb.add_block({{1, 0, -9}, {9, height, 9}});
      kerb.walk({2, 0, 0}, 1, rate);
      BOOST_TEST(near(kerb.foot(), height < 0.35 ? point{2, height, 0} : point{0.7, 0, 0}, 0.05));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_gentle_slope_bears_and_a_steep_one_does_not) {
  yard gentle, steep;
  gentle.add_slope(45_deg);
  BOOST_TEST(gentle.walk({2, 0, 1}, 2) == 0);
  const point reached = gentle.foot();
  BOOST_TEST(near(reached, {4, 3 + 0.3 * (std::sqrt(2) - 1), 2}, 0.02));
  gentle.walk({}, 1);
  BOOST_TEST(near(gentle.foot(), reached, 0.001));

  steep.add_slope(55_deg);
  steep.walk({2, 0, 1}, 2);
  BOOST_TEST(near(steep.foot(), {1 - 0.3 * tan(27.5_deg), 0, 2}, 0.03));
  steep.person.body.foot = {3, 4, 0};
  steep.walk({}, 2);
  BOOST_TEST(steep.foot().y < 0.01);
}

BOOST_FIXTURE_TEST_CASE(it_passes_under_a_low_lintel_and_falls_off_a_ledge, yard) {
  add_block({{-9, 0, -9}, {3, 2, 9}});
  add_block({{1, 3.82, -9}, {1.5, 5, 9}});
  person.body.foot.y = 2;
  BOOST_TEST(walk({2, 0, 0}, 3) > 25);
  BOOST_TEST(near(foot(), {6, 0, 0}, 0.05));
}

BOOST_FIXTURE_TEST_CASE(steering_walks_the_camera_up_to_a_wall, yard) {
  add_block({{-9, 0, -4}, {9, 5, -3}});
  pipeline_world app{choose_factories({.screen = "offscreen"}), {.width = 16, .height = 16}};
  app.steering().ground = &level;
  app.world().camera().look_at({0, 3, 0}, {0, 0, -1});
  batch_dispatcher batch;
  batch.post(key_press{{.code = key_code::w}});
  batch.run_frames(app, 60);
  BOOST_TEST(near(app.world().camera().position(), {0, 1.65, -2.7}, 0.002));
}

BOOST_AUTO_TEST_SUITE_END()
