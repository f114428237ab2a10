// Scenes that go wrong in a careless renderer, each on every rasterizer.

#include <l3d/geometry/shapes.h>
#include <l3d/geometry/surface.h>
#include <l3d/math/transforms.h>
#include <l3d/scene/picking.h>

#include <boost/test/unit_test.hpp>

#include "tests/support/stage.h"

using namespace l3d;
using namespace l3d::testing;

BOOST_AUTO_TEST_SUITE(right_by_default)

BOOST_AUTO_TEST_CASE(a_mirrored_transform_keeps_its_outside_out) {
  for (const shading method : {shading::flat, shading::gouraud, shading::phong}) {
    on_each_rasterizer([method](stage& set) {
      transform_node& outer = set.scene.add_transform(rotation({1, 2, 0}, 40_deg) * scaling(2));
      transform_node& inner = outer.add_transform();
      inner.add(cube(), {.shading = method});
      const image expected = set.draw();
      BOOST_TEST(count_pixels(expected, black) < 7000);
      for (const vector& factors : {vector{-1, 1, 1}, vector{-1, -1, 1}, vector{-1, -1, -1}}) {
        inner.set_transform(scaling(factors));
        BOOST_TEST(count_differences(set.draw(), expected) == 0);
      }
    });
  }
}

BOOST_AUTO_TEST_CASE(non_uniform_scale_keeps_normals_right) {
  on_each_rasterizer([](stage& set) {
    set.scene.add(directional_light{.direction = {0, 0, -1}});
    set.scene.add_transform(scaling({4, 2, 1})).add(sphere(128));
    set.draw();
    // The normal of the ellipsoid (x/a)² + (y/b)² + (z/c)² = 1 is (x/a², y/b², z/c²).
    for (const point_2d& at : {point_2d{0, 0}, {1.5, 0}, {0, 0.7}, {-1, -0.5}}) {
      const point seen{at.x, at.y, 0.5 * std::sqrt(1 - at.x * at.x / 4 - at.y * at.y)};
      const double facing = normalized(vector{seen.x / 4, seen.y, seen.z * 4}).z;
      BOOST_TEST(similar(set.color_of(seen), to_color({facing, facing, facing}), 4));
    }
  });
}

BOOST_AUTO_TEST_CASE(the_camera_can_stand_inside_a_wall) {
  on_each_rasterizer([](stage& set) {
    material& wall =
        set.scene.add_transform(translation({0, 0, 5}) * scaling({1, 50, 50})).add(cube(), plain(red)).material();
    set.scene.add(cube(), plain(green));
    set.draw();
    BOOST_TEST(count_pixels(set.picture, red) == 0);
    BOOST_CHECK(set.color_of({0, 0, 0}) == green);

    wall.cull = culling::none;
    set.draw();
    BOOST_TEST(count_pixels(set.picture, black) == 0);
    BOOST_CHECK(set.color_of({0, 0, 0}) == green);

    set.scene.camera().move_to({0.5, 0, 5});  // In the very plane of a face, which is then seen edge on.
    set.draw();
    BOOST_CHECK(set.picture.color_at({2, 48}) == red);
    BOOST_CHECK(set.picture.color_at({94, 48}) == black);
  });
}

BOOST_AUTO_TEST_CASE(a_floor_can_pass_behind_the_eye) {
  on_each_rasterizer([](stage& set) {
    set.scene.add_transform(translation({0, -1, 0}) * scaling(5000)).add(square(), plain(green));
    set.draw();
    // The horizon runs through the centres of row 48.
    BOOST_TEST(count_pixels(set.picture,
                            [&](pixel p, color) { return (set.picture.color_at(p) == green) != (p.y > 48); }) == 0);
    const point seen =
        set.scene.camera().unproject({30.5, 80.5, set.rasterizer.depth_at({30, 80})}, set.picture.bounds());
    BOOST_CHECK_CLOSE(seen.y, -1, 0.1);
  });
}

BOOST_AUTO_TEST_CASE(a_huge_depth_range_has_no_z_fighting) {
  for (const double away : {0.05, 10.0, 5e3, 5e5}) {
    for (const bool front_first : {false, true}) {
      on_each_rasterizer([=](stage& set) {
        set.scene.camera().move_to({});
        set.scene.camera().set_depth_range(0.01, 1e6);
        for (const bool front : {front_first, !front_first}) {
          const matrix wall =
              translation({0, 0, -away * (front ? 1 : 1.0001)}) * rotation_x(70_deg) * scaling(3 * away);
          set.scene.add_transform(wall).add(square(), plain(front ? green : red));
        }
        BOOST_TEST(count_pixels(set.draw(), green) == 97 * 97);
      });
    }
  }
}

BOOST_AUTO_TEST_CASE(a_model_far_from_the_origin_does_not_jitter) {
  on_each_rasterizer([](stage& set) {
    transform_node& place = set.scene.add_transform();
    place.add_transform(rotation({1, 2, 3}, 50_deg) * scaling(0.1)).add(torus(), {.specular = white});
    place.add(point_light{.position = {0.1, 0.1, 0.1}});
    const auto seen_from = [&](const vector& offset, double step) {
      place.set_transform(translation(offset));
      set.scene.camera().look_at(point{step, 0.01, 0.2} + offset, point{} + offset);
      return set.draw();
    };
    for (const double step : {0.0, 0.001, 0.002, 0.003}) {
      BOOST_TEST(count_differences(seen_from({}, step), seen_from({1e6, -1e6, 1e6}, step)) <= 1);
      BOOST_TEST(count_pixels(set.picture, black) < 9000);
    }
  });
}

BOOST_AUTO_TEST_CASE(a_bad_vertex_drops_only_its_own_triangles) {
  for (const double bad : {std::nan(""), box::infinity, -box::infinity}) {
    on_each_rasterizer([bad](stage& set) {
      mesh_data broken = sphere(24).data(), without = broken;
      const std::uint32_t victim = 6 * 25 + 18;  // On the equator, facing the camera.
      broken.positions[victim].y = static_cast<float>(bad);
      without.indices.clear();
      for (auto corner = broken.indices.begin(); corner != broken.indices.end(); corner += 3) {
        if (std::count(corner, corner + 3, victim) == 0)
          without.indices.insert(without.indices.end(), corner, corner + 3);
      }
      object_node& ball = set.scene.add_transform(scaling(3)).add(mesh{without});
      const image expected = set.draw();
      BOOST_CHECK(set.color_of({0, 0, 1.5}) == black && set.color_of({1, 0, 1}) != black);
      ball.set_shape(mesh{broken});
      set.scene.add_transform(translation({bad, 0, 0})).add(cube());
      BOOST_TEST(count_differences(set.draw(), expected) == 0);
    });
  }
}

BOOST_AUTO_TEST_CASE(a_left_handed_camera_sees_the_mirror_image) {
  for (const shading method : {shading::flat, shading::gouraud, shading::phong}) {
    for (const bool parallel : {false, true}) {
      on_each_rasterizer([=](stage& set) {
        transform_node& all = set.scene.add_transform();
        all.add_transform(rotation({1, 2, 0}, 40_deg) * scaling(3)).add(torus(), {.specular = gray, .shading = method});
        all.add(point_light{.position = {2, 3, 4}});
        if (parallel) set.scene.camera().set_orthographic(4);
        const image expected = set.draw();

        all.set_transform(scaling({1, 1, -1}));
        set.scene.camera() = camera{handedness::left};
        set.scene.camera().move_to({0, 0, -5});
        if (parallel) set.scene.camera().set_orthographic(4);
        BOOST_TEST(count_differences(set.draw(), expected) == 0);
      });
    }
  }
}

BOOST_AUTO_TEST_CASE(every_edge_and_corner_of_a_lit_cube_has_its_color) {
  for (const surface_style style : {surface_style::wireframe, surface_style::hidden_line, surface_style::points}) {
    testing::on_each_rasterizer([style](testing::stage& set) {
      set.scene.camera().look_at({1.5, 1, 2}, {0, 0, 0});
      set.scene.add(cube(), {.diffuse = orange, .style = style});
      const image picture = set.draw();
      BOOST_TEST(testing::count_pixels(picture, orange) >= 8);
      BOOST_TEST(testing::count_pixels(picture, orange) + testing::count_pixels(picture, black) == 97 * 97);
    });
  }
}

BOOST_AUTO_TEST_CASE(a_translucent_cube_has_each_edge_and_corner_once) {
  for (const surface_style style : {surface_style::wireframe, surface_style::points}) {
    testing::on_each_rasterizer([style](testing::stage& set) {
      set.scene.camera().look_at({1.5, 1, 2}, {0, 0, 0});
      set.scene.add(cube(), {.opacity = 0.4F, .style = style});
      const image picture = set.draw();
      const int once = testing::count_pixels(picture, color{102, 102, 102});
      BOOST_TEST(once > 0.9 * (97 * 97 - testing::count_pixels(picture, black)));  // The rest are crossings.
    });
  }
}

BOOST_AUTO_TEST_CASE(a_very_distant_triangle_hides_nothing_from_the_camera_or_the_mouse) {
  for (const double far : {1e20, -1e30, 1e30, 3e37}) {
    for (const bool same_mesh : {false, true}) {
      testing::on_each_rasterizer([=](testing::stage& set) {
        mesh_data stray = square().data();
        for (float3& position : stray.positions) position.x = static_cast<float>(far);
        group_node& group = set.scene.add_transform(rotation_z(20_deg) * rotation_y(10_deg));
        if (same_mesh) append(stray, cube().data());
        if (!same_mesh) group.add(cube(), testing::plain(red));
        group.add(mesh{stray}, testing::plain(red));
        BOOST_TEST_CONTEXT(far << " " << same_mesh) {
          BOOST_CHECK(set.draw().color_at({48, 48}) == red);
          BOOST_TEST(pick(set.scene, {48, 48}, set.picture.bounds()).has_value());
        }
      });
    }
  }
}

BOOST_AUTO_TEST_CASE(the_edges_of_a_smooth_mesh_are_lit) {
  testing::on_each_rasterizer([](testing::stage& set) {
    set.scene.add(sphere(12), {.style = surface_style::wireframe});
    set.scene.add(ambient_light{{0.4, 0.4, 0.4}});
    const image picture = set.draw();
    BOOST_TEST(testing::count_pixels(picture, color{102, 102, 102}) > 50);
    BOOST_TEST(testing::count_pixels(picture, white) == 0);
  });
}

BOOST_AUTO_TEST_SUITE_END()
