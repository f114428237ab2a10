#include <l3d/geometry/shapes.h>
#include <l3d/math/projections.h>
#include <l3d/spatial/frustum.h>
#include <l3d/spatial/mesh_bvh.h>
#include <l3d/spatial/octree.h>

#include <boost/test/unit_test.hpp>
#include <set>

#include "tests/spatial/soup.h"
#include "tests/support/simd_levels.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

std::optional<mesh_hit> by_brute_force(const mesh& geometry, const ray& r, double limit) {
  std::optional<mesh_hit> nearest;
  for (std::size_t i = 0; i < geometry.primitive_count(); ++i) {
    const auto [a, b, c] = corners_of(geometry.data(), i);
    const std::optional<triangle_hit> at = intersection(r, a, b, c);
    if (at && at->t <= limit && (!nearest || at->t < nearest->t)) nearest = mesh_hit{*at, i};
  }
  return nearest;
}

bool require_as_brute_force(const mesh_bvh& tree, const ray& r, double limit = box::infinity) {
  const std::optional<mesh_hit> expected = by_brute_force(tree.mesh(), r, limit), found = tree.first_hit(r, limit);
  BOOST_REQUIRE_EQUAL(found.has_value(), expected.has_value());
  BOOST_REQUIRE_EQUAL(tree.hits_any(r, limit), expected.has_value());
  if (found) BOOST_REQUIRE_EQUAL(found->triangle, expected->triangle);
  return found.has_value();
}

box random_box(random_values& random, double size) {
  const point middle = random.place();
  return grown({middle, middle}, {random.number(0, size), random.number(0, size), random.number(0, size)});
}

}  // namespace

BOOST_AUTO_TEST_SUITE(hierarchies)

BOOST_AUTO_TEST_CASE(rays_find_what_brute_force_finds_at_any_scale) {
  for_each_simd_level([] {
    random_values random;
    for (const matrix& m : {matrix{}, scaling(1e-9), scaling(1e12), translation({1e5, 0, -1e5})}) {
      const mesh_bvh tree{random_triangles(random, 200, 3, m)};
      int hits = 0;
      for (int i = 0; i < 40; ++i) {
        const vector way = random.direction();
        const ray r = m * ray{random.place() - way * (i % 4 == 0 ? 1e6 : 1), way};
        hits += require_as_brute_force(tree, r, i % 2 == 0 ? box::infinity : random.number(0, 3)) ? 1 : 0;
      }
      BOOST_TEST(hits > 5);
    }
  });
}

BOOST_AUTO_TEST_CASE(rays_along_axes_and_through_corners_are_not_lost) {
  mesh_data blocks;
  for (int i = 0; i < 27; ++i) {
    const int row = i / 3 % 3;
    const int layer = i / 9;
    append(blocks, cube(), translation(vector(i % 3, row, layer)));
  }
  const mesh_bvh tree{mesh{blocks}};
  for (int i = 0; i < 49; ++i) {
    const double a = i % 7 * 0.5 - 0.5, b = static_cast<int>(i / 7) * 0.5 - 0.5;
    BOOST_TEST(require_as_brute_force(tree, {{a, b, 9}, {0, -0.0, -1}}));
    BOOST_TEST(require_as_brute_force(tree, {{-0.5, a, b}, {1, 0, 0}}, 0));
    BOOST_TEST(require_as_brute_force(tree, {{a + 4, 6.5, b + 4}, {-1, -1, -1}}));
  }
}

BOOST_AUTO_TEST_CASE(odd_meshes_and_rays_do_no_harm) {
  const double nan = std::nan("");
  BOOST_TEST(!mesh_bvh{mesh{}}.hits_any({}));
  BOOST_TEST(!mesh_bvh{cube()}.hits_any({{0, 0, 2}, {0, 0, 0}}));
  BOOST_TEST(!mesh_bvh{cube()}.hits_any({{0, nan, 2}}));

  mesh_data odd{.positions = {{nan, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
  for (int i = 0; i < 300; ++i) append(odd, square());
  for (int i = 1; i < 120; ++i) append(odd, square(), translation({std::ldexp(1, i), 0, 0}));
  const mesh_bvh tree{mesh{odd}};
  BOOST_TEST(require_as_brute_force(tree, {{0.1, 1, 0.2}, {0, -1, 0}}));
  BOOST_TEST(require_as_brute_force(tree, {{1024.1, 1, 0.2}, {0, -1, 0}}));
}

BOOST_AUTO_TEST_CASE(a_tree_that_threads_build_holds_every_item_once) {
  constexpr std::size_t count = 110'000;
  random_values random;
  const bvh tree{count, [&](std::size_t) { return random_box(random, 0.1); }};
  std::vector<int> visits(count);
  tree.trace(beam::standing_in(tree.bounds()), [&](std::size_t item) { ++visits[item]; });
  BOOST_TEST(std::ranges::count(visits, 1) == count);
}

BOOST_AUTO_TEST_CASE(an_octree_follows_boxes_that_move_come_and_go) {
  random_values random;
  octree tree{{{-4, -4, -4}, {4, 4, 4}}};
  std::vector<box> boxes(300);
  for (int round = 0; round < 60; ++round) {
    for (int i = 0; i < 100; ++i) {
      const int item = random.index(300), fate = random.index(round < 40 ? 8 : 2);
      boxes[item] = fate == 0   ? box{}
                    : fate == 1 ? translation(random.direction() / 50) * boxes[item]
                                : random_box(random, fate * 0.05);
      tree.place(item, boxes[item]);
    }
    const box wanted = random_box(random, 3);
    std::multiset<std::size_t> expected, found;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      if (overlaps(boxes[i], wanted)) expected.insert(i);
    }
    tree.search([&](const box& b) { return overlaps(b, wanted); }, [&](std::size_t item) { found.insert(item); });
    BOOST_REQUIRE(found == expected);
    BOOST_REQUIRE_EQUAL(tree.size(), boxes.size() - std::ranges::count_if(boxes, &box::empty));
  }
}

BOOST_AUTO_TEST_CASE(an_octree_spares_most_tests) {
  random_values random;
  octree tree{{{-5, -5, -5}, {5, 5, 5}}};
  for (std::size_t i = 0; i < 5000; ++i) tree.place(i, random_box(random, 0.02));
  int tests = 0;
  tree.search([&](const box& b) { return ++tests > 0 && b.contains({1, 2, 3}); }, [](std::size_t) {});
  BOOST_TEST(tests < 500);
}

BOOST_AUTO_TEST_CASE(a_frustum_holds_what_is_projected_into_its_window) {
  random_values random;
  const matrix to_clip = perspective(60_deg, 1.5, 0.1, 100) * look_at({1, 2, 3}, {});
  const box_2d window{{-0.5, -1}, {0.9, 0.4}};
  const view_frustum volume = view_frustum::through(window, to_clip);
  for (int i = 0; i < 500; ++i) {
    const box around = random_box(random, 0.5);
    const homogeneous clip = to_clip * homogeneous{around.min};
    const bool inside = clip.w > 0 && window.contains(point_2d{clip.x / clip.w, clip.y / clip.w});
    BOOST_REQUIRE_EQUAL(volume.contains(around.min), inside);
    if (inside) BOOST_REQUIRE(volume.may_overlap(around));
  }
}

BOOST_AUTO_TEST_SUITE_END()
