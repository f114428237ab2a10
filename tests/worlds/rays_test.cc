#include <l3d/geometry/shapes.h>
#include <l3d/scene/picking.h>
#include <l3d/scene/showing.h>
#include <l3d/spatial/mesh_bvh.h>

#include <boost/test/unit_test.hpp>

#include "tests/support/near.h"
#include "tests/support/random_values.h"
#include "tests/worlds/views.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

/// The t, instance and triangle of the first hit, from every triangle of every instance.
std::tuple<double, std::uint64_t, std::size_t> brute_force_hit(const node& root, const ray& r) {
  std::tuple<double, std::uint64_t, std::size_t> first{box::infinity, 0, 0};
  for (std::uint64_t id = 1; id <= root.counts().objects; ++id) {
    const node_path path = find_instance(root, id);
    const matrix m = composite(path);
    const mesh& geometry = static_cast<const object_node*>(path.back())->shape().standard_mesh();
    for (std::size_t i = 0; i < geometry.primitive_count(); ++i) {
      const auto [a, b, c] = corners_of(geometry.data(), i);
      if (const auto at = intersection(r, m * a, m * b, m * c)) first = std::min(first, {at->t, id, i});
    }
  }
  return first;
}

/// Turns its children, which lie within 1 of its origin, to face whoever looks.
class facing_group : public group_node {
 public:
  void show(showing& shown) const override {
    const sight& view = shown.view();
    shown.all(frame(origin(shown.to_world()), view.right(), view.up(), -view.forward()));
  }

 private:
  box measure() const override { return {{-1, -1, -1}, {1, 1, 1}}; }
};

}  // namespace

BOOST_AUTO_TEST_SUITE(rays_in_worlds)

BOOST_AUTO_TEST_CASE(a_large_group_gives_what_brute_force_gives_as_it_changes) {
  random_values random;
  transform_node root{random.affine()};
  const auto add = [&] {
    const matrix flat = random.index(10) == 0 ? scaling({1, 0, 1}) : matrix{};
    root.add_transform(random.affine() * flat)
        .add(random.index(2) == 0 && flat == matrix{} ? cube() : square(), {.cull = culling::none});
  };
  for (int i = 0; i < 70; ++i) add();
  int hits = 0;
  for (int round = 0; round < 120; ++round) {
    node& some = *root.children()[random.index(static_cast<int>(root.children().size()))];
    if (round % 10 == 9) static_cast<transform_node&>(some).apply(translation(random.direction()));
    if (round % 10 == 4) root.remove(some);
    if (round % 20 == 5) add();

    const point from = root.transform() * random.place();
    const ray r{from, root.transform() * random.place() - from};
    const auto [t, id, triangle] = brute_force_hit(root, r);
    const std::optional<hit> found = cast_ray(root, r);
    BOOST_REQUIRE_EQUAL(found.has_value(), id != 0);
    BOOST_REQUIRE_EQUAL(hits_any(root, r), id != 0);
    if (!found) continue;
    ++hits;
    BOOST_REQUIRE_EQUAL(found->instance, id);
    BOOST_REQUIRE_EQUAL(found->triangle, triangle);
    BOOST_REQUIRE(found->path == find_instance(root, id));
    BOOST_REQUIRE(near(found->position, r.at(t)));
    BOOST_REQUIRE(!cast_ray(root, r, t * 0.999) && !hits_any(root, r, t * 0.999) && hits_any(root, r, t * 1.001));
  }
  BOOST_TEST(hits > 40);
}

BOOST_AUTO_TEST_CASE(instances_share_a_tree_and_a_new_shape_gets_a_new_one) {
  group_node root;
  object_node &one = root.add(cube()), &other = root.add_transform(translation({5, 0, 0})).add(cube());
  BOOST_TEST(&one.tree_of(cube()) == &other.tree_of(cube()));
  const ray down{{0, 2, 0}, {0, -1, 0}};
  BOOST_TEST(cast_ray(root, down).value().t == 1.5);
  one.set_shape(square());
  BOOST_TEST(cast_ray(root, down).value().t == 2);
}

BOOST_AUTO_TEST_CASE(what_a_group_shows_is_what_is_drawn_and_picked) {
  world scene;
  scene.add(std::make_shared<facing_group>())
      .add_transform(rotation_x(90_deg))
      .add(square(), {.shading = shading::unlit});
  random_values random;
  for (int i = 0; i < 5; ++i) {
    const vector away = normalized(random.direction());
    scene.camera().look_at(point{} + away * 3, {});
    const snapshot seen{scene, scene.camera()};
    BOOST_TEST(std::ranges::count(seen.ids, 1U) == 24 * 24);  // 60 / (2 · 3 · tan 22.5°) is 24.1.
    BOOST_TEST(near(pick(scene, {45, 25}, {0, 0, snapshot::width, snapshot::height}).value().normal, away));
  }
}

BOOST_AUTO_TEST_SUITE_END()
