// Colours and depths, against values worked out by hand.

#include <l3d/error.h>
#include <l3d/geometry/shapes.h>
#include <l3d/raster/rasterizer_2d.h>

#include <boost/test/unit_test.hpp>
#include <stdexcept>

#include "tests/raster_3d/scenes.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

void check_color(const rasterizer_3d& rasterizer, pixel p, color expected) {
  const color found = rasterizer.target().color_at(p);
  BOOST_TEST(difference(found, expected) <= 1,
             "pixel " << p.x << "," << p.y << " is " << std::hex << found.packed() << ", not " << expected.packed());
}

/// Black on the left and white on the right.
texture two_texels() {
  image picture{2, 1, black};
  picture.true_pixels()[{1, 0}] = white.packed();
  return texture{picture};
}

/// One pixel, which looks straight at the point (0, 0, −2) of a wall.
void check_wall(const material& look, const std::vector<light>& lights, color expected) {
  with_each_rasterizer(1, 1, [&](rasterizer_3d& rasterizer) {
    rasterizer.set_projection(perspective(10_deg, 1, 1, 10));
    rasterizer.set_lights(lights);
    rasterizer.draw(panel(-1, -1, 1, 1, -2), {}, look);
    check_color(rasterizer, {0, 0}, expected);
  });
}

class failing_shader final : public shader {
 public:
  void shade(const fragments& /*batch*/) const override { throw std::domain_error{"no colour"}; }
  std::string glsl() const override { throw std::domain_error{"no text"}; }
};

}  // namespace

BOOST_AUTO_TEST_SUITE(surfaces)

BOOST_AUTO_TEST_CASE(clearing_the_whole_picture_in_2d_forgets_depth) {
  image picture{4, 4};
  rasterizer_2d pen{picture};
  rasterizer_3d rasterizer{picture};
  const auto draw_wall = [&](double z, color paint) {
    rasterizer.draw(cube(), translation({0, 0, z}) * scaling({4, 4, 0.1}),
                    {.diffuse = paint, .shading = shading::unlit, .cull = culling::none});
  };
  draw_wall(-0.5, red);
  pen.set_clip(rectangle{0, 0, 1, 1});
  pen.clear(blue);
  draw_wall(0.5, green);
  check_color(rasterizer, {2, 2}, red);

  pen.set_clip(picture.bounds());
  pen.clear(blue);
  BOOST_TEST(rasterizer.depth_at({2, 2}) == 1);
  draw_wall(0.5, green);
  check_color(rasterizer, {2, 2}, green);
}

BOOST_AUTO_TEST_CASE(lighting_follows_the_formula) {
  // The light is 60° from the normal, so N·L = ½, and R·V = ½ too.
  const directional_light slanting{{-sin(60_deg), 0, -cos(60_deg)}};
  check_wall({.diffuse = {0.8, 0.4, 0.0}}, {ambient_light{}, slanting}, to_color({0.8 * 0.7, 0.4 * 0.7, 0.0}));
  check_wall({.diffuse = black, .ambient = red, .specular = green, .shininess = 2, .emission = {0.0, 0.0, 0.4}},
             {ambient_light{}, slanting}, to_color({0.2, 0.25, 0.4}));
  check_wall({.specular = white}, {directional_light{{0, 0, 1}}}, black);

  // At distance 2, 1 / (1 + ½·2 + ½·4) = ¼. Nearer lights never get brighter than they are.
  check_wall({}, {point_light{.attenuation = {1, 0.5, 0.5}}}, to_color({0.25, 0.25, 0.25}));
  check_wall({.diffuse = gray}, {point_light{.attenuation = {0.1, 0, 0}}}, gray);

  // A quarter of the way into the penumbra, smoothstep has taken 3/16 − 2/64.
  const spot_light spot{.direction = {sin(15_deg), 0, -cos(15_deg)}, .angle = 30_deg, .penumbra = 20_deg};
  check_wall({}, {spot}, to_color(rgb{white} * (27 / 32.0)));
  check_wall({}, {spot_light{.direction = spot.direction, .angle = 14_deg, .penumbra = 0_deg}}, black);
}

BOOST_AUTO_TEST_CASE(gouraud_shading_misses_a_highlight_between_vertices) {
  // At the corners, N·L = 2/√6 and R·V = 1/3.
  const material shiny{.diffuse = red, .specular = blue, .shininess = 50};
  material per_vertex = shiny;
  per_vertex.shading = shading::gouraud;
  check_wall(shiny, {point_light{}}, magenta);
  check_wall(per_vertex, {point_light{}}, to_color({2 / std::sqrt(6), 0.0, 0.0}));
}

BOOST_AUTO_TEST_CASE(fog_grows_evenly_with_distance) {
  with_each_rasterizer(1, 1, [](rasterizer_3d& rasterizer) {
    rasterizer.set_projection(perspective(10_deg, 1, 1, 10));
    rasterizer.set_fog(fog{blue, 1, 5});
    rasterizer.draw(panel(-1, -1, 1, 1, -2), {}, plain(red));
    check_color(rasterizer, {0, 0}, to_color({0.75, 0.0, 0.25}));
  });
}

BOOST_AUTO_TEST_CASE(texture_coordinates_are_perspective_correct) {
  // A wall from (−1, −1) to (3, −3) in x and z fills the view. Its middle, (1, −2), is seen three quarters across.
  mesh_data wall = panel(0, -9, 1, 9).data();
  for (float3& p : wall.positions) p = {4 * p.x - 1, p.y, -1 - 2 * p.x};
  with_each_rasterizer(100, 1, [&](rasterizer_3d& rasterizer) {
    rasterizer.set_projection(perspective(90_deg, 1, 0.5, 10));
    rasterizer.draw(mesh{wall}, {},
                    {.texture = two_texels(), .sampler = {texture_filter::nearest}, .shading = shading::unlit});
    BOOST_TEST(count_pixels(rasterizer.target(),
                            [](pixel p, color found) { return found != (p.x < 75 ? black : white); }) == 0);
  });
}

BOOST_AUTO_TEST_CASE(filters_and_wraps_give_the_worked_values) {
  const auto check_row = [](const sampler& how, std::array<int, 8> levels) {
    with_each_rasterizer(8, 1, [&](rasterizer_3d& rasterizer) {
      rasterizer.draw(panel(-1, -1, 1, 1), {}, {.texture = two_texels(), .sampler = how, .shading = shading::unlit});
      for (int x = 0; x < 8; ++x) check_color(rasterizer, {x, 0}, {levels[x], levels[x], levels[x]});
    });
  };
  check_row({.wrap_u = texture_wrap::repeat, .repeat_u = 2}, {64, 64, 191, 191, 64, 64, 191, 191});
  check_row({.wrap_u = texture_wrap::mirror, .repeat_u = 2}, {0, 64, 191, 255, 255, 191, 64, 0});
  check_row({.wrap_u = texture_wrap::clamp, .repeat_u = 2}, {0, 64, 191, 255, 255, 255, 255, 255});
  // With five texels to a pixel, the mipmap is an even grey where a single texel would flicker.
  check_row({.repeat_u = 20}, {128, 128, 128, 128, 128, 128, 128, 128});
  check_row({.filter = texture_filter::nearest, .repeat_u = 20}, {0, 255, 0, 255, 0, 255, 0, 255});
}

BOOST_AUTO_TEST_CASE(the_nearer_surface_wins_and_of_two_equals_the_later) {
  with_each_rasterizer(8, 8, [](rasterizer_3d& rasterizer) {
    use_pixel_coordinates(rasterizer);
    rasterizer.keep_ids(true);
    rasterizer.draw(panel(0, 0, 4, 8, 5), {}, plain(red), 1);
    rasterizer.draw(panel(0, 0, 7, 8, 0), {}, plain(green), 2);
    rasterizer.draw(panel(0, 4, 7, 8, 0), {}, plain(blue), 3);
    check_color(rasterizer, {1, 1}, red);
    check_color(rasterizer, {5, 1}, green);
    check_color(rasterizer, {5, 5}, blue);

    // Depth outlasts the flush, and what blends changes neither it nor the id.
    rasterizer.draw(panel(0, 0, 8, 8, 2), {}, {.opacity = 0.25F, .shading = shading::unlit, .cull = culling::none}, 4);
    check_color(rasterizer, {1, 1}, red);
    check_color(rasterizer, {5, 1}, {64, 255, 64});
    BOOST_TEST(rasterizer.depth_at({1, 1}) == 0.25);
    BOOST_TEST(rasterizer.depth_at({5, 1}) == 0.5);
    BOOST_TEST(rasterizer.depth_at({7, 1}) == 1);
    BOOST_TEST(rasterizer.id_at({1, 1}) == 1U);
    BOOST_TEST(rasterizer.id_at({5, 5}) == 3U);
    BOOST_TEST(rasterizer.id_at({7, 1}) == 0U);
    BOOST_TEST(rasterizer.id_at({-1, 99}) == 0U);
  });
}

BOOST_AUTO_TEST_CASE(alpha_test_cuts_holes_that_hide_nothing) {
  image leaf{2, 1, green};
  leaf.true_pixels()[{1, 0}] = transparent.packed();
  with_each_rasterizer(8, 8, [&](rasterizer_3d& rasterizer) {
    rasterizer.draw(panel(-1, -1, 1, 1, 0.8), {}, plain(blue));
    rasterizer.draw(panel(-1, -1, 1, 1), {},
                    {.texture = texture{leaf},
                     .sampler = {texture_filter::nearest},
                     .alpha = alpha_mode::test,
                     .shading = shading::unlit});
    rasterizer.draw(panel(-1, -1, 1, 0, 0.5), {}, plain(red));
    BOOST_TEST(count_pixels(rasterizer.target(), green) == 32);
    BOOST_TEST(count_pixels(rasterizer.target(), red) == 16);
    BOOST_TEST(count_pixels(rasterizer.target(), blue) == 16);
  });
}

BOOST_AUTO_TEST_CASE(blending_onto_a_transparent_picture_keeps_the_colour) {
  with_each_rasterizer(4, 4, [](rasterizer_3d& rasterizer) {
    rasterizer.clear(transparent);
    for (int i = 0; i < 2; ++i)
      rasterizer.draw(panel(-1, -1, 1, 1), {}, {.diffuse = orange, .opacity = 0.5F, .shading = shading::unlit});
    check_color(rasterizer, {1, 1}, orange.with_alpha(191));
  });
}

BOOST_AUTO_TEST_CASE(hidden_line_drawing_leaves_out_the_edges_behind) {
  with_each_rasterizer(40, 40, [](rasterizer_3d& rasterizer) {
    use_pixel_coordinates(rasterizer);
    material look = plain(red);
    look.style = surface_style::hidden_line;
    rasterizer.draw(panel(5.5, 5.5, 35.5, 35.5, 1), {}, look);
    look.diffuse = blue;
    rasterizer.draw(panel(10.5, 10.5, 38.5, 20.5), {}, look);
    check_color(rasterizer, {20, 5}, red);
    check_color(rasterizer, {20, 10}, black);
    check_color(rasterizer, {37, 10}, blue);
  });
}

BOOST_AUTO_TEST_CASE(an_indexed_picture_keeps_the_indices_of_pixels_that_are_not_drawn) {
  image picture{8, 8, color_mode::indexed};
  rasterizer_3d rasterizer{picture};
  rasterizer.clear({1, 2, 3});
  rasterizer.draw(panel(-1, -1, 0, 1), {}, plain(red));
  BOOST_CHECK(picture.color_at({1, 1}) == red);
  BOOST_CHECK(picture.color_at({6, 1}) == color(1, 2, 3));
}

BOOST_AUTO_TEST_CASE(drawing_goes_on_after_a_resize_or_a_shader_that_throws) {
  with_each_rasterizer(8, 8, [](rasterizer_3d& rasterizer) {
    rasterizer.draw(panel(-1, -1, 1, 1), {}, {.shader = std::make_shared<failing_shader>()});
    BOOST_CHECK_THROW(rasterizer.flush(), std::domain_error);
    rasterizer.draw(panel(-1, -1, 1, 1), {}, plain(red));
    BOOST_TEST(count_pixels(rasterizer.target(), red) == 64);
    rasterizer.target().resize(130, 70);
    BOOST_TEST(rasterizer.depth_at({100, 60}) == 1);
    rasterizer.draw(panel(-1, -1, 1, 1, 0.5), {}, plain(blue));
    BOOST_TEST(count_pixels(rasterizer.target(), blue) == 130 * 70);
  });
}

BOOST_AUTO_TEST_CASE(impossible_settings_are_refused) {
  image picture{8, 8};
  rasterizer_3d rasterizer{picture};
  BOOST_CHECK_THROW(rasterizer.set_samples(2), error);
  BOOST_CHECK_THROW(rasterizer.set_viewport(rectangle{0, 0, 1 << 20, 10}), error);
  BOOST_CHECK_THROW(rasterizer.draw(cube(), {}, {.line_width = 0}), error);
  BOOST_CHECK_THROW(rasterizer.id_at({0, 0}), error);
  BOOST_CHECK_THROW(make_tiled_rasterizer_3d(-1), error);
}

BOOST_AUTO_TEST_SUITE_END()
