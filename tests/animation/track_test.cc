#include <l3d/error.h>
#include <l3d/geometry/outline_morph.h>
#include <l3d/geometry/polygon.h>
#include <l3d/scene/clip.h>

#include <boost/test/unit_test.hpp>
#include <limits>

#include "tests/animation/failure.h"
#include "tests/support/near.h"
#include "tests/support/random_values.h"

using namespace l3d;
using namespace l3d::testing;
using boost::test_tools::tolerance;

namespace {

outline outline_of(std::initializer_list<std::vector<point_2d>> contours) {
  outline made;
  for (const std::vector<point_2d>& corners : contours) {
    made.add(corners);
    made.end_contour();
  }
  return made;
}

double area_inside(const outline& shape) {
  double sum = 0;
  for (std::size_t i = 0; i < shape.size(); ++i) sum += signed_area(shape[i].points);
  return sum;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(tracks, random_values)

BOOST_AUTO_TEST_CASE(a_pose_survives_being_a_matrix) {
  for (int i = 0; i < 200; ++i) {
    const matrix m = affine();
    BOOST_TEST(near(to_matrix(pose::of(m)), m));
    const matrix flat = m * scaling({static_cast<double>(index(2)), 0, static_cast<double>(index(2))});
    BOOST_TEST(near(to_matrix(pose::of(flat)), flat));
  }
  const pose quarter{{1, 2, 3}, quaternion::about({0, 0, 1}, 90_deg), {2, 2, 2}};
  BOOST_TEST(near(to_matrix(quarter) * point{1, 0, 0}, {1, 4, 3}));
  BOOST_TEST(near(to_matrix(blend({}, quarter, 0.5)), translation({0.5, 1, 1.5}) * rotation_z(45_deg) * scaling(1.5)));
}

BOOST_AUTO_TEST_CASE(values_between_and_beyond_keys) {
  track<double> height{{{1, 10}, {3, 20}, {3, 50}, {4, 60}}};
  BOOST_TEST(height.at(0) == 10);
  BOOST_TEST(height.at(1.5) == 12.5);
  BOOST_TEST(height.at(3) == 50);
  BOOST_TEST(height.at(9) == 60);
  height.interpolation = interpolation::step;
  BOOST_TEST(height.at(2.99) == 10);
  BOOST_TEST(track<double>{}.at(1, 7) == 7);
}

BOOST_AUTO_TEST_CASE(a_cubic_track_follows_a_cubic_exactly) {
  const track<double> cube{{{1, 1}, {3, 27}}, interpolation::cubic, {{3, 3}, {27, 27}}};
  for (const double t : {1.25, 2.0, 2.9}) BOOST_TEST(cube.at(t) == t * t * t, tolerance(1e-12));

  // Between even keys, the slopes from a key's neighbours are right for a parabola.
  const track<double> square{{{0, 0}, {1, 1}, {2, 4}, {3, 9}}, interpolation::cubic};
  BOOST_TEST(square.at(1.3) == 1.69, tolerance(1e-12));
}

BOOST_AUTO_TEST_CASE(rotations_go_the_short_way) {
  const vector z{0, 0, 1};
  track<quaternion> turn{{{0, quaternion::about(z, 10_deg)}, {1, quaternion::about(z, 330_deg)}}};
  BOOST_TEST(near(rotation(turn.at(0.25)), matrix{}));
  turn.interpolation = interpolation::cubic;
  BOOST_TEST(near(rotation(turn.at(0.5)), rotation_z(-10_deg)));
  BOOST_TEST(dot(turn.at(0.3), turn.at(0.3)) == 1, tolerance(1e-12));
}

BOOST_AUTO_TEST_CASE(a_bad_clip_is_named) {
  const auto failure_for = [](const motion& moved) { return failure_of([&] { clip{"walk", {moved}}; }); };
  BOOST_TEST(failure_for({.target = "hip", .translation{{{2, {}}, {1, {}}}}}) ==
             "clip \"walk\": the translation of \"hip\": times are out of order: key 1 is at 1, after one at 2");
  BOOST_TEST(failure_for({.target = "hip", .scale{{{0, {1, std::nan(""), 1}}}}}).contains("not finite"));
  BOOST_TEST(failure_for({.target = "hip", .rotation{{{0, {0, 0, 0, 0}}}}}).contains("length 0"));
  BOOST_TEST(failure_of([] { clip{"walk", {{"hip"}, {"hip"}}}; }).contains("more than one motion"));
}

BOOST_AUTO_TEST_CASE(a_clip_lasts_until_its_last_key_even_if_nothing_moves) {
  const clip held{"hold", {{.target = "hip", .translation{{{0.5, {1, 2, 3}}, {4, {1, 2, 3}}}}}}, seconds{0.5}};
  BOOST_TEST(held.end().count() == 4);
  BOOST_TEST(held.duration().count() == 3.5);
}

BOOST_AUTO_TEST_CASE(an_outline_morph_starts_and_ends_exactly) {
  const outline triangle = outline_of({{{0, 0}, {4, 0}, {0, 3}}});
  const outline frame = outline_of({{{1, 1}, {1, 2}, {2, 2}, {2, 1}}, {{0, 0}, {5, 0}, {5, 5}, {0, 5}}});
  const outline_morph change{triangle, frame};
  BOOST_TEST(area_inside(change.at(0)) == 6, tolerance(1e-9));
  BOOST_TEST(area_inside(change.at(1)) == 24, tolerance(1e-9));
  BOOST_TEST(signed_area(change.at(0.5)[1].points) == -0.25, tolerance(1e-9));
  BOOST_TEST(outline_morph({}, {}).at(0.5).size() == 0U);
}

BOOST_AUTO_TEST_CASE(an_outline_does_not_collapse_however_its_twin_is_listed) {
  for (int sides = 3; sides < 12; ++sides) {
    std::vector<point_2d> corners = regular_polygon({}, 1, sides), twin = regular_polygon({7, 2}, 1, sides);
    std::ranges::rotate(twin, twin.begin() + index(sides));
    if (sides % 2 == 0) std::ranges::reverse(twin);
    BOOST_TEST(area_inside(outline_morph{outline_of({corners}), outline_of({twin})}.at(0.5)) == signed_area(corners),
               tolerance(1e-9));
  }
}

BOOST_AUTO_TEST_SUITE_END()
