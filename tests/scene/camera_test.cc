#include <l3d/error.h>
#include <l3d/math/projections.h>
#include <l3d/scene/camera.h>

#include <boost/test/unit_test.hpp>

#include "tests/support/near.h"
#include "tests/support/random_values.h"

using namespace l3d;
using testing::near;

namespace {

constexpr rectangle camera_area{0, 0, 640, 480};

vector_2d drawn_as(const camera& viewer, const point& from, const vector& along) {
  const vector step = *viewer.project(from + along, camera_area) - *viewer.project(from, camera_area);
  return {step.x, step.y};
}

std::vector<camera> cameras_of_every_kind() {
  std::vector<camera> all;
  for (const handedness hand : {handedness::right, handedness::left}) {
    camera viewer{hand};
    viewer.look_at({3, 2, 9}, {0, 0, 0});
    all.push_back(viewer);
    all.emplace_back(viewer).set_horizontal_perspective(100_deg);
    all.emplace_back(viewer).set_frustum(-0.1, 0.5, 0.1, 0.4, 0.5, 50);
    all.emplace_back(viewer).set_orthographic(7);
    all.emplace_back(viewer).set_orthographic(-1, 5, -3, 2, -4, 40);
    all.emplace_back(viewer).set_cabinet(7, 9);
    all.emplace_back(viewer).set_point_perspective(1, {3, 2, 9}, {0, 0, 0});
  }
  return all;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(cameras, testing::random_values)

BOOST_AUTO_TEST_CASE(a_moveable_turns_and_moves_about_its_own_axes) {
  for (const handedness hand : {handedness::right, handedness::left}) {
    moveable body{hand};
    const vector ahead = body.forward();
    BOOST_TEST(ahead.z == (hand == handedness::right ? -1 : 1));
    body.yaw(90_deg);
    BOOST_TEST(near(body.forward(), {-1, 0, 0}));
    body.pitch(90_deg);
    BOOST_TEST(near(body.forward(), {0, 1, 0}));
    BOOST_TEST(near(body.right(), ahead));
    body.roll(90_deg);
    BOOST_TEST(near(body.up(), -ahead));
    body.move_forward(2);
    body.move_right(3);
    BOOST_TEST(near(body.position(), {3, 2, 0}));
    body.move_up(4);
    BOOST_TEST(near(body.position(), point{3, 2, 0} - ahead * 4));
    BOOST_TEST(!mirrors(body.to_world()));
  }
}

BOOST_AUTO_TEST_CASE(a_moveable_stays_orthonormal) {
  moveable body;
  for (int i = 0; i < 20'000; ++i) {
    body.yaw(turn());
    body.pitch(turn());
    body.roll(turn());
    body.orbit({1, 2, 3}, direction(), 1_deg);
  }
  BOOST_TEST(near(body.from_world() * body.to_world(), matrix{}, 1e-14));
  BOOST_CHECK_CLOSE(distance(body.position(), {1, 2, 3}), std::sqrt(14), 1e-9);
}

BOOST_AUTO_TEST_CASE(looking_along_the_up_vector_works) {
  for (const double height : {5.0, -5.0}) {
    camera viewer;
    viewer.look_at({0, height, 0}, {0, 0, 0}, {0, 1, 0});
    BOOST_TEST(near(viewer.view() * point{1, 0, 0}, {1, 0, -5}));
    BOOST_TEST(near(cross(viewer.forward(), viewer.up()), viewer.right()));
  }
}

BOOST_AUTO_TEST_CASE(lenses_give_the_standard_matrices) {
  camera viewer;
  viewer.set_depth_range(1, 50);
  viewer.set_perspective(60_deg);
  BOOST_TEST(near(viewer.projection(2), perspective(60_deg, 2, 1, 50)));
  viewer.set_horizontal_perspective(90_deg);
  BOOST_TEST(near(viewer.projection(2), frustum(-1, 1, -0.5, 0.5, 1, 50)));
  BOOST_CHECK_CLOSE(viewer.vertical_field_of_view(2).in_radians(), 2 * std::atan(0.5), 1e-9);
  viewer.set_frustum(-1, 3, 2, 4, 2, 9);
  BOOST_TEST(near(viewer.projection(7), frustum(-1, 3, 2, 4, 2, 9)));
  viewer.set_orthographic(-1, 3, 2, 4, -2, 9);
  BOOST_TEST(near(viewer.projection(7), orthographic(-1, 3, 2, 4, -2, 9)));
  viewer.set_orthographic(4);
  BOOST_TEST(near(viewer.projection(1.5), orthographic(-3, 3, -2, 2, -2, 9)));
  viewer.zoom(2);
  BOOST_TEST(near(viewer.projection(1.5), orthographic(-1.5, 1.5, -1, 1, -2, 9)));
  viewer.set_perspective(60_deg);
  BOOST_TEST(viewer.near() > 0);
}

BOOST_AUTO_TEST_CASE(an_impossible_lens_is_refused_and_changes_nothing) {
  camera viewer;
  BOOST_CHECK_THROW(viewer.set_perspective(0_deg), error);
  BOOST_CHECK_THROW(viewer.set_depth_range(0, 1), error);
  BOOST_CHECK_THROW(viewer.set_depth_range(2, 1), error);
  BOOST_CHECK_THROW(viewer.set_orthographic(0), error);
  BOOST_CHECK_THROW(viewer.set_frustum(1, 1, 0, 1, 1, 2), error);
  BOOST_CHECK_THROW(viewer.set_point_perspective(4, {1, 1, 1}, {}), error);
  BOOST_CHECK_THROW(viewer.look_at({std::nan(""), 0, 0}, {}), error);
  BOOST_CHECK(viewer.projection(1) == camera{}.projection(1) && viewer.view() == camera{}.view());
}

BOOST_AUTO_TEST_CASE(the_left_handed_camera_follows_the_formula_of_lins_book) {
  camera viewer{handedness::left};
  viewer.set_perspective(70_deg, 50_deg);
  for (int i = 0; i < 100; ++i) {
    const point p{number(), number(), number(1, 9)};
    const point_stages stages = viewer.trace(p, {}, camera_area);
    BOOST_TEST(near(stages.view, p));
    BOOST_CHECK_SMALL(stages.window.x - (320 + 320 / tan(35_deg) * p.x / p.z), 1e-9);
    BOOST_CHECK_SMALL(stages.window.y - (240 - 240 / tan(25_deg) * p.y / p.z), 1e-9);
  }
}

BOOST_AUTO_TEST_CASE(a_point_is_traced_through_every_space) {
  camera viewer;
  viewer.move_to({0, 0, 5});
  viewer.set_perspective(90_deg);
  viewer.set_depth_range(1, 9);
  const point_stages stages = viewer.trace({1, 1, 1}, translation({1, 0, 0}), {0, 0, 400, 400});
  BOOST_TEST(near(stages.world, {2, 1, 1}));
  BOOST_TEST(near(stages.view, {2, 1, -4}));
  BOOST_TEST(stages.clip.w == 4);
  BOOST_TEST(near(stages.canonical, {0.5, 0.25, 0.6875}));
  BOOST_TEST(near(stages.window, {300, 150, 0.84375}));
  BOOST_TEST(!viewer.project({0, 0, 6}, camera_area));
}

BOOST_AUTO_TEST_CASE(an_isometric_view_shortens_all_axes_alike) {
  camera viewer;
  viewer.set_isometric({1, 2, 3}, 10, 4.8);
  for (const vector& axis : {vector{1, 0, 0}, vector{0, 1, 0}, vector{0, 0, 1}}) {
    BOOST_CHECK_CLOSE(length(drawn_as(viewer, {}, axis)), 100 * std::sqrt(2.0 / 3), 1e-9);
  }
}

BOOST_AUTO_TEST_CASE(oblique_views_draw_depth_at_full_and_half_length) {
  camera viewer;
  viewer.move_to({0, 0, 10});
  viewer.set_cavalier(4.8, 10);
  BOOST_CHECK_SMALL(length(drawn_as(viewer, {}, {1, 0, 0}) - vector_2d{100, 0}), 1e-9);
  BOOST_CHECK_SMALL(length(drawn_as(viewer, {}, {0, 0, -1}) - vector_2d{1, -1} * 100 / std::sqrt(2)), 1e-9);
  viewer.set_cabinet(4.8, 10, 30_deg);
  BOOST_CHECK_SMALL(length(drawn_as(viewer, {}, {0, 0, -1}) - vector_2d{50 * cos(30_deg), -25}), 1e-9);
  BOOST_CHECK_CLOSE(viewer.project({}, camera_area)->x, 320, 1e-9);
}

BOOST_AUTO_TEST_CASE(one_two_and_three_axes_vanish) {
  for (int wanted = 1; wanted <= 3; ++wanted) {
    camera viewer;
    viewer.set_point_perspective(wanted, {3, 2, 5}, {0, 0, 0});
    int found = 0;
    for (const vector& axis : {vector{-1, 0, 0}, vector{0, -1, 0}, vector{0, 0, -1}}) {
      const std::optional<point_2d> meeting = viewer.vanishing_point(axis, camera_area);
      if (!meeting) continue;
      ++found;
      const point far_along = *viewer.project(point{1, 1, 1} + axis * 1e9, camera_area);
      BOOST_CHECK_SMALL(distance(*meeting, {far_along.x, far_along.y}), 1e-3);
    }
    BOOST_TEST(found == wanted);
    const point target = *viewer.project({}, camera_area);
    BOOST_CHECK_SMALL(distance(point_2d{target.x, target.y}, {320, 240}), 1e-9);
  }
}

BOOST_AUTO_TEST_CASE(unproject_undoes_project) {
  const rectangle area{30, 50, 300, 200};
  for (const camera& viewer : cameras_of_every_kind()) {
    for (int i = 0; i < 20; ++i) {
      const point p = point{} + direction() / 2, window = *viewer.project(p, area);
      BOOST_TEST(near(viewer.unproject(window, area), p, 1e-8));
      const ray sight = viewer.ray_through({window.x, window.y}, area);
      BOOST_TEST(near(sight.at(distance(sight.origin, p)), p, 1e-8));
      BOOST_TEST(near(viewer.unproject({window.x, window.y}, {p, vector{0.1, 0.2, 1}}, area).value(), p, 1e-8));
    }
    const auto corners = box{{-1, -1, -1}, {1, 1, 1}}.corners();
    for (int i = 0; i < 8; ++i) BOOST_TEST(near(viewer.trace(viewer.volume(1.5)[i], {}, area).canonical, corners[i]));
  }
}

BOOST_AUTO_TEST_CASE(framing_shows_all_of_a_box_at_any_scale) {
  for (camera viewer : cameras_of_every_kind()) {
    for (const double size : {1e-6, 1.0, 1e7}) {
      const box bounds = scaling(size) * box{{10, 0, -3}, {14, 1, -1}};
      viewer.frame(bounds, camera_area.aspect());
      for (int pass = 0; pass < 2; ++pass, viewer.fit_depth_range(bounds)) {
        double furthest = 0;
        for (const point& corner : bounds.corners()) {
          const point seen = viewer.trace(corner, {}, camera_area).canonical;
          BOOST_TEST(std::abs(seen.z) < 1);
          furthest = std::max({furthest, std::abs(seen.x), std::abs(seen.y)});
        }
        BOOST_CHECK_CLOSE(furthest, 1 / 1.1, 1e-3);
      }
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
