#include <l3d/error.h>
#include <l3d/geometry/guides.h>
#include <l3d/geometry/patches.h>
#include <l3d/geometry/polygon.h>
#include <l3d/geometry/shapes.h>
#include <l3d/geometry/solids.h>
#include <limits>

#include <boost/test/unit_test.hpp>
#include <numbers>

#include "tests/geometry/solid_checks.h"
#include "tests/support/near.h"
#include "tests/support/random_values.h"

using namespace l3d;
using namespace l3d::testing;

BOOST_FIXTURE_TEST_SUITE(solids, random_values)

BOOST_AUTO_TEST_CASE(an_extrusion_has_area_times_depth_whichever_way_it_winds) {
  std::vector<point_2d> letter{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 3}, {0, 3}};
  check_solid("counter-clockwise", extrusion(letter, 0.5), 2, 1e-6);
  std::ranges::reverse(letter);
  check_solid("clockwise", extrusion(letter, 0.5), 2, 1e-6);
  BOOST_TEST(near(extrusion(letter, 0.5).bounds().max, {2, 3, 0.25}));
  check_solid("pierced", extrusion(letter, {{{0.2, 0.2}, {0.7, 0.2}, {0.2, 2.2}}}, 0.5), 1.75, 1e-4);
  BOOST_CHECK_THROW(extrusion({{0, 0}, {1, 1}, {2, 2}}, 1), error);
  BOOST_CHECK_THROW(extrusion({}, 1), error);
  BOOST_CHECK_THROW(extrusion(letter, 0), error);
}

BOOST_AUTO_TEST_CASE(a_sweep_has_area_times_length) {
  const std::vector<point_2d> bar{{-0.1, -0.2}, {0.1, -0.2}, {0.1, 0.2}, {-0.1, 0.2}};
  check_solid("bent", sweep(bar, {{0, 0, 0}, {0, 2, 0}, {0, 2, 0}, {3, 2, 0}, {3, 2, 1}}), 0.08 * 6, 1e-4);
  check_solid("frame", sweep(bar, {{0, 0, 0}, {2, 0, 0}, {2, 0, 2}, {0, 0, 2}}, closure::closed), 0.08 * 8, 1e-4);

  std::vector<point> knot;
  double whole = 0;
  for (int i = 0; i < 200; ++i) {
    const angle t = 1.8_deg * i;
    knot.emplace_back(sin(t) + 2 * sin(2 * t), cos(t) - 2 * cos(2 * t), -sin(3 * t));
  }
  for (int i = 0; i < 200; ++i) whole += distance(knot[i], knot[(i + 1) % 200]);
  check_solid("knot", sweep(bar, knot, closure::closed), 0.08 * whole, 1);
  BOOST_CHECK_THROW(sweep(bar, {{1, 1, 1}, {1, 1, 1}}), error);
}

BOOST_AUTO_TEST_CASE(a_revolution_obeys_pappus) {
  constexpr double pi = std::numbers::pi;
  check_solid("washer", revolution({{1, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 0}}, 200), 2 * pi * 2 * 2, 0.1);
  const shape top = revolution({{0, 0}, {2, 1}, {2, 2}, {0, 2}});
  check_solid("top", top.within(1e-3), pi * 4 / 3 + pi * 4, 0.2);
  BOOST_TEST(near(top.bounds().min, {-2, 0, -2}));
  BOOST_CHECK_THROW(revolution({{1, 1}}), error);
}

BOOST_AUTO_TEST_CASE(a_bezier_patch_follows_the_bernstein_polynomials) {
  patch_controls rows;
  for (auto& row : rows) std::ranges::generate(row, [this] { return place(); });
  const auto expected = [&](double u, double v) {
    const auto weight = [](int i, double t) { return (i % 3 == 0 ? 1 : 3) * std::pow(t, i) * std::pow(1 - t, 3 - i); };
    point sum;
    for (int i = 0; i < 16; ++i) sum += (rows[i / 4][i % 4] - point{}) * weight(i % 4, u) * weight(i / 4, v);
    return sum;
  };
  for (int i = 0; i < 50; ++i) {
    const double u = number(0, 1), v = number(0, 1), h = 1e-6;
    const surface_point found = bezier_patch_at(rows, u, v);
    BOOST_TEST(near(found.position, expected(u, v)));
    const vector normal = cross(expected(u + h, v) - expected(u - h, v), expected(u, v + h) - expected(u, v - h));
    BOOST_TEST(near(found.normal, normalized(normal), 1e-6));
  }

  const mesh drawn = bezier_patch(rows).within(0.05);
  const mesh_data& data = drawn.data();
  for (std::size_t i = 0; i < data.indices.size(); i += 3) {
    const texture_coordinate a = data.texture_coordinates[data.indices[i]],
                             b = data.texture_coordinates[data.indices[i + 2]];
    const vector middle = (corner_of(data, i) + corner_of(data, i + 2)) / 2;
    BOOST_REQUIRE(near(point{} + middle, expected((a.u + b.u) / 2, (a.v + b.v) / 2), 0.05));
  }

  rows[3].fill({0, 9, 0});
  BOOST_CHECK_CLOSE(length(bezier_patch_at(rows, 0.3, 1).normal), 1, 1e-9);
}

BOOST_AUTO_TEST_CASE(a_b_spline_patch_weighs_a_control_point_by_four_ninths) {
  std::vector<std::vector<point>> net(5);
  for (int i = 0; i < 35; ++i) net[i / 7].emplace_back(i % 7, i / 7, i == 17 ? 9 : 0);
  const mesh drawn = b_spline_patch(net);
  BOOST_TEST(near(drawn.bounds().min, {0, 0, 0}, 1e-6));
  BOOST_TEST(near(drawn.bounds().max, {6, 4, 4}, 1e-6));
  BOOST_TEST(has_sound_normals(drawn));
  net[2].pop_back();
  BOOST_CHECK_THROW(b_spline_patch(net), error);
}

BOOST_AUTO_TEST_CASE(a_plate_with_many_holes_is_a_closed_solid) {
  std::vector<std::vector<point_2d>> holes(100);
  for (int row = 0; row < 10; ++row) {
    for (int column = 0; column < 10; ++column)
      holes[10 * row + column] = regular_polygon(point_2d(column, row), 0.25, 4);
  }
  check_solid("plate", extrusion({{-1, -1}, {10, -1}, {10, 10}, {-1, 10}}, holes, 2), 2 * (121 - 100 * 0.125), 1e-4);
}

BOOST_AUTO_TEST_CASE(ready_made_shapes_share_their_meshes) {
  const mesh held = torus(0.2).within(1e-3);
  for (int i = 0; i < 100; ++i) BOOST_REQUIRE(torus(0.3 + i / 1000.0, 48) != held);
  BOOST_CHECK(torus(0.2).within(1e-3) == held);
  BOOST_CHECK(sphere(9) == sphere(9) && cylinder(9) == cylinder(9) && cone(9) == cone(9));
  BOOST_CHECK(axes() == axes() && grid(3) == grid(3) && grid(3) != grid(4));
}

BOOST_AUTO_TEST_CASE(a_ready_made_mesh_that_nobody_holds_makes_way) {
  const std::weak_ptr<const void> large = cylinder(20'000).identity();
  cylinder(101);
  BOOST_TEST(large.expired());
}

BOOST_AUTO_TEST_CASE(a_surface_that_is_straight_one_way_has_triangles_in_proportion_to_its_segments) {
  BOOST_TEST(cone(3600).primitive_count() == 24 * 3600U);
  check_solid("cone", cone(360), std::numbers::pi / 12, 0.01);

  // The parabola z = x², for x from 0 to 3, pulled along y.
  patch_controls rows;
  for (int row = 0; row < 4; ++row) {
    for (int column = 0; column < 4; ++column) rows[row][column] = point(column, row, std::array{0, 0, 3, 9}[column]);
  }
  const mesh trough = bezier_patch(rows).within(1e-3);
  const double cells = static_cast<double>(trough.primitive_count()) / 2;
  BOOST_TEST(9 / (4 * cells * cells) <= 1e-3);
  BOOST_TEST(cells <= 96);
}

BOOST_AUTO_TEST_CASE(absurd_detail_is_refused_at_once) {
  for (const int count : {std::numeric_limits<int>::min(), std::numeric_limits<int>::max()}) {
    BOOST_CHECK_THROW(sphere(count), error);
    BOOST_CHECK_THROW(cone(count), error);
    BOOST_CHECK_THROW(revolution({{0, 0}, {1, 1}}, count), error);
    BOOST_CHECK_THROW(grid(count), error);
  }
}

BOOST_AUTO_TEST_SUITE_END()
