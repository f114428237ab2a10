#include <l3d/error.h>
#include <l3d/geometry/guides.h>
#include <l3d/geometry/mesh_pool.h>
#include <l3d/geometry/normals.h>
#include <l3d/geometry/polyhedra.h>
#include <l3d/geometry/shapes.h>
#include <l3d/geometry/surface.h>

#include <boost/test/unit_test.hpp>
#include <numbers>

#include "tests/geometry/solid_checks.h"
#include "tests/support/near.h"
#include "tests/support/random_values.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

/// As an STL file has it: three positions of its own for each triangle, and nothing else.
mesh_data loose_triangles(const mesh& solid) {
  mesh_data loose;
  for (const std::uint32_t index : solid.data().indices) loose.positions.push_back(solid.data().positions[index]);
  return loose;
}

bool has_vertex(const mesh& solid, const point& position, const vector& normal, texture_coordinate wanted) {
  const mesh_data& data = solid.data();
  for (std::size_t i = 0; i < data.positions.size(); ++i) {
    if (near(data.positions[i].as_point(), position, 1e-6) && near(data.normals[i].as_vector(), normal, 1e-6) &&
        data.texture_coordinates[i] == wanted) {
      return true;
    }
  }
  return false;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(meshes)

BOOST_AUTO_TEST_CASE(a_faulty_mesh_is_refused_when_it_is_made) {
  const std::vector<float3> three{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  BOOST_CHECK_THROW(mesh({.positions = three, .indices = {0, 1, 3}}), error);
  BOOST_CHECK_THROW(mesh({.positions = three, .indices = {0, 1}}), error);
  BOOST_CHECK_THROW(mesh({.positions = three, .kind = primitive::lines}), error);
  BOOST_CHECK_THROW(mesh({.positions = three, .colors = {red}}), error);
  BOOST_CHECK_THROW(with_normals({.positions = three, .indices = {0, 1, 3}}), error);
  BOOST_TEST(mesh({.positions = three}).primitive_count() == 1U);
  BOOST_TEST(with_normals({}).positions.empty());
}

BOOST_AUTO_TEST_CASE(bounds_leave_out_what_is_not_finite) {
  const mesh dots{
      {.positions = {{1, 2, 3}, {box::infinity, 0, 0}, {0, std::nan(""), 9}, {-1, 5, 0}}, .kind = primitive::points}};
  BOOST_CHECK(dots.bounds().min == point(-1, 2, 0) && dots.bounds().max == point(1, 5, 3));
  BOOST_TEST(mesh{}.bounds().empty());
}

BOOST_AUTO_TEST_CASE(unit_shapes_are_closed_and_have_their_volumes) {
  constexpr double pi = std::numbers::pi;
  check_solid("cube", cube(), 1, 1e-6);
  check_solid("sphere", sphere(), pi / 6, 1);
  check_solid("odd sphere", sphere(33), pi / 6, 2);
  check_solid("cylinder", cylinder(), pi / 4, 0.5);
  check_solid("cone", cone(), pi / 12, 0.5);
  check_solid("torus", torus(0.2), 2 * pi * pi * 0.4 * 0.1 * 0.1, 2);
  BOOST_CHECK_THROW(sphere(2), error);
  BOOST_CHECK_THROW(torus(0.6), error);
  BOOST_CHECK(sphere() == sphere() && cube() == cube());
}

BOOST_AUTO_TEST_CASE(regular_solids_have_their_volumes) {
  const double root3 = std::sqrt(3), root5 = std::sqrt(5), cubed_radius = 0.125;
  check_solid("tetrahedron", tetrahedron(), 8 * root3 / 27 * cubed_radius, 1e-4);
  check_solid("octahedron", octahedron(), 4.0 / 3 * cubed_radius, 1e-4);
  check_solid("dodecahedron", dodecahedron(), 2 * root3 * (5 + root5) / 9 * cubed_radius, 1e-4);
  check_solid("icosahedron", icosahedron(), 2 * std::sqrt(10 + 2 * root5) / 3 * cubed_radius, 1e-4);
  BOOST_TEST(dodecahedron().primitive_count() == 36U);
}

BOOST_AUTO_TEST_CASE(textures_lie_as_the_header_says) {
  BOOST_TEST(has_vertex(cube(), {-0.5, 0.5, 0.5}, {0, 0, 1}, {0, 1}));
  BOOST_TEST(has_vertex(cube(), {0.5, 0.5, 0.5}, {1, 0, 0}, {0, 1}));
  BOOST_TEST(has_vertex(cube(), {-0.5, 0.5, -0.5}, {0, 1, 0}, {0, 1}));
  BOOST_TEST(has_vertex(cube(), {-0.5, -0.5, 0.5}, {0, -1, 0}, {0, 1}));
  BOOST_TEST(has_vertex(sphere(), {0, 0, 0.5}, {0, 0, 1}, {0.75, 0.5}));
  BOOST_TEST(has_vertex(cylinder(), {0, 0.5, -0.5}, {0, 0, -1}, {0.25, 1}));
  BOOST_TEST(has_vertex(cylinder(), {0, 0.5, -0.5}, {0, 1, 0}, {0.5, 1}));
  BOOST_TEST(has_vertex(cone(), {0, -0.5, 0.5}, {0, -1, 0}, {0.5, 1}));
  BOOST_TEST(has_vertex(cone(), {-0.25, 0, 0}, normalized(vector{-2, 1, 0}), {0.5, 0.5}));
}

BOOST_AUTO_TEST_CASE(curved_shapes_keep_within_the_tolerance) {
  const auto check = [](const shape& form, const auto& distance_from_surface) {
    for (const double tolerance : {0.1, 0.01, 0.001}) {
      const mesh_data& data = form.within(tolerance).data();
      double worst = 0;
      for (std::size_t i = 0; i < data.indices.size(); ++i) {
        const vector middle = (corner_of(data, i) + corner_of(data, i - i % 3 + (i + 1) % 3)) / 2;
        worst = std::max(worst, std::abs(distance_from_surface(middle)));
      }
      BOOST_TEST((worst <= tolerance && worst > tolerance / 4), worst << " against " << tolerance);
    }
  };
  check(sphere(), [](const vector& v) { return length(v) - 0.5; });
  check(cylinder(), [](const vector& v) { return v.y == 0 ? length(v) - 0.5 : 0; });
  check(torus(0.2), [](const vector& v) { return std::hypot(std::hypot(v.x, v.z) - 0.4, v.y) - 0.1; });
}

BOOST_AUTO_TEST_CASE(appending_keeps_the_outside_out) {
  random_values random;
  for (int i = 0; i < 10; ++i) {
    const matrix placement = random.affine();
    mesh_data moved;
    append(moved, cube().data(), placement);
    check_solid("moved cube", mesh{moved}, std::abs(determinant(placement)), 0.01);
  }
  mesh_data solid = cube().data();
  BOOST_CHECK_THROW(append(solid, grid(1).data()), error);
}

BOOST_AUTO_TEST_CASE(guides_reach_where_they_should) {
  BOOST_CHECK_CLOSE(arrow({1, 0, 0}, {1, -3, 0}).bounds().min.y, -3, 1e-4);
  BOOST_TEST(arrow({1, 1, 1}, {1, 1, 1}).primitive_count() == 0U);
  BOOST_TEST(near(axes().bounds().max, {1, 1, 1}, 1e-6));
  BOOST_TEST(grid(2).primitive_count() == 10U);
  const mesh edges = edges_between(cube().bounds().corners());
  for (std::size_t i = 0; i < 24; i += 2)
    BOOST_TEST(length(corner_of(edges.data(), i) - corner_of(edges.data(), i + 1)) == 1);
}

BOOST_AUTO_TEST_CASE(the_crease_angle_decides_which_edges_are_sharp) {
  BOOST_TEST(welded(loose_triangles(cube())).positions.size() == 8U);
  const mesh sharp{with_normals(loose_triangles(cube()), 89_deg)};
  BOOST_TEST(sharp.data().positions.size() == 24U);
  BOOST_TEST(has_sound_normals(sharp));

  const mesh_data round = with_normals(loose_triangles(cube()), 90_deg);
  BOOST_REQUIRE_EQUAL(round.positions.size(), 8U);
  for (int i = 0; i < 8; ++i)
    BOOST_TEST(near(round.normals[i].as_vector(), normalized(round.positions[i].as_vector()), 1e-6));
}

BOOST_AUTO_TEST_CASE(computed_normals_match_the_true_ones) {
  for (const mesh& solid : {cylinder(24), sphere(32), torus(0.3, 40), cylinder(20'000)}) {
    for (const mesh_data& given : {solid.data(), loose_triangles(solid)}) {
      const mesh_data found = with_normals(given);
      BOOST_REQUIRE_EQUAL(found.indices.size(), solid.data().indices.size());
      double worst = 0;
      for (std::size_t i = 0; i < found.indices.size(); ++i) {
        const vector truth = solid.data().normals[solid.data().indices[i]].as_vector();
        worst = std::max(worst, length(found.normals[found.indices[i]].as_vector() - truth));
      }
      BOOST_TEST(worst < 0.02);
      BOOST_TEST(found.positions.size() <= solid.data().positions.size());
    }
  }
}

BOOST_AUTO_TEST_CASE(faces_without_area_spoil_no_normals) {
  mesh_data data = loose_triangles(square());
  const float3 corner = data.positions[0], other = data.positions[1];
  data.positions.insert(data.positions.end(), {corner, corner, other, corner, other, {std::nan(""), 0, 0}});
  const mesh_data found = with_normals(data);
  for (std::size_t i = 0; i < 6; ++i) BOOST_CHECK(found.normals[found.indices[i]] == float3(0, 1, 0));
  for (const float3& normal : found.normals) BOOST_TEST(length(normal.as_vector()) == 1);
}

BOOST_AUTO_TEST_CASE(a_pool_uses_again_only_what_was_let_go) {
  const mesh_data first{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
  const mesh_data second{.positions = {{5, 5, 5}, {6, 6, 6}}, .kind = primitive::lines};
  mesh kept;
  {
    mesh_pool pool;
    mesh made = pool.copy_of(first);
    const float3* const memory = made.data().positions.data();
    const std::weak_ptr<const void> identity = made.identity();
    made = mesh{};

    kept = pool.copy_of(second);
    BOOST_TEST(kept.data().positions.data() == memory);
    BOOST_TEST(identity.expired());
    for (int frame = 0; frame < 3; ++frame) BOOST_CHECK(pool.copy_of(first).data().positions == first.positions);
    BOOST_CHECK_THROW(pool.copy_of({.positions = first.positions, .indices = {0, 1, 3}}), error);
    BOOST_TEST(pool.copy_of(first).primitive_count() == 1U);
  }
  BOOST_CHECK(kept.data().positions == second.positions);
  BOOST_CHECK(kept.data().indices == (std::vector<std::uint32_t>{0, 1}));
  BOOST_CHECK(kept.bounds().min == (point{5, 5, 5}));
}

BOOST_AUTO_TEST_CASE(a_faulty_part_is_refused_before_its_indices_can_reach_the_next) {
  mesh_data whole;
  BOOST_CHECK_THROW(append(whole, {.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .indices = {0, 1, 4}}), error);
  BOOST_TEST(whole.positions.empty());
}

BOOST_AUTO_TEST_SUITE_END()
