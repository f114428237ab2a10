#include <l3d/geometry/shapes.h>
#include <l3d/geometry/surface.h>
#include <l3d/scene/picking.h>

#include <boost/test/unit_test.hpp>

#include "tests/support/near.h"
#include "tests/support/random_values.h"
#include "tests/support/stage.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

matrix upright_at(double z, double size = 1) { return translation({0, 0, z}) * rotation_x(90_deg) * scaling(size); }

material glass(color tint) { return {.diffuse = tint, .opacity = 0.5, .shading = shading::unlit}; }

void add_clutter(group_node& parent, random_values& random, int levels) {
  for (int i = 0; i < 4; ++i) {
    transform_node& place = parent.add_transform(scaling(0.7) * random.affine());
    place.add(i % 2 == 0 ? shape{cube()} : shape{cone(7)}, plain({random.index(256), 200, random.index(256)}));
    if (levels > 1) add_clutter(place, random, levels - 1);
  }
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(worlds, random_values)

BOOST_AUTO_TEST_CASE(culling_skips_work_and_changes_no_pixel) {
  stage set;
  add_clutter(set.scene, *this, 4);
  for (int i = 0; i < 10; ++i) {
    set.scene.camera().look_at(place(), place());
    const image culled = set.draw();
    BOOST_TEST(set.drawn.objects < set.scene.counts().objects);

    set.rasterizer.clear();
    for (std::uint64_t id = 1; id <= set.scene.counts().objects; ++id) {
      const node_path path = find_instance(set.scene, id);
      const auto& leaf = static_cast<const object_node&>(*path.back());
      set.rasterizer.draw(leaf.shape(), composite(path), leaf.material());
    }
    BOOST_TEST(count_differences(culled, set.picture, 0) == 0);
  }
}

BOOST_AUTO_TEST_CASE(a_billion_instances_out_of_sight_cost_nothing) {
  stage set;
  auto row = std::make_shared<group_node>();
  row->add(cube(), plain(green));
  for (int level = 0; level < 30; ++level) {
    const auto half = std::exchange(row, std::make_shared<group_node>());
    row->add(half);
    row->add_transform(translation({std::ldexp(2, level), 0, 0})).add(half);
  }
  set.scene.add(row);
  set.scene.camera().move_to({1e9, 0, 5});
  set.rasterizer.keep_ids(true);
  set.draw();
  BOOST_TEST(set.drawn.objects <= 5U);
  BOOST_TEST(set.rasterizer.id_at({48, 48}) == 500'000'001U);
  BOOST_TEST(pick(set.scene, {48, 48}, set.picture.bounds())->instance == 500'000'001U);
}

BOOST_AUTO_TEST_CASE(the_deepest_graph_is_drawn_and_picked) {
  stage set;
  group_node* bottom = &set.scene;
  for (int depth = 2; depth < node::max_depth; ++depth) bottom = &bottom->add_transform(rotation(direction(), turn()));
  bottom->add(cube(), plain(green));
  BOOST_CHECK(set.draw().color_at({48, 48}) == green);
  BOOST_TEST(std::ssize(pick(set.scene, {48, 48}, set.picture.bounds()).value().path) == node::max_depth);
}

BOOST_AUTO_TEST_CASE(a_world_is_drawn_in_indexed_color_too) {
  on_each_rasterizer([](stage& set) {
    set.scene.add_transform(scaling(3)).add(sphere(), {.diffuse = orange});
    const image expected = set.draw();
    set.picture = image{97, 97, color_mode::indexed};
    BOOST_TEST(count_differences(set.draw(), expected, 51) == 0);  // One step of the colour cube.
    BOOST_CHECK(set.picture.mode() == color_mode::indexed);
  });
}

BOOST_AUTO_TEST_CASE(a_sphere_stays_within_a_quarter_pixel_at_any_size) {
  stage set;
  set.scene.add(sphere());
  const rectangle area{0, 0, 1920, 1080};
  std::size_t last_count = 0;
  for (const double away : {200.0, 40.0, 8.0, 1.5}) {
    set.scene.camera().look_at({0, 0, away}, {away * 0.3, 0, 0});
    const point middle = *set.scene.camera().project({}, area);
    const mesh drawn = pick(set.scene, {static_cast<int>(middle.x), static_cast<int>(middle.y)}, area).value().mesh;
    BOOST_TEST(drawn.primitive_count() > std::exchange(last_count, drawn.primitive_count()));

    double worst = 0;
    const mesh_data& data = drawn.data();
    for (std::size_t i = 0; i < data.indices.size(); ++i) {
      const auto corner = [&](std::size_t k) { return data.positions[data.indices[k]].as_vector(); };
      const vector on_edge = (corner(i) + corner(i - i % 3 + (i + 1) % 3)) / 2;
      const vector error = *set.scene.camera().project(point{} + on_edge, area) -
                           *set.scene.camera().project(point{} + normalized(on_edge) / 2, area);
      worst = std::max(worst, std::hypot(error.x, error.y));
    }
    BOOST_TEST(worst <= 0.25);
    BOOST_TEST(worst > 0.02);
  }
}

BOOST_AUTO_TEST_CASE(what_blends_is_drawn_last_from_far_to_near) {
  on_each_rasterizer([](stage& set) {
    set.scene.add_transform(upright_at(2)).add(square(), glass(red));
    set.scene.add_transform(upright_at(1)).add(square(), glass(green));
    set.scene.add_transform(upright_at(0)).add(square(), plain(blue));
    set.draw();
    BOOST_TEST(similar(set.color_of({}), {128, 64, 64}));
  });
}

BOOST_AUTO_TEST_CASE(the_solid_parts_of_what_blends_hide_what_is_behind_them) {
  mesh_data layers;  // The near one comes first, which is the wrong order to blend in.
  for (const auto& [z, paint] : {std::pair{2, red}, {1, green.with_alpha(128)}, {0, blue}}) {
    mesh_data layer = square().data();
    layer.colors.assign(layer.positions.size(), paint);
    append(layers, layer, upright_at(z));
  }
  on_each_rasterizer([&](stage& set) {
    set.scene.add(mesh{layers}, {.alpha = alpha_mode::blend, .shading = shading::unlit});
    set.draw();
    BOOST_TEST(similar(set.color_of({}), red));
  });
}

BOOST_AUTO_TEST_CASE(the_front_of_a_face_hides_the_back_of_its_twin) {
  random_values random;
  on_each_rasterizer([&](stage& set) {
    transform_node& both = set.scene.add_transform();
    both.add(square(), {.diffuse = red, .shading = shading::unlit, .cull = culling::none, .backs_lose_ties = true});
    // Turned over in this way, it is cut along its other diagonal.
    both.add_transform(rotation_z(180_deg))
        .add(square(), {.diffuse = blue, .shading = shading::unlit, .cull = culling::none, .backs_lose_ties = true});
    for (int trial = 0; trial < 100; ++trial) {
      const matrix turn = rotation(random.direction(), degrees(random.number(-70, 70)));
      both.set_transform(turn * upright_at(0, 2));
      const image& picture = set.draw();
      BOOST_REQUIRE(count_pixels(picture, red) > 0 && count_pixels(picture, blue) == 0);
    }
  });
}

BOOST_AUTO_TEST_CASE(the_painter_sorts_triangles_and_fails_where_they_cross) {
  on_each_rasterizer([](stage& set) {
    set.scene.add_transform(upright_at(1)).add(square(), plain(red));
    transform_node& behind = set.scene.add_transform(upright_at(0, 2));
    behind.add(square(), plain(green));
    const auto drawn_by = [&](hidden_surfaces method) {
      set.scene.options().hidden_surfaces = method;
      return set.draw();
    };
    BOOST_TEST(count_differences(drawn_by(hidden_surfaces::painter), drawn_by(hidden_surfaces::depth_buffer)) == 0);
    BOOST_TEST(count_pixels(drawn_by(hidden_surfaces::culling_only), red) == 0);
    behind.set_transform(translation({0, 0, 1}) * rotation_y(45_deg) * upright_at(0, 2));
    BOOST_TEST(count_differences(drawn_by(hidden_surfaces::painter), drawn_by(hidden_surfaces::depth_buffer)) > 50);
  });
}

BOOST_AUTO_TEST_CASE(hidden_lines_are_hidden_by_objects_that_come_later) {
  on_each_rasterizer([](stage& set) {
    set.scene.add(cube(), plain(red));
    set.scene.add_transform(upright_at(1, 2)).add(square(), plain(green));
    set.scene.options().style = surface_style::wireframe;
    BOOST_TEST(count_pixels(set.draw(), red) > 50);
    set.scene.options().style = surface_style::hidden_line;
    BOOST_TEST(count_pixels(set.draw(), red) == 0);
    BOOST_TEST(count_pixels(set.picture, green) > 250);
  });
}

BOOST_AUTO_TEST_CASE(several_cameras_share_a_frame) {
  on_each_rasterizer([](stage& set) {
    set.scene.add_transform(translation({0, 0, 1})).add(cube(), plain(red));
    set.scene.add_transform(translation({0, 0, -1})).add(cube(), plain(green));
    camera behind;
    behind.look_at({0, 0, -5}, {});
    behind.set_orthographic(4);
    set.rasterizer.clear();
    set.rasterizer.set_viewport(rectangle{0, 0, 97, 48});
    set.scene.draw(set.rasterizer);
    set.rasterizer.set_viewport(rectangle{0, 48, 96, 48});
    set.scene.draw(set.rasterizer, behind);
    BOOST_CHECK(set.picture.color_at({48, 24}) == red);
    BOOST_TEST(count_pixels(set.picture, green) == 12 * 12);
  });
}

BOOST_AUTO_TEST_CASE(picking_finds_what_was_drawn) {
  on_each_rasterizer([this](stage& set) {
    add_clutter(set.scene, *this, 3);
    set.scene.add_transform(scaling(2)).add(sphere());
    set.scene.camera().move_to({0, 0, 9});
    set.rasterizer.keep_ids(true);
    set.draw();
    int hits = 0;
    const int disagreements = count_pixels(set.picture, [&](pixel p, color) {
      const std::optional<hit> found = pick(set.scene, p, set.picture.bounds());
      if (!found) return set.rasterizer.id_at(p) != 0;
      ++hits;
      const double depth = set.scene.camera().project(found->position, set.picture.bounds())->z;
      return found->instance != set.rasterizer.id_at(p) || std::abs(depth - set.rasterizer.depth_at(p)) > 1e-4 ||
             found->path != find_instance(set.scene, found->instance);
    });
    BOOST_TEST(hits > 1000);
    BOOST_TEST(disagreements <= 15);  // The rasterizer moves corners by up to 1/512 of a pixel.
  });
}

BOOST_AUTO_TEST_CASE(a_ray_names_the_triangle_and_passes_through_holes) {
  image half_clear{2, 1, white};
  half_clear.true_pixels()[{0, 0}] = transparent.packed();
  world scene;
  scene.add_transform(upright_at(1)).add(square(), {.texture = texture{half_clear}, .alpha = alpha_mode::test});
  scene.add_transform(scaling({1, 1, 0})).add(cube());

  const hit solid = cast_ray(scene, {{0.25, 0.4, 5}, {0, 0, -1}}).value();
  BOOST_TEST(solid.instance == 1U);
  BOOST_TEST(solid.triangle == 1U);
  BOOST_TEST(near(solid.position, {0.25, 0.4, 1}));
  BOOST_TEST(near(solid.normal, {0, 0, 1}));
  BOOST_TEST(cast_ray(scene, {{0.25, -0.4, 5}, {0, 0, -1}})->triangle == 0U);
  BOOST_TEST(cast_ray(scene, {{-0.25, 0, 5}, {0, 0, -1}})->instance == 2U);
  BOOST_TEST(!cast_ray(scene, {{0.25, 0, 0.5}, {0, 0, 1}}));
}

BOOST_AUTO_TEST_SUITE_END()
