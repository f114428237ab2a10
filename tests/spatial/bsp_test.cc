#include <l3d/error.h>
#include <l3d/geometry/guides.h>
#include <l3d/geometry/shapes.h>
#include <l3d/spatial/bsp_tree.h>
#include <l3d/spatial/mesh_bvh.h>

#include <boost/test/unit_test.hpp>

#include "tests/spatial/soup.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

double area_of(const mesh& geometry) {
  double sum = 0;
  for (std::size_t i = 0; i < geometry.primitive_count(); ++i)
    sum += length(face_normal(corners_of(geometry.data(), i))) / 2;
  return sum;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(bsp_trees)

BOOST_AUTO_TEST_CASE(cutting_keeps_the_area_and_blends_the_vertices) {
  random_values random;
  mesh_data data = random_triangles(random, 80, 8).data();
  for (const float3& p : data.positions) data.texture_coordinates.emplace_back(p.x + p.z, 2 * p.y);
  const bsp_tree tree{mesh{data}};
  double area = 0;
  std::size_t pieces = 0;
  for (const bsp_tree::partition& each : tree.partitions()) {
    area += area_of(each.faces);
    pieces += each.faces.primitive_count();
    const mesh_data& faces = each.faces.data();
    for (std::size_t i = 0; i < faces.positions.size(); ++i) {
      BOOST_REQUIRE_SMALL(each.divider.signed_distance(faces.positions[i].as_point()), 1e-4);
      BOOST_REQUIRE_SMALL(faces.texture_coordinates[i].u - faces.positions[i].x - faces.positions[i].z, 1e-4F);
    }
  }
  BOOST_TEST(pieces > 80);
  BOOST_CHECK_CLOSE(area, area_of(mesh{data}), 1e-3);
}

BOOST_AUTO_TEST_CASE(along_any_line_of_sight_later_faces_are_nearer) {
  random_values random;
  const bsp_tree tree{random_triangles(random, 60, 10)};
  std::vector<mesh_bvh> faces;
  for (const bsp_tree::partition& each : tree.partitions()) faces.emplace_back(each.faces);
  int hits = 0;
  for (int i = 0; i < 100; ++i) {
    const vector way = random.direction();
    const bool parallel = i % 2 == 0;
    const ray sight{random.place() - way * (parallel ? 50 : 0), way};
    double nearest = box::infinity;
    tree.from_far_to_near(
        parallel ? homogeneous{-way} : homogeneous{sight.origin}, [](const box&) { return true; },
        [&](std::size_t number) {
          const std::optional<mesh_hit> at = faces[number].first_hit(sight);
          if (!at) return;
          BOOST_REQUIRE_LE(at->t, nearest + 1e-4);
          nearest = at->t;
          ++hits;
        });
  }
  BOOST_TEST(hits > 150);
}

BOOST_AUTO_TEST_CASE(solid_leaves_are_the_inside) {
  random_values random;
  const bsp_tree ring{torus(0.3, 40)};
  for (int i = 0; i < 3000; ++i) {
    const point p = point{} + random.direction() / 9;
    const double from_core = std::hypot(std::hypot(p.x, p.z) - 0.35, p.y);
    if (std::abs(from_core - 0.15) > 0.01) BOOST_REQUIRE_EQUAL(ring.is_solid(p), from_core < 0.15);
  }

  mesh_data room;
  append(room, cube(), scaling(-4));
  append(room, cube());
  const bsp_tree tree{mesh{room}};
  BOOST_TEST(tree.is_solid({}));
  BOOST_TEST(!tree.is_solid({1, 1, 1}));
  BOOST_TEST(tree.is_solid({3, 0, 0}));
}

BOOST_AUTO_TEST_CASE(a_fine_ball_stays_within_the_depth_and_lines_are_refused) {
  BOOST_TEST(bsp_tree{sphere(96)}.is_solid({0.1, 0.2, 0.3}));
  BOOST_TEST(!bsp_tree{mesh{}}.is_solid({}));
  BOOST_CHECK_THROW(bsp_tree{grid(1)}, error);
}

BOOST_AUTO_TEST_SUITE_END()
