#include <l3d/error.h>
#include <l3d/geometry/shapes.h>
#include <l3d/scene/bsp_group.h>
#include <l3d/scene/floor_plan.h>
#include <l3d/scene/octree_group.h>
#include <l3d/scene/sight.h>

#include <boost/test/unit_test.hpp>

#include "tests/spatial/soup.h"
#include "tests/worlds/views.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

/// The same children in groups so small that nothing but the frustum culls them.
void add_plainly(const group_node& clever, group_node& to) {
  group_node* few = nullptr;
  for (const auto& child : clever.children()) {
    if (few == nullptr || few->children().size() == 16) few = &to.add_group();
    few->add(child);
  }
}

/// One level, with portals and without.
struct twin_levels {
  explicit twin_levels(const matrix& placement = {}) : to_world{placement} {
    for (int i = 0; i < 20; ++i) {
      const material glass{.diffuse = color(random.index(255), 200, 90), .opacity = i % 2 == 0 ? 0.5F : 1};
      // Some belong to a room and stick out of it, and some to none.
      const vector near_wall = open_place() - point{} + vector{0.9, 0, 0};
      group_node& home = i < 10 ? *level : static_cast<group_node&>(*level->children()[random.index(4)]);
      home.add_transform(translation(i < 10 ? near_wall : home.bounds().max - point{1, 2, 0.3})).add(cube(), glass);
    }
    culled.add_transform(to_world).add(level);
  }

  point open_place() {
    for (;;) {
      const point p{random.number(0, 48), random.number(0.2, 2.3), random.number(0, 36)};
      if (plan.is_open(plan.square_at(p))) return p;
    }
  }

  /// Returns the share of the objects that the portals let through.
  double compare(int views, const std::function<void(camera&)>& adjust = [](camera&) {}) {
    world plain;
    add_plainly(*level, plain.add_transform(to_world));
    plain.options() = culled.options();
    double with = 0, without = 0;
    for (int i = 0; i < views; ++i) {
      camera viewer;
      const point eye = open_place();
      viewer.look_at(to_world * eye, to_world * (eye + vector{random.number(), random.number(-1, 1), random.number()}));
      viewer.set_perspective(degrees(random.number(40, 100)));
      adjust(viewer);
      const snapshot a{culled, viewer}, b{plain, viewer};
      BOOST_REQUIRE_EQUAL(a.colors_unlike(b), 0);
      BOOST_REQUIRE(a.ids == b.ids);
      with += static_cast<double>(a.drawn.objects);
      without += static_cast<double>(b.drawn.objects);
    }
    return with / without;
  }

  random_values random;
  floor_plan plan = floor_plan::generated(4, 3, 1);
  std::shared_ptr<sector_group> level = build_rooms(plan);
  matrix to_world;
  world culled;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(culling_keeps_the_picture)

BOOST_AUTO_TEST_CASE(portals_for_any_camera) {
  twin_levels twins{translation({100, -7, 3}) * rotation({1, 2, 3}, 40_deg) * scaling({-1, 1.5, 1})};
  BOOST_TEST(twins.compare(150) < 0.45);
  twins.compare(40, [](camera& viewer) { viewer.set_depth_range(1.5, 100); });
  twins.compare(30, [](camera& viewer) { viewer.set_orthographic(0.8); });
  BOOST_TEST(twins.compare(5, [](camera& viewer) { viewer.move_forward(-80); }) > 0.9);
}

BOOST_AUTO_TEST_CASE(portals_when_walls_hide_nothing) {
  twin_levels twins;
  twins.culled.options().style = surface_style::wireframe;
  twins.compare(5);
  twins.culled.options() = {.clip_planes = {plane{{20.5, 0, 0}, vector{1, 0, 0}}}};
  twins.compare(20);
}

BOOST_AUTO_TEST_CASE(portals_for_mirrors_and_shadows) {
  twin_levels twins;
  for (const std::vector<pixel>& room : twins.plan.rooms()) {
    if (room.size() < 9) continue;
    const vector on_wall = twins.plan.center_of(room[0]) - point{} + vector{0, 1.5, -0.99};
    twins.level->add_transform(translation(on_wall) * rotation_x(90_deg) * scaling(1.9))
        .add(square(), {.reflectance = gray});
  }
  twins.culled.options().mirror_depth = 1;
  twins.compare(40);
  for (int i = 0; i < 3; ++i) {
    twins.culled.options().lights = {ambient_light{},
                                     point_light{.position = twins.open_place(), .casts_shadows = true}};
    twins.compare(3);
  }
}

BOOST_AUTO_TEST_CASE(large_groups_and_octrees_as_their_children_change) {
  for (const auto& swarm : std::vector<std::shared_ptr<group_node>>{
           std::make_shared<group_node>(), std::make_shared<octree_group>(box{{-20, -20, -20}, {20, 20, 20}})}) {
    random_values random;
    world culled;
    culled.add(swarm);
    const auto add = [&] { swarm->add_transform(translation(random.direction() * 5)).add(cube()); };
    for (int i = 0; i < 300; ++i) add();
    for (int round = 0; round < 30; ++round) {
      const auto some = [&]() -> node& { return *swarm->children()[random.index(290)]; };
      if (round > 3) static_cast<transform_node&>(some()).apply(translation(random.direction()));
      if (round % 5 == 4) swarm->remove(some());
      if (round % 7 == 6) add();
      if (round == 20) swarm->add(point_light{});
      world plain;
      add_plainly(*swarm, plain);
      culled.camera().look_at(random.place(), random.place());
      const snapshot a{culled, culled.camera()}, b{plain, culled.camera()};
      BOOST_REQUIRE(a.ids == b.ids && a.colors == b.colors);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_bsp_tree_needs_no_depth_buffer) {
  random_values random;
  world scene;
  scene.add_transform(random.affine())
      .add(std::make_shared<bsp_group>(random_triangles(random, 30, 10), material{.cull = culling::none}));
  for (int i = 0; i < 12; ++i) {
    scene.camera().look_at(scene.bounds().center() + random.direction() * 3, scene.bounds().center());
    if (i == 8) scene.camera().set_cabinet(20, 10);
    scene.options().hidden_surfaces = hidden_surfaces::depth_buffer;
    const snapshot by_depth{scene, scene.camera()};
    scene.options().hidden_surfaces = hidden_surfaces::culling_only;
    BOOST_TEST(snapshot(scene, scene.camera()).colors_unlike(by_depth) < 5);
    BOOST_TEST(std::ranges::count(by_depth.ids, 0U) < 4700);
  }
}

BOOST_AUTO_TEST_CASE(named_nodes_make_sectors_and_a_shut_portal_hides_one) {
  const floor_plan plan{{"aab#c"}};
  const auto rooms = build_rooms(plan);
  transform_node model{translation({0, 0, -1})};
  for (const char* name : {"Sector_hall", "sector.002", "SECTOR cellar"}) {
    model.add(rooms->children()[model.children().size()]).set_name(name);
  }
  transform_node& door = model.add_transform(translation({4, 1.75, 1}) * rotation_z(90_deg) * scaling({3.5, 1, 2}));
  door.set_name("Portal.001");
  door.add(square());

  const auto level = sectors_of(model);
  camera viewer;
  viewer.look_at({1, 1, 0}, {9, 1, 0});
  const sight view{outlook::of(viewer, {0, 0, 80, 60}), 1.0};
  BOOST_TEST(level->counts().objects == 9);
  BOOST_REQUIRE_EQUAL(level->glimpses(view).size(), 2);
  BOOST_TEST(level->glimpses(view)[1].sector->name() == "sector.002");
  // The doorway is 2 wide and 3 away, so it is 2 · 60 / (2 · 3 · tan 22.5°) pixels wide, and 2 are added for safety.
  BOOST_CHECK_CLOSE(level->glimpses(view)[1].window.size().x, 50.28, 0.1);

  sector_group::portal& hatch = level->join(*level->children()[0], *level->children()[2],
                                            std::array<point, 3>{{{4, 1, 0}, {4, 2, 0}, {4, 1, 1}}});
  BOOST_TEST(level->glimpses(view).size() == 3);
  hatch.open = false;
  BOOST_TEST(level->glimpses(view).size() == 2);

  door.apply(translation({0, 50, 0}));
  BOOST_CHECK_THROW(sectors_of(model), error);
  BOOST_CHECK_THROW(sectors_of(door), error);
}

BOOST_AUTO_TEST_CASE(every_generated_room_can_be_reached) {
  for (std::uint32_t seed = 0; seed < 10; ++seed) {
    const floor_plan plan = floor_plan::generated(4, 3, seed);
    for (const std::vector<pixel>& room : plan.rooms()) BOOST_REQUIRE(!plan.route({3, 3}, room[0]).empty());
  }
  const floor_plan bend{{"a#b", "aab"}};
  BOOST_TEST(bend.route({0, 0}, {2, 0}).size() == 5);
  BOOST_TEST(bend.route({0, 0}, {2, 0}, 3).empty());
}

BOOST_AUTO_TEST_SUITE_END()
