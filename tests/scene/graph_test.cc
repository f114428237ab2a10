#include <l3d/error.h>
#include <l3d/geometry/shapes.h>
#include <l3d/scene/paths.h>
#include <l3d/scene/world.h>

#include <boost/test/unit_test.hpp>

#include "tests/support/near.h"
#include "tests/support/random_values.h"

using namespace l3d;
using testing::near;

namespace {

/// 2^levels copies of `leaf` in a row along x, one unit apart.
std::shared_ptr<group_node> doubled(std::shared_ptr<group_node> leaf, int levels) {
  for (int level = 0; level < levels; ++level) {
    auto pair = std::make_shared<group_node>();
    pair->add(leaf);
    pair->add_transform(translation({std::ldexp(1, level), 0, 0})).add(leaf);
    leaf = pair;
  }
  return leaf;
}

std::shared_ptr<group_node> group_with_cube() {
  auto group = std::make_shared<group_node>();
  group->add(cube());
  return group;
}

class scripted final : public object {
 public:
  explicit scripted(std::function<void(seconds)> script) : script_{std::move(script)} {}
  void update(seconds elapsed) override { script_(elapsed); }

 private:
  std::function<void(seconds)> script_;
};

/// What the graph would hold if it were expanded, found the slow way.
void expand(const node& at, const matrix& to_world, std::uint64_t& objects, box& bounds) {
  if (at.kind() == node_kind::object) {
    ++objects;
    bounds.include(to_world * cube().bounds());
    return;
  }
  for (const auto& child : at.as_group()->children()) expand(*child, placement_of(at, to_world), objects, bounds);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(scene_graph, testing::random_values)

BOOST_AUTO_TEST_CASE(the_composite_is_the_product_down_the_path_and_siblings_have_no_part_in_it) {
  const matrix m1 = affine(), m2 = affine(), m3 = affine(), m4 = affine(), m5 = affine();
  world scene;
  const object_node& first = scene.add_transform(m1).add(cube());
  transform_node& branch = scene.add_transform(m2);
  branch.add_transform(m3).add(cube());
  const object_node& last = branch.add_transform(m4).add_transform(m5).add(cube());
  BOOST_TEST(near(composite(find_path(scene, first)), m1));
  BOOST_TEST(near(composite(find_path(scene, last)), m2 * m4 * m5));
  BOOST_CHECK(find_instance(scene, 3) == find_path(scene, last));
  BOOST_TEST(find_instance(scene, 0).empty());
  BOOST_TEST(find_instance(scene, 4).empty());
}

BOOST_AUTO_TEST_CASE(a_cycle_is_refused) {
  world scene;
  group_node& top = scene.add_group();
  transform_node& bottom = top.add_group().add_transform();
  BOOST_CHECK_THROW(top.add(top), error);
  BOOST_CHECK_THROW(bottom.add(top), error);
  BOOST_TEST(bottom.children().empty());
  top.add(bottom);  // Two ways down to one node are no cycle.
  BOOST_CHECK_THROW(bottom.add(top), error);
  BOOST_CHECK_THROW(bottom.add(scene), error);
  BOOST_CHECK_THROW(top.add(std::shared_ptr<node>{}), error);
}

BOOST_AUTO_TEST_CASE(depth_is_limited_from_either_end) {
  const auto top = std::make_shared<group_node>();
  group_node* bottom = top.get();
  for (int depth = 2; depth < node::max_depth; ++depth) bottom = &bottom->add_transform(translation({1, 0, 0}));
  const object_node& leaf = bottom->add(cube());
  BOOST_TEST(top->bounds().max.x == node::max_depth - 1.5);
  BOOST_CHECK_THROW(bottom->add(group_with_cube()), error);
  world scene;
  BOOST_CHECK_THROW(scene.add(top), error);
  bottom->remove(leaf);
  BOOST_CHECK_NO_THROW(scene.add(top));
}

BOOST_AUTO_TEST_CASE(removing_children_keeps_the_rest_in_order) {
  std::mt19937 random{5};
  const std::array pool{group_with_cube(), group_with_cube(), group_with_cube(), group_with_cube(), group_with_cube()};
  group_node parent;
  std::vector<std::shared_ptr<node>> expected;
  for (int step = 0; step < 5000; ++step) {
    const std::shared_ptr<node> child = pool[random() % pool.size()];
    if (random() % 9 == 0) {
      parent.remove_if([&](const node& each) { return &each == child.get(); });
      std::erase(expected, child);
    } else if (random() % 3 == 0) {
      BOOST_REQUIRE_EQUAL(parent.remove(*child), std::erase(expected, child) > 0);
    } else {
      parent.add(expected.emplace_back(child));
    }
    BOOST_REQUIRE_EQUAL(child->parent_count(), std::ranges::count(expected, child));
    if (step % 7 == 0) BOOST_REQUIRE(parent.children() == expected);
  }
}

BOOST_AUTO_TEST_CASE(a_large_group_keeps_up_as_it_grows_changes_and_shrinks) {
  group_node parent;
  std::vector<std::shared_ptr<node>> expected;
  for (int step = 0; step < 3000; ++step) {
    const bool is_growing = step % 1000 < 500;
    const int count = static_cast<int>(expected.size());
    if (count == 0 || index(10) < (is_growing ? 7 : 1)) {
      transform_node& added = parent.add_transform(translation(direction() * 100));
      added.add(cube());
      expected.push_back(added.shared_from_this());
    } else if (const int place = index(count); index(4) == 0) {
      static_cast<transform_node&>(*parent.children()[place]).set_transform(translation(direction() * 100));
    } else {
      BOOST_REQUIRE(parent.children().at(place) == expected[place] && parent.children().back() == expected.back());
      parent.remove(*expected[place]);
      expected.erase(expected.begin() + place);
    }
    if (index(5) > 0) continue;
    box bounds;
    for (const auto& child : expected) bounds.include(placement_of(*child, {}) * cube().bounds());
    BOOST_REQUIRE(parent.bounds().min == bounds.min && parent.bounds().max == bounds.max);
    BOOST_REQUIRE_EQUAL(parent.counts().triangles, 12 * expected.size());
    BOOST_REQUIRE(parent.children() == expected);
    BOOST_REQUIRE(std::equal(expected.rbegin(), expected.rend(), parent.children().rbegin()));
  }
}

BOOST_AUTO_TEST_CASE(a_copy_of_the_children_outlasts_their_removal) {
  group_node parent;
  for (int i = 0; i < 5; ++i) parent.add(cube());
  const std::vector<std::shared_ptr<node>> as_vector = parent.children();
  const auto copy = parent.children();
  for (const auto& child : copy) parent.remove(*child);
  BOOST_TEST((parent.children().empty() && copy.size() == 5 && copy == as_vector));
  BOOST_CHECK_THROW(copy.at(5), std::out_of_range);
}

BOOST_AUTO_TEST_CASE(a_large_group_notices_the_loss_of_its_tallest_child) {
  const auto wide = std::make_shared<group_node>();
  for (int i = 0; i < 100; ++i) wide->add(cube());
  group_node& tall = wide->add_group();
  group_node* bottom = &tall;
  for (int depth = 2; depth < node::max_depth; ++depth) bottom = &bottom->add_group();
  group_node top;
  BOOST_CHECK_THROW(top.add(wide), error);
  tall.clear();
  BOOST_CHECK_NO_THROW(top.add(wide));
}

BOOST_AUTO_TEST_CASE(a_trillion_instances_are_measured_without_being_expanded) {
  const auto leaf = group_with_cube();
  const auto root = doubled(leaf, 40);
  const std::uint64_t count = std::uint64_t{1} << 40;
  BOOST_TEST(root->counts().objects == count);
  BOOST_TEST(root->counts().triangles == 12 * count);
  BOOST_TEST(root->bounds().max.x == count - 0.5);
  BOOST_TEST(near(origin(composite(find_instance(*root, 123'456'789))), {123'456'788, 0, 0}));
  BOOST_TEST(root->find("nobody") == nullptr);
  BOOST_TEST(tight_bounds(*root).max.x == count - 0.5);

  leaf->add(point_light{});
  std::vector<light> lights;
  BOOST_CHECK_THROW(collect_lights(*root, lights), error);
  BOOST_TEST(doubled(root, 40)->counts().objects == std::uint64_t{1} << 62);
}

BOOST_AUTO_TEST_CASE(counts_and_bounds_keep_up_with_random_edits) {
  std::vector<std::shared_ptr<transform_node>> nodes(12);
  for (auto& each : nodes) (each = std::make_shared<transform_node>())->add(cube());
  int refused = 0;
  for (int step = 0; step < 3000; ++step) {
    auto& chosen = nodes[index(12)];
    const auto other = nodes[index(12)];
    const int edit = index(20);
    if (edit < 5 && !find_path(*other, *chosen).empty()) {
      BOOST_CHECK_THROW(chosen->add(other), error);
      ++refused;
    } else if (edit < 5) {
      chosen->add(other);
    } else if (edit < 15) {
      chosen->remove(*other);
    } else if (edit < 18) {
      chosen->set_transform(translation(direction()));
    } else {
      if (edit == 18) chosen->clear();
      (chosen = std::make_shared<transform_node>())->add(cube());
    }
    std::uint64_t objects = 0;
    box bounds;
    expand(*other, {}, objects, bounds);
    BOOST_REQUIRE_EQUAL(other->counts().objects, objects);
    if (objects > 0) BOOST_REQUIRE(near(other->bounds().max, bounds.max));
  }
  BOOST_TEST(refused > 50);
}

BOOST_AUTO_TEST_CASE(tight_bounds_do_not_grow_with_rotations) {
  world scene;
  scene.add_transform(rotation_z(45_deg)).add_transform(rotation_z(-45_deg)).add(cube());
  BOOST_TEST(near(scene.bounds().max, {1, 1, 0.5}));
  BOOST_TEST(near(tight_bounds(scene).max, {0.5, 0.5, 0.5}));
}

BOOST_AUTO_TEST_CASE(lights_and_cameras_take_their_transforms) {
  world scene;
  transform_node& arm = scene.add_transform(translation({1, 2, 3}) * rotation_y(90_deg) * scaling(5));
  arm.add(spot_light{.direction = {0, 0, -1}});
  arm.add(camera{}).set_name("eye");
  scene.add_transform(translation({10, 0, 0})).add(arm);

  std::vector<light> lights;
  collect_lights(scene, lights);
  BOOST_REQUIRE_EQUAL(lights.size(), 2U);
  BOOST_TEST(near(std::get<spot_light>(lights[1]).position, {11, 2, 3}));
  BOOST_TEST(near(normalized(std::get<spot_light>(lights[1]).direction), {-1, 0, 0}));
  BOOST_TEST(near(find_camera(scene, "eye")->position(), {1, 2, 3}));
  BOOST_TEST(near(find_camera(scene)->forward(), {-1, 0, 0}));
  BOOST_TEST(!find_camera(scene, "other"));
  BOOST_CHECK(scene.find("eye")->kind() == node_kind::camera);
}

BOOST_AUTO_TEST_CASE(the_limit_on_lights_leaves_room_for_an_ambient_one) {
  group_node scene;
  std::vector<light> lights;
  for (int i = 0; i < 4096; ++i) scene.add(point_light{});
  BOOST_TEST(!has_too_many_lights(scene));
  const light_node& ambient = scene.add(ambient_light{});
  collect_lights(scene, lights);
  BOOST_TEST(lights.size() == 4097U);
  scene.add(point_light{});
  BOOST_TEST(has_too_many_lights(scene));
  scene.remove(ambient);
  BOOST_CHECK_THROW(collect_lights(scene, lights), error);
}

BOOST_AUTO_TEST_CASE(an_object_is_updated_once_however_often_it_is_instanced) {
  seconds total{};
  world scene;
  scene.add(doubled(std::make_shared<scripted>([&](seconds elapsed) { total += elapsed; }), 30));
  scene.update(seconds{0.5});
  scene.update(seconds{0.25});
  BOOST_TEST(total.count() == 0.75);
}

BOOST_AUTO_TEST_CASE(an_update_may_change_the_graph) {
  world scene;
  int later_updates = 0;
  scene.add(std::make_shared<scripted>([&](seconds) {
    scene.clear();
    scene.add(std::make_shared<scripted>([&](seconds) { ++later_updates; }));
  }));
  for (int i = 0; i < 3; ++i) scene.update({});
  BOOST_TEST(later_updates == 2);
}

BOOST_AUTO_TEST_CASE(only_affine_transforms_are_taken) {
  matrix projective;
  projective(3, 2) = -1;
  BOOST_CHECK_THROW(transform_node{projective}, error);
}

BOOST_AUTO_TEST_SUITE_END()
