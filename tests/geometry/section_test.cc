#include <l3d/geometry/section.h>
#include <l3d/geometry/shapes.h>
#include <l3d/geometry/trapezoids.h>
#include <l3d/math/transforms.h>
#include "tests/geometry/solid_checks.h"
#include "tests/support/random_values.h"

#include <boost/test/unit_test.hpp>
#include <numbers>

using namespace l3d;
using namespace l3d::testing;

namespace {

/// Adds the mesh as loose triangles. A mirroring transform turns it inside out.
void add_shell(mesh_data& to, const mesh& shell, const matrix& m = {}) {
  for (const std::uint32_t i : shell.data().indices)
    to.positions.emplace_back(m * shell.data().positions[i].as_point());
}

double section_area(const mesh_data& solid, const plane& cut) {
  const mesh_data cap = cross_section(solid, cut);
  double area = 0;
  for (std::size_t i = 0; i < cap.indices.size(); i += 3) {
    const vector a = corner_of(cap, i), b = corner_of(cap, i + 1), c = corner_of(cap, i + 2);
    const double facing_back = -dot(cross(b - a, c - a), cut.normal()) / 2;
    BOOST_REQUIRE(facing_back > -1e-6);
    BOOST_REQUIRE(std::abs(cut.signed_distance(point{} + a)) < 1e-5);
    BOOST_REQUIRE(cap.normals.at(cap.indices[i]) == float3{-cut.normal()});
    area += facing_back;
  }
  return area;
}

plane level_at(double y) { return {{0, y, 0}, vector{0, 1, 0}}; }

}  // namespace

BOOST_AUTO_TEST_SUITE(sections)

BOOST_AUTO_TEST_CASE(a_cube_gives_a_square_a_hexagon_and_a_triangle) {
  BOOST_CHECK_CLOSE(section_area(cube().data(), level_at(0.1)), 1, 1e-3);
  BOOST_CHECK_CLOSE(section_area(cube().data(), {{}, vector{1, 1, 1}}), 3 * std::sqrt(3) / 4, 1e-3);
  BOOST_CHECK_CLOSE(section_area(cube().data(), {{0.5, 0.5, -0.5}, vector{1, 1, 1}}), std::sqrt(3) / 2, 1e-3);
  BOOST_CHECK_CLOSE(section_area(cube().data(), {{}, vector{1, 1, 0}}), std::sqrt(2), 1e-3);
}

BOOST_AUTO_TEST_CASE(a_face_on_the_plane_counts_as_cut_away) {
  BOOST_CHECK_CLOSE(section_area(cube().data(), level_at(-0.5)), 1, 1e-3);
  BOOST_TEST(section_area(cube().data(), level_at(0.5)) == 0);
  BOOST_TEST(section_area(cube().data(), level_at(-0.6)) == 0);
}

BOOST_AUTO_TEST_CASE(a_torus_gives_a_ring_or_two_discs) {
  const mesh ring = torus(0.25, 128);
  BOOST_CHECK_CLOSE(section_area(ring.data(), level_at(0)), std::numbers::pi * (0.25 - 0.0625), 0.5);
  BOOST_CHECK_CLOSE(section_area(ring.data(), {{}, vector{0, 0, 1}}), 2 * std::numbers::pi / 64, 0.5);
}

BOOST_AUTO_TEST_CASE(shells_merge_and_cavities_hold_islands) {
  mesh_data overlapping, nested;
  add_shell(overlapping, cube());
  add_shell(overlapping, cube(), rotation_y(45_deg));
  add_shell(overlapping, cube());
  BOOST_CHECK_CLOSE(section_area(overlapping, level_at(0.2)), 4 - 2 * std::sqrt(2), 1e-3);
  for (const double size : {3, -2, 1}) add_shell(nested, cube(), scaling(size));
  BOOST_CHECK_CLOSE(section_area(nested, level_at(0.2)), 9 - 4 + 1, 1e-3);
}

BOOST_AUTO_TEST_CASE(an_open_outline_gives_nothing_and_a_flipped_triangle_does_no_harm) {
  mesh_data solid;
  add_shell(solid, cube());
  for (std::size_t i = 0; i < solid.positions.size(); i += 3) {
    mesh_data flipped = solid, open = solid;
    std::swap(flipped.positions[i], flipped.positions[i + 1]);
    BOOST_CHECK_CLOSE(section_area(flipped, level_at(0.1)), 1, 1e-3);
    const bool is_cut =
        solid.positions[i].y != solid.positions[i + 1].y || solid.positions[i].y != solid.positions[i + 2].y;
    open.positions.erase(open.positions.begin() + i, open.positions.begin() + i + 3);
    add_shell(open, cube(), translation({3, 0, 0}));
    BOOST_CHECK_CLOSE(section_area(open, level_at(0.1)), is_cut ? 1 : 2, 1e-3);
  }
}

BOOST_AUTO_TEST_CASE(seams_that_differ_by_rounding_close) {
  random_values random;
  mesh_data ball;
  add_shell(ball, sphere(48));
  for (float3& p : ball.positions) p = p.as_point() + random.direction() * 4e-8;
  BOOST_CHECK_CLOSE(section_area(ball, level_at(0)), std::numbers::pi / 4, 1);
  for (int i = 0; i < 30; ++i) {
    const point corner = ball.positions[random.index(static_cast<int>(ball.positions.size()))].as_point();
    const plane cut{corner, random.direction()};
    BOOST_TEST(std::abs(section_area(ball, cut) - std::numbers::pi * (0.25 - cut.offset() * cut.offset())) < 0.008);
  }
}

BOOST_AUTO_TEST_CASE(filling_triangles_cover_the_inside_once) {
  random_values random;
  for (int round = 0; round < 40; ++round) {
    std::vector<point_2d> corners(12);
    for (point_2d& p : corners)
      p = round % 4 < 2 ? point_2d{random.number(), random.number()} : point_2d(random.index(5), random.index(5));
    outline contours;
    contours.add(corners);
    contours.end_contour();
    const fill_rule rule = round % 2 == 0 ? fill_rule::non_zero : fill_rule::even_odd;
    const std::vector<point_2d> triangles = filling_triangles(contours, rule);
    for (int i = 0; i < 50; ++i) {
      const point_2d p{random.number(), random.number()};
      int covers = 0;
      for (std::size_t k = 0; k < triangles.size(); k += 3)
        covers += winding_number(std::span{triangles}.subspan(k, 3), p);
      BOOST_REQUIRE_EQUAL(covers, is_inside(winding_number(corners, p), rule) ? 1 : 0);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
