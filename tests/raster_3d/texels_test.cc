// Filters, mipmaps and cut-outs, against areas and means that are known.

#include <l3d/geometry/shapes.h>

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <numbers>

#include "tests/raster_3d/scenes.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

texture painted(int size, const std::function<color(pixel)>& paint) {
  image picture{size, size};
  for_each_pixel(picture.bounds(), [&](pixel p) { picture.true_pixels()[p] = paint(p).packed(); });
  return texture{picture};
}

/// A white dot of radius 10 on 32×32 texels of clear black.
texture dot_texture() {
  return painted(32, [](pixel p) { return distance(p.center(), {16, 16}) < 10 ? white : transparent; });
}
constexpr double dot_share = std::numbers::pi * 100 / (32 * 32);

material tiled_with(const texture& picture, float repeats, alpha_mode alpha = alpha_mode::opaque) {
  return {.texture = picture,
          .sampler = {.repeat_u = repeats, .repeat_v = repeats},
          .alpha = alpha,
          .shading = shading::unlit,
          .cull = culling::none};
}

void fill_picture(rasterizer_3d& rasterizer, color background, const material& look) {
  rasterizer.clear(background);
  use_pixel_coordinates(rasterizer);
  rasterizer.draw(panel(0, 0, rasterizer.target().width(), rasterizer.target().height()), {}, look);
}

double mean_red(const image& picture) {
  double sum = 0;
  for_each_pixel(picture.bounds(), [&](pixel p) { sum += picture.color_at(p).r; });
  return sum / (255.0 * picture.width() * picture.height());
}

}  // namespace

BOOST_AUTO_TEST_SUITE(texels)

BOOST_AUTO_TEST_CASE(clear_texels_lend_no_colour) {
  const texture dots = dot_texture();
  with_each_rasterizer(64, 64, [&](rasterizer_3d& rasterizer) {
    for (const alpha_mode alpha : {alpha_mode::blend, alpha_mode::test}) {
      for (const float repeats : {0.4F, 5.0F, 90.0F}) {
        fill_picture(rasterizer, white, tiled_with(dots, repeats, alpha));
        BOOST_TEST(count_pixels(rasterizer.target(), [](pixel, color found) { return !similar(found, white); }) == 0);
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(an_opaque_material_shows_clear_texels_as_any_other) {
  const texture dots = dot_texture();
  with_each_rasterizer(16, 16, [&](rasterizer_3d& rasterizer) {
    fill_picture(rasterizer, red, tiled_with(dots, 90));
    BOOST_TEST(std::abs(mean_red(rasterizer.target()) - dot_share) < 0.01);
  });
}

BOOST_AUTO_TEST_CASE(a_cut_out_covers_the_same_share_at_any_distance) {
  const texture dots = dot_texture();
  const texture wires = painted(32, [](pixel p) { return p.x % 8 == 0 ? white : transparent; });
  with_each_rasterizer(96, 96, [&](rasterizer_3d& rasterizer) {
    for (const int samples : {1, 4}) {
      rasterizer.set_samples(samples);
      for (const float repeats : {1.0F, 7.0F, 29.0F, 500.0F}) {
        BOOST_TEST_INFO_SCOPE(samples << " samples, " << repeats << " repeats");
        fill_picture(rasterizer, black, tiled_with(dots, repeats, alpha_mode::test));
        BOOST_TEST(std::abs(mean_red(rasterizer.target()) - dot_share) < 0.015);
        fill_picture(rasterizer, black, tiled_with(wires, repeats, alpha_mode::test));
        BOOST_TEST(std::abs(mean_red(rasterizer.target()) - 0.125) < 0.015);
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(four_samples_smooth_the_edge_of_a_cut_out) {
  // Alpha falls evenly to the right and passes a half at x = 20.5, which two of the samples of pixel 20 lie left of.
  mesh_data fading = panel(0, 0, 41, 8).data();
  fading.colors = {white, white.with_alpha(0), white.with_alpha(0), white};
  with_each_rasterizer(41, 8, [&](rasterizer_3d& rasterizer) {
    rasterizer.set_samples(4);
    use_pixel_coordinates(rasterizer);
    rasterizer.draw(mesh{fading}, {}, tiled_with({}, 1, alpha_mode::test));
    BOOST_TEST((rasterizer.target().color_at({19, 1}) == white));
    BOOST_TEST(similar(rasterizer.target().color_at({20, 1}), gray));
    BOOST_TEST((rasterizer.target().color_at({21, 1}) == black));
  });
}

BOOST_AUTO_TEST_CASE(anisotropy_keeps_stripes_that_run_along_the_squeeze) {
  // Down the picture a pixel spans eight texels, and across it one. The stripes are four wide, and grey in pairs.
  const texture stripes = painted(64, [](pixel p) { return p.x % 8 < 4 ? (p.y % 2 == 0 ? white : black) : black; });
  with_each_rasterizer(64, 64, [&](rasterizer_3d& rasterizer) {
    material look = tiled_with(stripes, 1);
    look.sampler.repeat_v = 8;
    fill_picture(rasterizer, red, look);
    BOOST_TEST(similar(rasterizer.target().color_at({9, 30}), {64, 64, 64}));
    look.sampler.anisotropy = 16;
    fill_picture(rasterizer, red, look);
    BOOST_TEST(similar(rasterizer.target().color_at({9, 30}), gray, 4));
    BOOST_TEST(similar(rasterizer.target().color_at({13, 30}), black, 4));
  });
}

BOOST_AUTO_TEST_CASE(a_texture_may_be_blocky_close_up_and_even_far_away) {
  const texture checks = painted(2, [](pixel p) { return p.x == p.y ? white : black; });
  with_each_rasterizer(16, 16, [&](rasterizer_3d& rasterizer) {
    for (const float repeats : {1.0F, 45.0F}) {
      material look = tiled_with(checks, repeats);
      look.sampler.enlarged = texture_filter::nearest;
      fill_picture(rasterizer, red, look);
      const auto is_gray = [](pixel, color found) { return found != white && found != black; };
      BOOST_TEST(count_pixels(rasterizer.target(), is_gray) == (repeats > 1 ? 256 : 0));
    }
  });
}

BOOST_AUTO_TEST_CASE(a_light_map_falls_on_the_base_colour) {
  mesh_data data = panel(0, 0, 8, 8).data();
  data.second_texture_coordinates.assign(4, {0.75, 0.25});
  const texture baked = painted(2, [](pixel p) { return p == pixel{1, 1} ? color{100, 50, 0} : white; });
  with_each_rasterizer(8, 8, [&](rasterizer_3d& rasterizer) {
    use_pixel_coordinates(rasterizer);
    rasterizer.set_lights({ambient_light{}});
    rasterizer.draw(mesh{data}, {},
                    {.diffuse = {0.5, 1.0, 1.0}, .cull = culling::none, .light_map = baked, .light_map_strength = 2});
    BOOST_TEST(similar(rasterizer.target().color_at({4, 4}), {(200 + 51) / 2, 100 + 51, 51}));
  });
}

BOOST_AUTO_TEST_CASE(tiled_keeps_to_the_reference_on_a_vast_floor_and_in_backward_fog) {
  const texture checks = painted(64, [](pixel p) { return p.x / 8 % 2 == p.y / 8 % 2 ? white : black; });
  for (const int anisotropy : {1, 8}) {
    const drawing draw = [&](rasterizer_3d& rasterizer) {
      material look = tiled_with(checks, 10'000);
      look.sampler.anisotropy = anisotropy;
      rasterizer.set_view(look_at({1, 1.5, 3}, {}));
      rasterizer.set_projection(perspective(45_deg, 4.0 / 3, 0.1, 9000));
      rasterizer.set_fog(fog{blue, 30, 12});
      rasterizer.draw(square(), scaling(10'000), look);
    };
    const image expected = drawn(make_reference_rasterizer_3d(), 200, 150, draw);
    BOOST_TEST(count_pixels(expected, blue) > 1000);
    for_each_simd_level([&] {
      // Each spot of an anisotropic sample adds its rounding, and a few pixels lie just where the fog sets in.
      BOOST_TEST(
          count_differences(drawn(make_tiled_rasterizer_3d(), 200, 150, draw), expected, anisotropy > 1 ? 4 : 3) <= 3);
    });
  }
}

BOOST_AUTO_TEST_SUITE_END()
