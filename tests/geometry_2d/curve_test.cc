#include <l3d/error.h>
#include <l3d/geometry/curves.h>
#include <l3d/geometry/path.h>
#include <l3d/geometry/polygon.h>
#include <l3d/math/transforms_2d.h>

#include <boost/test/unit_test.hpp>

#include "tests/support/flat_checks.h"

using namespace l3d;
using namespace l3d::testing;

BOOST_AUTO_TEST_SUITE(curves)

BOOST_AUTO_TEST_CASE(curves_match_their_polynomials) {
  random_values random;
  const std::vector<point_2d> p = random_points(random, 4, -5, 5);
  const auto weighted = [&](std::array<double, 4> weights, double divisor) {
    point_2d sum;
    for (int i = 0; i < 4; ++i) sum += (p[i] - point_2d{}) * weights[i] / divisor;
    return sum;
  };
  for (const double t : {0.0, 0.3, 0.5, 1.0}) {
    const double s = 1 - t, tt = t * t, ttt = tt * t;
    BOOST_TEST(near(bezier_at(p, t).position, weighted({s * s * s, 3 * s * s * t, 3 * s * tt, ttt}, 1)));
    BOOST_TEST(
        near(point_2d{} + bezier_at(p, t).tangent, weighted({-s * s, s * s - 2 * s * t, 2 * s * t - tt, tt}, 1.0 / 3)));
    BOOST_TEST(near(spline_at(spline::b_spline, p, (1 + t) / 3).position,
                    weighted({s * s * s, 3 * ttt - 6 * tt + 4, -3 * ttt + 3 * tt + 3 * t + 1, ttt}, 6)));
    BOOST_TEST(near(spline_at(spline::catmull_rom, p, (1 + t) / 3).position,
                    weighted({-ttt + 2 * tt - t, 3 * ttt - 5 * tt + 2, -3 * ttt + 4 * tt + t, ttt - tt}, 2)));
  }
}

BOOST_AUTO_TEST_CASE(open_splines_reach_their_ends_and_closed_ones_come_round) {
  const std::vector<point> p{{0, 0, 1}, {1, 2, 0}, {4, 2, 3}, {5, 0, 0}, {2, -1, 7}};
  for (const spline kind : {spline::b_spline, spline::catmull_rom}) {
    BOOST_TEST((near(spline_at(kind, p, 0).position, p.front()) && near(spline_at(kind, p, 1).position, p.back())));
    const auto start = spline_at(kind, p, 0, closure::closed), end = spline_at(kind, p, 1, closure::closed);
    BOOST_TEST((near(start.position, end.position) && near(start.tangent, end.tangent)));
  }
  BOOST_TEST(near(bezier_at(p, 0.5).position, point{50.0 / 16, 19.0 / 16, 26.0 / 16}));
  BOOST_CHECK_THROW(bezier_at(std::vector<point>{}, 0), error);
}

BOOST_AUTO_TEST_CASE(a_path_follows_its_pen) {
  const outline drawn =
      path{}.move_to({1, 1}).line_by({4, 0}).line_to({5, 4}).close().move_by({0, 9}).line_by({1, 0}).flattened();
  BOOST_REQUIRE(drawn.size() == 2);
  BOOST_TEST((drawn[0].ends == closure::closed && signed_area(drawn[0].points) == 6));
  BOOST_TEST((drawn[1].ends == closure::open && drawn[1].points.back() == point_2d{2, 10}));

  const outline slice = path{}.move_to({0, 0}).arc({0, 0}, 2, 0_deg, -90_deg).close().flattened({1e-6});
  BOOST_TEST(signed_area(slice[0].points) == -std::numbers::pi, boost::test_tools::tolerance(1e-5));
  BOOST_CHECK_THROW(path{}.flattened({0}), error);
}

BOOST_AUTO_TEST_CASE(flattening_keeps_within_the_tolerance) {
  random_values random;
  for (int trial = 0; trial < 24; ++trial) {
    const double tolerance = trial % 2 == 0 ? 0.5 : 0.004;
    const std::vector<point_2d> controls = random_points(random, 3 + trial % 5, 0, 300);
    const outline curve = path{}.move_to(controls[0]).bezier_to(std::span{controls}.subspan(1)).flattened({tolerance});
    const matrix_2d m = rotation(random.turn()) * shear(random.number(), 0) * scaling({30, 7});
    const outline ellipse = (m * path{}.add_circle({1, 1}, 2)).flattened({tolerance});
    for (int i = 0; i < 20; ++i) {
      const double t = random.number(0, 1);
      BOOST_TEST(distance_to_polyline(bezier_at(controls, t).position, curve.points()) <= tolerance);
      const point_2d on_circle{1 + 2 * cos(360_deg * t), 1 + 2 * sin(360_deg * t)};
      BOOST_TEST(distance_to_polyline(m * on_circle, ellipse.points()) <= tolerance);
    }
  }
}

BOOST_AUTO_TEST_CASE(only_the_visible_part_of_a_huge_curve_is_followed) {
  const outline rim = path{}.add_circle({50, 1e10 + 20}, 1e10).flattened({0.05, {{0, 0}, {100, 100}}});
  BOOST_TEST(rim.points().size() < 1200);
  BOOST_TEST(distance_to_polyline({50, 20}, rim.points()) < 0.06);
  BOOST_TEST(path{}.add_circle({}, 1e30).flattened().points().size() < 70'000);
}

BOOST_AUTO_TEST_CASE(a_quadratic_piece_is_a_parabola_and_no_controls_are_no_curve) {
  outline flat = path{}.move_to({-4, 16}).quadratic_to({0, -16}, {4, 16}).flattened();
  const std::size_t corners = flat.points().size();
  BOOST_TEST(corners > 8U);
  for (const auto& [x, y] : flat.points()) BOOST_TEST(std::abs(y - x * x) < 1e-9);
  flatten_bezier({}, {}, flat);
  BOOST_TEST(flat.points().size() == corners);
}

BOOST_AUTO_TEST_SUITE_END()
