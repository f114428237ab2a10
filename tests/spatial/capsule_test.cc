#include <l3d/error.h>
#include <l3d/geometry/shapes.h>
#include <l3d/spatial/capsule.h>

#include <boost/test/unit_test.hpp>

#include "tests/spatial/soup.h"
#include "tests/support/near.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

constexpr triangle_corners floor_triangle{{{0, 0, 0}, {0, 0, 4}, {4, 0, 0}}};

capsule random_capsule(random_values& random) {
  return {random.place(), random.number(0.1, 1), random.number(0, 5), normalized(random.direction())};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(capsules)

BOOST_AUTO_TEST_CASE(a_ball_meets_a_face_an_edge_and_a_corner) {
  const contact face = sweep(ball({1, 3, 1}, 1), {0, -8, 0}, floor_triangle).value();
  BOOST_CHECK_CLOSE(face.time, 0.25, 1e-6);
  BOOST_TEST(near(face.position, {1, 0, 1}));
  BOOST_TEST(near(face.normal, {0, 1, 0}));

  // With radius 5 and passing 3 from it, the centre is 4 above when it touches.
  const contact edge = sweep(ball({-3, 10, 2}, 5), {0, -12, 0}, floor_triangle).value();
  BOOST_CHECK_CLOSE(edge.time, 0.5, 1e-4);
  BOOST_TEST(near(edge.normal, {-0.6, 0.8, 0}, 1e-6));
  const contact corner = sweep(ball({-1, -10, -2}, 3), {0, 10, 0}, floor_triangle).value();
  BOOST_CHECK_CLOSE(corner.time, 0.8, 1e-4);
  BOOST_TEST(near(corner.position, {0, 0, 0}));
}

BOOST_AUTO_TEST_CASE(a_capsule_meets_boxes_and_capsules_with_its_side) {
  const capsule body{.foot = {-5, -1, 0}, .radius = 0.5, .height = 2};
  BOOST_CHECK_CLOSE(sweep(body, {10, 0, 0}, box{{-1, -0.1, -1}, {1, 0.1, 1}}).value().time, 0.35, 1e-6);
  const contact other = sweep(body, {10, 0, 0}, ball({}, 1.5)).value();
  BOOST_CHECK_CLOSE(other.time, 0.3, 1e-6);
  BOOST_TEST(near(other.position, {-1.5, 0, 0}, 1e-6));
  BOOST_TEST(overlaps(body, ball({-4, 0.4, 0}, 0.51)));
  BOOST_TEST(!overlaps(body, ball({-4, 1.2, 0}, 0.51)));
  BOOST_TEST(overlaps(ball({2, 2, 0}, 1.42), box{{-1, -1, -1}, {1, 1, 1}}));
  BOOST_TEST(!overlaps(ball({2, 2, 0}, 1.41), box{{-1, -1, -1}, {1, 1, 1}}));
}

BOOST_AUTO_TEST_CASE(grazing_and_leaving_are_not_touching) {
  BOOST_TEST(!sweep(ball({-3, 1, 1}, 1), {9, 0, 0}, floor_triangle));
  BOOST_TEST(!sweep(ball({1, 0.5, 1}, 1), {0.1, 1, 0}, floor_triangle));
  BOOST_TEST(sweep(ball({1, 0.5, 1}, 1), {0.1, -1, 0}, floor_triangle).value().time == 0);
  BOOST_CHECK_THROW(sweep(ball({}, 0), {1, 0, 0}, mesh_bvh{cube()}), error);
}

BOOST_AUTO_TEST_CASE(nothing_tunnels_at_any_speed) {
  for (double speed = 10; speed < 1e13; speed *= 10) {
    const contact touch = sweep(ball({1, 3, 1}, 0.01), {0, -speed, 0}, floor_triangle).value();
    BOOST_CHECK_CLOSE(touch.time * speed, 2.99, 1e-6);
  }
}

BOOST_AUTO_TEST_CASE(no_sampled_points_are_nearer_than_the_nearest) {
  random_values random;
  for (int i = 0; i < 200; ++i) {
    const segment line{random.place(), random.place()};
    const triangle_corners face{random.place(), random.place(), random.place()};
    const box block = box_around(std::span{face}.first(2));
    double to_face = box::infinity, to_block = box::infinity;
    for (int step = 0; step <= 200; ++step) {
      const point p = lerp(line.from, line.to, step / 200.0);
      to_face = std::min(to_face, distance(p, nearest_point(face, p)));
      to_block = std::min(to_block, distance(p, nearest_point(block, p)));
    }
    for (const double spared :
         {to_face - length(nearest_between(line, face).gap()), to_block - length(nearest_between(line, block).gap())}) {
      BOOST_REQUIRE(spared > -1e-9 && spared < 0.05);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_box_overlaps_a_triangle_if_an_edge_of_one_meets_the_other) {
  random_values random;
  for (int i = 0; i < 300; ++i) {
    const triangle_corners face{random.place(), random.place(), random.place()};
    const box block = box_around(std::array{random.place(), random.place()});
    bool expected = false;
    for (int k = 0; k < 3; ++k)
      expected |= nearest_between(segment{face[k], face[(k + 1) % 3]}, block).gap() == vector{};
    for (int k = 0; k < 4; ++k) {
      expected |= nearest_between(segment{block.corners()[k], block.corners()[7 - k]}, face).gap() == vector{};
    }
    BOOST_REQUIRE_EQUAL(overlaps(block, face), expected);
  }
}

BOOST_AUTO_TEST_CASE(a_sweep_ends_where_small_steps_first_overlap) {
  random_values random;
  const mesh_bvh obstacles{random_triangles(random, 40, 3)};
  const auto overlaps_any = [&](const capsule& body) {
    for (std::size_t i = 0; i < 40; ++i) {
      if (overlaps(body, corners_of(obstacles.mesh().data(), i))) return true;
    }
    return false;
  };
  int touches = 0;
  for (int i = 0; i < 100; ++i) {
    const capsule body = random_capsule(random);
    const vector move = random.direction();
    if (overlaps_any(body)) continue;
    const std::optional<contact> touch = sweep(body, move, obstacles);
    const double time = touch ? touch->time : 1;
    for (int step = 1; step <= 20; ++step) BOOST_REQUIRE(!overlaps_any(body.moved(move * (time * step / 20.001))));
    if (touch) BOOST_REQUIRE(overlaps_any(body.moved(move * (time + 1e-5))));
    touches += touch ? 1 : 0;
  }
  BOOST_TEST(touches > 10);
}

BOOST_AUTO_TEST_SUITE_END()
