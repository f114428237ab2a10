// Mirrors, render targets, skies, cuts and layers.

#include <l3d/error.h>
#include <l3d/geometry/shapes.h>
#include <l3d/math/transforms.h>
#include <l3d/raster/immediate_3d.h>
#include <l3d/scene/picking.h>

#include <boost/test/unit_test.hpp>
#include <cmath>

#include "tests/support/stage.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

const matrix facing_camera = rotation_x(90_deg);
const material silver{.diffuse = black, .reflectance = white};

class left_half_only final : public shader {
 public:
  void shade(const fragments& batch) const override {
    for (std::size_t i = 0; i < batch.size(); ++i) batch.alpha[i] = batch.x[i] < 0 ? 1 : 0;
  }
  std::string glsl() const override { return "void shade(inout fragment f) { f.color.a = f.position.x < 0 ? 1 : 0; }"; }
};

/// It glows red by its world x, and turns its normal 60° from the eye.
class glowing_slope final : public shader {
 public:
  void shade(const fragments& batch) const override {
    for (std::size_t i = 0; i < batch.size(); ++i) {
      batch.emission_red[i] = batch.world_x[i];
      batch.normal_x[i] = std::sqrt(3.0F);
    }
  }
  std::string glsl() const override {
    return "void shade(inout fragment f) { f.emission.r = f.world_position.x; f.normal.x = sqrt(3.0); }";
  }
};

}  // namespace

BOOST_AUTO_TEST_SUITE(passes)

BOOST_AUTO_TEST_CASE(a_mirror_shows_the_mirrored_scene_and_nothing_behind_it) {
  on_each_rasterizer([](stage& set) {
    const matrix place = translation({0.8, 0.2, 1}) * rotation({1, 2, 3}, 40_deg), flip = scaling({1, 1, -1});
    set.rasterizer.set_samples(4);
    set.scene.camera().look_at({-1.5, 0.5, 5}, {});
    set.scene.add(ambient_light{});
    set.scene.add(directional_light{{-1, -1, 0}, {0.7, 0.7, 0.7}});
    set.scene.add_transform(place).add(cube(), {.diffuse = orange});
    transform_node& twin = set.scene.add_transform(flip * place);
    twin.add(cube(), {.diffuse = orange});
    const image expected = set.draw();

    twin.set_transform(translation({-1, 0, -2}));
    set.scene.add_transform(translation({0, 0, -0.05}) * scaling({20, 20, 0.1})).add(cube(), silver);
    BOOST_TEST(count_differences(set.draw(), expected, 3) < 10);
  });
}

BOOST_AUTO_TEST_CASE(mirrors_show_each_other_as_often_as_asked) {
  on_each_rasterizer([](stage& set) {
    // Each bounce keeps half, and adds half of the mirror's own white or black.
    material look = plain(white);
    look.reflectance = {0.5, 0.5, 0.5};
    set.scene.add_transform(facing_camera * scaling(50)).add(square(), look);
    look.diffuse = black;
    set.scene.add_transform(translation({0, 0, 6}) * rotation_x(-90_deg) * scaling(50)).add(square(), look);
    for (const auto& [depth, level] : {std::pair{0, 255}, {1, 128}, {2, 191}, {3, 159}}) {
      set.scene.options().mirror_depth = depth;
      BOOST_TEST(similar(set.draw().color_at({48, 48}), {level, level, level}));
    }
  });
}

BOOST_AUTO_TEST_CASE(a_curved_mirror_is_refused) {
  stage set;
  set.scene.add(sphere(), silver);
  BOOST_CHECK_THROW(set.draw(), error);
}

BOOST_AUTO_TEST_CASE(a_target_is_a_texture_in_the_same_frame_and_each_draw_keeps_the_picture_of_its_time) {
  on_each_rasterizer([](stage& set) {
    world studio;
    object_node& subject =
        studio.add_transform(translation({0, 0.25, -2}) * scaling({9, 0.5, 1})).add(cube(), plain(red));
    render_target monitor{16, 16, blue};
    const material screen{.texture = monitor.texture(), .shading = shading::unlit};
    set.rasterizer.clear();
    set.scene.camera().apply_to(set.rasterizer);
    for (const double x : {-1, 1}) {
      studio.draw(set.rasterizer, studio.camera(), monitor);
      set.rasterizer.draw(square(), translation({x, 0, 0}) * facing_camera, screen);
      subject.material().diffuse = green;
    }
    BOOST_TEST((set.color_of({-1, 0.2, 0}) == red));
    BOOST_TEST((set.color_of({1, 0.2, 0}) == green));
    BOOST_TEST((set.color_of({1, -0.2, 0}) == blue));
    BOOST_TEST((monitor.picture().color_at({8, 5}) == green));
    BOOST_CHECK_THROW(monitor.draw(set.rasterizer, [&] { set.rasterizer.clear(); }), error);
    BOOST_TEST((set.rasterizer.bounds() == set.picture.bounds()));
  });
}

BOOST_AUTO_TEST_CASE(an_updated_texture_reaches_every_material_that_has_it) {
  on_each_rasterizer([](stage& set) {
    texture live{image{2, 2, red}};
    set.scene.add(cube(), {.texture = live, .shading = shading::unlit});
    BOOST_TEST((set.draw().color_at({48, 48}) == red));
    live.update(image{5, 3, green});
    BOOST_TEST((set.draw().color_at({48, 48}) == green));
  });
}

BOOST_AUTO_TEST_CASE(depths_and_ids_come_as_whole_pictures) {
  on_each_rasterizer([](stage& set) {
    set.rasterizer.keep_ids(true);
    set.scene.add(cube());
    set.scene.options().sky = texture{image{2, 1, blue}};
    set.draw();
    const pixel_array<double> depths = set.rasterizer.depths();
    const pixel_array<std::uint32_t> ids = set.rasterizer.ids();
    BOOST_TEST(std::abs(depths[{48, 48}] - set.scene.camera().project({0, 0, 0.5}, set.picture.bounds())->z) < 1e-6);
    BOOST_TEST((depths[{3, 90}] == 1));
    BOOST_TEST((ids[{48, 48}] == 1U));
    BOOST_TEST((ids[{3, 90}] == 0U));
  });
}

BOOST_AUTO_TEST_CASE(the_sky_shows_each_direction_of_its_panorama) {
  image panorama{128, 64};
  for_each_pixel(panorama.bounds(),
                 [&](pixel p) { panorama.true_pixels()[p] = color{2 * p.x + 1, 4 * p.y + 2, 0}.packed(); });
  on_each_rasterizer([&](stage& set) {
    set.scene.options().sky = texture{panorama};
    for (const vector& way : {vector{1, 0, 0}, {0, 0.5, 1}, {-1, -1, -1}}) {
      set.scene.camera().look_at({900, 0, 0}, point{900, 0, 0} + way);
      const double u = std::atan2(way.z, way.x) / (2 * std::numbers::pi) + 0.5,
                   down = std::acos(normalized(way).y) / std::numbers::pi;
      BOOST_TEST(similar(set.draw().color_at({48, 48}), to_color({u, down, 0.0})));
    }
  });
}

BOOST_AUTO_TEST_CASE(a_cut_solid_is_capped_and_picked_where_it_is_drawn) {
  on_each_rasterizer([](stage& set) {
    set.scene.add_transform(scaling(3)).add(sphere(), plain(green));
    set.scene.camera().set_orthographic(4);
    set.scene.options().clip_planes = {plane{{0, 0, -0.9}, vector{0, 0, -1}}, plane{{}, vector{1, 0, 0}}};
    set.scene.options().cap_material = plain(red);
    const double half_disc = std::numbers::pi * (1.5 * 1.5 - 0.9 * 0.9) / 2 * (97 / 4.0) * (97 / 4.0);
    const image drawn = set.draw();
    BOOST_TEST(std::abs(count_pixels(drawn, red) - half_disc) < 45);
    BOOST_TEST(count_pixels(drawn, green) < 5);
    BOOST_TEST(std::abs(pick(set.scene, {60, 48}, drawn.bounds())->position.z + 0.9) < 1e-5);
    BOOST_TEST(!pick(set.scene, {40, 48}, drawn.bounds()));
    set.scene.options().caps = false;
    BOOST_TEST(count_pixels(set.draw(), black) == 97 * 97);
  });
}

BOOST_AUTO_TEST_CASE(a_camera_sees_and_picks_only_its_layers) {
  stage set;
  set.scene.add(cube(), plain(green));
  group_node& secret = set.scene.add_group();
  secret.add_transform(translation({0, 0, 2})).add(cube(), plain(red));
  secret.set_layers(0b100);
  BOOST_TEST((set.draw().color_at({48, 48}) == green));
  BOOST_TEST(pick(set.scene, {48, 48}, set.picture.bounds())->instance == 1U);
  set.scene.camera().set_layers(0b101);
  BOOST_TEST((set.draw().color_at({48, 48}) == red));
  secret.set_visible(false);
  BOOST_TEST((set.draw().color_at({48, 48}) == green));
  BOOST_TEST(tight_bounds(set.scene).max.z == 0.5);
}

BOOST_AUTO_TEST_CASE(a_shader_knows_the_world_and_changes_normal_and_emission) {
  on_each_rasterizer([](stage& set) {
    set.scene.add(directional_light{{0, 0, -1}});
    set.scene.add_transform(translation({0.6, 0, 0}) * facing_camera)
        .add(square(), {.diffuse = green, .shader = std::make_shared<glowing_slope>()});
    set.draw();
    BOOST_TEST(similar(set.color_of({0.6, 0, 0}), to_color({0.6, 0.5, 0.0}), 6));
  });
}

BOOST_AUTO_TEST_CASE(what_a_shader_cuts_away_is_the_same_for_picking_and_in_immediate_mode) {
  on_each_rasterizer([](stage& set) {
    material look = plain(red);
    look.alpha = alpha_mode::test;
    look.shader = std::make_shared<left_half_only>();
    const matrix place = translation({1, 0, 0});
    const std::vector<point> corners{{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}};
    set.scene.add_transform(place).add(mesh{{.positions = {corners.begin(), corners.end()}}}, look);
    const image expected = set.draw();
    BOOST_TEST(count_pixels(expected, [&](pixel p, color found) {
                 return pick(set.scene, p, expected.bounds()).has_value() != (found == red);
               }) < 5);
    BOOST_TEST(count_pixels(expected, red) > 400);

    set.rasterizer.clear();
    immediate_3d pen{set.rasterizer};
    pen.model_view().multiply(place);
    pen.set_material(look);
    pen.draw(immediate_mode::triangles, corners);
    BOOST_TEST(count_differences(set.picture, expected) == 0);
  });
}

BOOST_AUTO_TEST_SUITE_END()
