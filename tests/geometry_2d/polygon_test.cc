#include <l3d/error.h>
#include <l3d/geometry/clipping.h>
#include <l3d/geometry/polygon.h>
#include <l3d/geometry/triangulation.h>

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <numeric>

#include "l3d/geometry/sweeping/sweeps.h"
#include "tests/support/flat_checks.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

using corner_list = std::vector<point_2d>;

corner_list on_a_grid(random_values& random, int count, int side) {
  corner_list corners(count);
  for (point_2d& p : corners) p = point_2d(random.index(side), random.index(side));
  return corners;
}

bool lies_on(const point_2d& p, const point_2d& a, const point_2d& b) {
  return turn_at(a, b, p) == 0 && dot(a - p, b - p) <= 0;
}

/// The definition, pair by pair, for polygons with no edge of length 0.
bool is_simple_by_definition(const corner_list& corners) {
  const std::size_t n = corners.size();
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < n; ++j) {
      const point_2d &a = corners[i], &b = corners[(i + 1) % n], &c = corners[j], &d = corners[(j + 1) % n];
      if (j != i && j != (i + 1) % n && lies_on(c, a, b)) return false;
      if (turn_at(a, b, c) * turn_at(a, b, d) < 0 && turn_at(c, d, a) * turn_at(c, d, b) < 0) return false;
    }
  }
  return true;
}

/// Triangles that all wind one way and have the polygon's area cannot overlap.
bool tiles_area(const corner_list& corners, const std::vector<std::uint32_t>& triangles, double area) {
  double unsigned_sum = 0, sum = 0;
  for (std::size_t i = 0; i < triangles.size(); i += 3) {
    const double part = turn_at(corners[triangles[i]], corners[triangles[i + 1]], corners[triangles[i + 2]]) / 2;
    sum += part;
    unsigned_sum += std::abs(part);
  }
  return std::abs(sum - area) < 1e-9 * std::abs(area) && unsigned_sum < std::abs(area) * (1 + 1e-9);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(polygons)

BOOST_AUTO_TEST_CASE(a_regular_hexagon_has_its_area) {
  BOOST_TEST(signed_area(regular_polygon({3, 4}, 2, 6)) == 6 * std::sqrt(3), boost::test_tools::tolerance(1e-12));
  BOOST_TEST(near(regular_polygon({3, 4}, 2, 6, 90_deg)[0], point_2d{3, 6}));
  BOOST_CHECK_THROW(regular_polygon({}, 1, 2), error);
}

BOOST_AUTO_TEST_CASE(convex_and_simple_are_told_apart) {
  const corner_list five = regular_polygon({}, 1, 5), star{five[0], five[2], five[4], five[1], five[3]};
  const corner_list dart{{0, 0}, {2, 1}, {4, 0}, {2, 4}},
      padded{{0, 0}, {0, 0}, {0, 2}, {2, 2}, {2, 0}, {1, 0}, {0, 0}};
  BOOST_TEST((is_convex(five) && is_simple(five) && is_convex(padded) && is_simple(padded)));
  BOOST_TEST((!is_convex(dart) && is_simple(dart) && !is_convex(star) && !is_simple(star)));
  BOOST_TEST(winding_number(star, {0, 0}) == 2);
  for (const corner_list& none : {corner_list{}, {{0, 0}, {1, 1}, {2, 2}}, {{0, 0}, {1, 0}, {not_a_number, 1}}}) {
    BOOST_TEST((!is_convex(none) && !is_simple(none)));
  }
}

BOOST_AUTO_TEST_CASE(simple_polygons_on_a_coarse_grid_are_found_and_triangulated) {
  random_values random;
  int simple = 0;
  for (int trial = 0; trial < 30'000; ++trial) {
    const corner_list corners = on_a_grid(random, 4 + trial % 6, 4 + trial % 5);
    if (std::ranges::adjacent_find(corners) != corners.end() || corners.front() == corners.back()) continue;
    const std::vector<std::uint32_t> triangles = triangulate(corners);
    BOOST_REQUIRE(triangles.size() == 3 * (corners.size() - 2));
    BOOST_REQUIRE(is_simple(corners) == is_simple_by_definition(corners));
    if (!is_simple(corners)) continue;
    ++simple;
    BOOST_REQUIRE(tiles_area(corners, triangles, signed_area(corners)));
  }
  BOOST_TEST(simple > 1000);
}

BOOST_AUTO_TEST_CASE(a_long_spiral_is_triangulated) {
  constexpr int steps = 20'000;
  corner_list spiral(2 * steps);
  for (int i = 0; i < steps; ++i) {
    const vector_2d ray{std::cos(i * 0.05), std::sin(i * 0.05)};
    spiral[i] = point_2d{} + ray * (20 + i * 0.05);
    spiral[2 * steps - 1 - i] = spiral[i] - ray * 2;
  }
  BOOST_TEST(is_simple(spiral));
  BOOST_TEST(tiles_area(spiral, triangulate(spiral), signed_area(spiral)));
}

BOOST_AUTO_TEST_CASE(holes_are_left_open) {
  random_values random;
  for (int trial = 0; trial < 1000; ++trial) {
    corner_list all =
        trial % 3 == 0 ? corner_list{{-20, -20}, {20, -20}, {20, 20}, {-20, 20}} : random_star(random, 24, {}, 18, 40);
    double area = signed_area(all);
    if (trial % 2 == 0) std::ranges::reverse(all);
    const corner_list outer = all;
    std::vector<corner_list> holes;
    for (int cell = 0; cell < 9; ++cell) {
      const point_2d center = pixel{cell % 3 * 8 - 8, cell / 3 * 8 - 8}.center();
      const auto square = box_2d{center, center}.grown(1 + random.index(3)).corners();
      if (random.index(3) == 0) continue;
      holes.push_back(trial % 5 < 2 ? corner_list(square.begin(), square.end())
                                    : random_star(random, 7, center, 1, 3.9));
      area -= signed_area(holes.back());
      all.insert(all.end(), holes.back().begin(), holes.back().end());
    }
    BOOST_REQUIRE(tiles_area(all, triangulate(outer, holes), trial % 2 == 0 ? -area : area));
  }
}

// `triangulate` would hide a failure of the sweep by cutting ears, so each way is tried alone.
BOOST_AUTO_TEST_CASE(both_sweeps_cope_with_corners_in_line_and_repeated) {
  random_values random;
  for (int trial = 0; trial < 300; ++trial) {
    ringed_polygon polygon;
    double area = 0;
    const auto add_ring = [&](corner_list corners, double sign) {
      if (signed_area(corners) * sign < 0) std::ranges::reverse(corners);
      area += signed_area(corners);
      if (random.index(4) == 0) corners.push_back(corners.front());
      index_ring& ring = polygon.rings.emplace_back(corners.size());
      std::iota(ring.begin(), ring.end(), polygon.points.size());
      polygon.points.append_range(corners);
    };
    add_ring(trial % 2 == 0 ? corner_list{{-1, -1}, {5, -1}, {16, -1}, {16, 16}, {-1, 16}, {-1, 5}}
                            : random_star(random, 24, {8, 8}, 15, 40),
             1);
    for (int cell = 0; cell < 16; ++cell) {
      corner_list hole = on_a_grid(random, 3 + random.index(4), 4);
      for (point_2d& p : hole) p += vector_2d(cell % 4 * 4, cell - cell % 4);
      if (is_simple(hole)) add_ring(hole, -1);
    }
    const std::vector<std::uint32_t> triangles = sweep_into_triangles(polygon);
    BOOST_REQUIRE(tiles_area(polygon.points, triangles, area));
    BOOST_REQUIRE_EQUAL(triangles.size() / 3, polygon.points.size() + 2 * polygon.rings.size() - 4);

    corner_list joined;
    for (const std::uint32_t index : join_by_slits(polygon)) joined.push_back(polygon.points[index]);
    BOOST_REQUIRE(tiles_area(joined, triangulate(joined), area));
  }
}

BOOST_AUTO_TEST_CASE(any_tangle_with_any_holes_gives_triangles_of_its_own_corners) {
  random_values random;
  for (int trial = 0; trial < 300; ++trial) {
    const corner_list tangle = on_a_grid(random, 3 + random.index(100), 1 + random.index(9));
    BOOST_REQUIRE_EQUAL(triangulate(tangle).size(), 3 * (tangle.size() - 2));
    const std::vector holes{on_a_grid(random, 9, 12), on_a_grid(random, 2, 5), on_a_grid(random, 4, 2)};
    BOOST_REQUIRE_LT(std::ranges::max(triangulate(tangle, holes)), tangle.size() + 15);
  }
}

BOOST_AUTO_TEST_CASE(a_face_in_space_is_triangulated_in_its_own_plane) {
  random_values random;
  for (int trial = 0; trial < 100; ++trial) {
    const corner_list flat = random_star(random, 15, {}, 0.2, 3);
    const matrix placement = random.affine();
    std::vector<point> face;
    for (const point_2d& p : flat) face.push_back(placement * point{p.x, p.y, 0});
    BOOST_REQUIRE(tiles_area(flat, triangulate(face), signed_area(flat)));
  }
  BOOST_TEST(triangulate(corner_list{{0, 0}, {infinite, 0}, {1, not_a_number}, {0, 1}}).size() == 6);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(clipping)

BOOST_AUTO_TEST_CASE(both_line_clippers_give_known_answers) {
  constexpr box_2d window{{0, 0}, {10, 10}};
  for (const auto clip : {+[](const segment_2d& line, const box_2d& box) { return clip_cohen_sutherland(line, box); },
                          clip_liang_barsky}) {
    const segment_2d cut = clip({{-5, 3}, {15, 9}}, window).value();
    BOOST_TEST((near(cut.from, point_2d{0, 4.5}) && near(cut.to, point_2d{10, 7.5})));
    BOOST_TEST(near(clip({{-1e10, -1e10 + 2}, {1e10, 1e10 + 2}}, window).value().from, point_2d{0, 2}, 1e-5));
    BOOST_TEST(clip({{0, -1}, {0, 11}}, window).has_value());
    BOOST_TEST(clip({{3, 3}, {3, 3}}, window).has_value());
    BOOST_TEST(!clip({{-3, 8}, {2, 14}}, window).has_value());
    BOOST_TEST(!clip({{5, 5}, {infinite, 5}}, window).has_value());
    BOOST_TEST(!clip({{5, not_a_number}, {5, 5}}, window).has_value());
  }
}

BOOST_AUTO_TEST_CASE(the_line_clippers_agree) {
  random_values random;
  for (int trial = 0; trial < 5000; ++trial) {
    const corner_list ends = trial % 2 == 0 ? random_points(random, 2, 0, 9) : on_a_grid(random, 2, 10);
    constexpr box_2d window{{3, 2}, {6, 7}};
    const auto a = clip_cohen_sutherland({ends[0], ends[1]}, window), b = clip_liang_barsky({ends[0], ends[1]}, window);
    BOOST_REQUIRE(a.has_value() == b.has_value());
    if (a) BOOST_REQUIRE(distance(a->from, b->from) + distance(a->to, b->to) < 1e-9);
  }
}

BOOST_AUTO_TEST_CASE(a_clipped_polygon_keeps_its_winding_inside_the_window_and_has_none_outside) {
  random_values random;
  for (int trial = 0; trial < 300; ++trial) {
    const corner_list shape = random_points(random, 8, -5, 5);
    corner_list window = regular_polygon({0.5, 0}, 3, 3 + trial % 5, random.turn());
    if (trial % 2 == 0) std::ranges::reverse(window);
    constexpr box_2d upright{{-1, -2}, {3, 1}};
    const corner_list cut = clip_sutherland_hodgman(shape, window), boxed = clip_sutherland_hodgman(shape, upright);
    for (const point_2d& p : random_points(random, 20, -5, 5)) {
      BOOST_REQUIRE(winding_number(cut, p) == (winding_number(window, p) != 0 ? winding_number(shape, p) : 0));
      BOOST_REQUIRE(winding_number(boxed, p) == (upright.contains(p) ? winding_number(shape, p) : 0));
    }
  }
  const corner_list dart{{0, 0}, {2, 1}, {4, 0}, {2, 4}};
  BOOST_CHECK_THROW(clip_sutherland_hodgman(dart, dart), error);
}

BOOST_AUTO_TEST_SUITE_END()
