// The tiled and OpenGL rasterizers against the reference, and the tiled one against itself.

#include <l3d/geometry/shapes.h>

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <random>

#include "tests/raster_3d/scenes.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

// Neither is a multiple of a block.
constexpr int picture_width = 203, picture_height = 141;

class soup_maker {
 public:
  explicit soup_maker(unsigned seed) : engine_{seed} {}

  double between(double low, double high) { return std::uniform_real_distribution{low, high}(engine_); }
  vector within(double reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }
  color any_color() { return to_color({between(0.1, 1), between(0.1, 1), between(0.1, 1)}); }

  /// From far smaller than a pixel to far larger than the guard band, before and behind the eye.
  mesh soup(primitive kind, int count) {
    mesh_data data{.kind = kind};
    for (int i = 0; i < count; ++i) {
      const point center = point{0, 0, -3} + within(3.5);
      const double size = std::pow(10, i % 25 == 0 ? between(0, 4) : between(-2.5, 0));
      for (int corner = 0; corner < static_cast<int>(kind); ++corner)
        data.positions.emplace_back(center + within(size));
    }
    return mesh{std::move(data)};
  }

  texture blotches(int width, int height) {
    image picture{width, height};
    for (int y = 0; y < height; ++y) {
      for (auto& texel : picture.true_pixels().row(y)) {
        texel = any_color().with_alpha(static_cast<int>(between(0, 256))).packed();
      }
    }
    return texture{picture};
  }

 private:
  std::mt19937 engine_;
};

class stripes final : public shader {
 public:
  void shade(const fragments& batch) const override {
    for (std::size_t i = 0; i < batch.size(); ++i) {
      batch.red[i] *= 0.5F + 0.5F * std::sin(9 * batch.x[i] + 5 * batch.u[i]);
      batch.green[i] = std::abs(batch.normal_y[i]);
    }
  }
  std::string glsl() const override {
    return R"(void shade(inout fragment f) {
      f.color.r *= 0.5 + 0.5 * sin(9.0 * f.position.x + 5.0 * f.uv.x);
      f.color.g = abs(f.normal.y);
    })";
  }
};

mesh painted_ring() {
  mesh_data data = torus(0.3, 24).data();
  for (const float3& p : data.positions) data.colors.push_back(to_color({p.x + 0.6, 0.9, p.z + 0.6}, 0.8 + p.y));
  return mesh{std::move(data)};
}

/// A ring and a ball over a floor that passes behind the eye.
drawing still_life(const material& look, int samples = 1, bool parallel = false) {
  return [=](rasterizer_3d& rasterizer) {
    rasterizer.set_samples(samples);
    rasterizer.clear({20, 30, 60});
    rasterizer.set_view(look_at({0.3, 1.4, 2.4}, {0, 0, 0}));
    rasterizer.set_projection(parallel ? orthographic(-2, 2, -1.4, 1.4, 0.1, 9) : perspective(55_deg, 1.44, 0.1, 9));
    rasterizer.set_lights({ambient_light{}, directional_light{{-1, -2, -1}, {0.4, 0.4, 0.3}},
                           point_light{{-1, 1, 1}, {0.2, 0.6, 0.9}, {0.5, 0.3, 0.2}},
                           spot_light{{1, 2, 0}, {-0.3, -1, 0}, 25_deg, 12_deg, red}});
    rasterizer.draw(square(), translation({0, -0.7, 0}) * scaling(7), look);
    rasterizer.set_fog(fog{gray, 2, 5});
    rasterizer.draw(painted_ring(), translation({-0.7, 0.2, 0}) * rotation_x(40_deg) * scaling(1.5), look);
    rasterizer.draw(sphere(20), translation({0.8, 0, 0}) * scaling({-1, 1.3, 0.7}), look);
  };
}

/// Within 3 of 255 in each channel, but for the few pixels where rounding decides which texel or surface is seen.
void check_colors_agree(const drawing& draw) {
  const image expected = drawn(make_reference_rasterizer_3d(), picture_width, picture_height, draw);
  BOOST_REQUIRE_LT(count_pixels(expected, expected.color_at({0, 0})), picture_width * picture_height * 99 / 100);
  for_each_simd_level([&] {
    const image found = drawn(make_tiled_rasterizer_3d(), picture_width, picture_height, draw);
    BOOST_TEST(count_differences(found, expected, 3) <= picture_width * picture_height / 2000);
  });
  BOOST_TEST_INFO("opengl");
  const image found = drawn(make_opengl_rasterizer_3d(), picture_width, picture_height, draw);
  BOOST_TEST(count_differences(found, expected, 3) <= picture_width * picture_height / 2000);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(tiled_and_reference)

BOOST_AUTO_TEST_CASE(cover_exactly_the_same_samples) {
  for (unsigned seed = 0; seed < 24; ++seed) {
    soup_maker random{seed};
    const auto kind =
        std::array{primitive::triangles, primitive::triangles, primitive::lines, primitive::points}[seed % 4];
    const mesh soup = random.soup(kind, 150);
    // Each layer adds to the red, so a sample that is covered once too often or too seldom shows.
    material look = plain(red);
    look.cull = static_cast<culling>(seed % 3);
    look.opacity = seed % 8 < 4 ? 0.125F : 1;
    look.line_width = look.point_size = static_cast<float>(seed < 12 ? 1 : random.between(1, 9));
    const drawing draw = [&](rasterizer_3d& rasterizer) {
      rasterizer.set_samples(seed % 5 == 0 ? 4 : 1);
      if (seed % 3 == 1) rasterizer.set_viewport(rectangle{13, -7, 170, 130});
      rasterizer.set_projection(perspective(70_deg, 1.4, 0.3, 6));
      rasterizer.draw(soup, rotation_z(degrees(seed)), look);
    };
    const image expected = drawn(make_reference_rasterizer_3d(), picture_width, picture_height, draw);
    BOOST_TEST(count_pixels(expected, black) < picture_width * picture_height - 20);
    for_each_simd_level([&] {
      BOOST_TEST_INFO("seed " << seed);
      const image found = drawn(make_tiled_rasterizer_3d(), picture_width, picture_height, draw);
      BOOST_TEST(count_differences(found, expected, look.blends() ? 2 : 0) == 0);
    });
    // OpenGL cuts triangles at the edge of the picture, which moves their sides, and has its own rules for the rest.
    if (kind != primitive::triangles) continue;
    const image found = drawn(make_opengl_rasterizer_3d(), picture_width, picture_height, draw);
    BOOST_TEST(count_differences(found, expected, 3) <= picture_width * picture_height / 2000, "opengl, seed " << seed);
  }
}

BOOST_AUTO_TEST_CASE(agree_in_colour_for_every_kind_of_surface) {
  soup_maker random{7};
  const texture odd = random.blotches(37, 21), large = random.blotches(256, 128);
  const sampler mirrored{
      .wrap_u = texture_wrap::mirror, .wrap_v = texture_wrap::clamp, .repeat_u = -3, .repeat_v = 1.5};
  const std::vector<material> looks{
      {.diffuse = orange},
      {.ambient = blue, .specular = white, .shininess = 20, .emission = {0.1, 0.0, 0.0}},
      {.specular = gray, .shading = shading::gouraud},
      {.specular = gray, .shading = shading::flat, .cull = culling::front},
      {.texture = large, .sampler = {.repeat_u = 3}},
      {.diffuse = green, .texture = odd, .sampler = mirrored, .texture_blend = 0.6F},
      {.texture = odd, .sampler = {.filter = texture_filter::nearest}, .shading = shading::unlit},
      {.texture = large, .sampler = {.filter = texture_filter::bilinear}},
      {.texture = odd, .alpha = alpha_mode::blend, .cull = culling::none},
      {.texture = odd, .alpha = alpha_mode::test, .alpha_cutoff = 0.01F},
      {.depth_test = false},
      {.style = surface_style::wireframe},
      {.style = surface_style::hidden_line},
      {.style = surface_style::points, .point_size = 3},
      {.texture = odd, .shader = std::make_shared<stripes>()}};
  for (std::size_t i = 0; i < looks.size(); ++i) {
    BOOST_TEST_CONTEXT("material " << i) { check_colors_agree(still_life(looks[i], 1, i % 4 == 1)); }
  }
  for (const std::size_t i : {1, 4, 8, 9}) {
    BOOST_TEST_CONTEXT("material " << i << " with four samples") { check_colors_agree(still_life(looks[i], 4)); }
  }
}

BOOST_AUTO_TEST_CASE(opengl_agrees_in_colour_for_every_layer_of_a_physical_surface) {
  soup_maker random{9};
  const texture colors = random.blotches(5, 4), numbers{random.blotches(4, 6).levels().front(), texel_alpha::data};
  const sampler turned{.repeat_u = 2, .transform = {0.8F, -0.6F, 0.1F, 0.6F, 0.8F, 0.3F}};
  const auto lit_by_physics = [](material look, const physical_material& properties) {
    look.physical = physical(properties);
    return look;
  };
  const std::vector<material> looks{
      lit_by_physics({.diffuse = orange, .texture = colors, .sampler = turned}, {.metalness = 1,
                                                                                 .metalness_map = {numbers},
                                                                                 .roughness = 1,
                                                                                 .roughness_map = {numbers},
                                                                                 .occlusion_map = {numbers},
                                                                                 .emission = {0.1, 0.1, 0.1},
                                                                                 .emission_map = {colors}}),
      lit_by_physics({.diffuse = red, .cull = culling::none}, {.normal_map = {numbers, turned},
                                                               .clearcoat = 1,
                                                               .clearcoat_roughness = 0.3F,
                                                               .sheen = {0, 0.5, 0.5},
                                                               .sheen_roughness = 0.5F}),
      lit_by_physics({.shader = std::make_shared<stripes>()}, {.metalness = 0.5F,
                                                               .transmission = 0.7F,
                                                               .thickness = 0.5F,
                                                               .attenuation_color = {1, 0.5, 0.2},
                                                               .attenuation_distance = 1,
                                                               .iridescence = 1,
                                                               .anisotropy = 0.6F})};
  const environment room = environment::studio();
  for (std::size_t i = 0; i < looks.size(); ++i) {
    const drawing draw = [&](rasterizer_3d& rasterizer) {
      rasterizer.set_environment(room);
      still_life(looks[i])(rasterizer);
    };
    const image expected = drawn(make_reference_rasterizer_3d(), picture_width, picture_height, draw);
    const image found = drawn(make_opengl_rasterizer_3d(), picture_width, picture_height, draw);
    BOOST_TEST_INFO("material " << i);
    // llvmpipe filters a normal map in 8 bits, and a highlight magnifies the rounding.
    BOOST_TEST(count_differences(found, expected, 3) <= picture_width * picture_height / 200);
    BOOST_TEST(count_differences(found, expected, 16) <= picture_width * picture_height / 2000);
  }
}

BOOST_AUTO_TEST_CASE(agree_when_one_tile_holds_more_materials_and_triangles_than_its_tables) {
  const mesh dense = sphere(300);
  check_colors_agree([&](rasterizer_3d& rasterizer) {
    soup_maker random{3};
    use_pixel_coordinates(rasterizer);
    rasterizer.draw(dense, translation({32, 32, -5}) * scaling({62, 62, 4}), {.specular = gray, .cull = culling::none});
    for (int i = 0; i < 700; ++i) {
      material look = plain(random.any_color());
      look.opacity = i % 300 == 299 ? 0.5F : 1;
      look.emission = {0.0, 0.0, i / 2000.0};
      rasterizer.draw(panel(0, 0, 3, 3), translation(vector{30, 30, 0} + random.within(9) * 1.1), look);
    }
  });
}

BOOST_AUTO_TEST_CASE(the_picture_does_not_depend_on_the_number_of_threads) {
  soup_maker random{11};
  const mesh soup = random.soup(primitive::triangles, 9000), ball = sphere(40);
  const texture picture = random.blotches(64, 64);
  const drawing draw = [&](rasterizer_3d& rasterizer) {
    soup_maker places{12};
    rasterizer.set_projection(perspective(70_deg, 1.4, 0.3, 9));
    for (int i = 0; i < 300; ++i) {
      rasterizer.draw(ball, translation(vector{0, 0, -5} + places.within(3)), {.specular = gray, .texture = picture});
    }
    rasterizer.draw(soup, {}, {.diffuse = orange, .opacity = 0.05F});
  };
  const image alone = drawn(make_tiled_rasterizer_3d(1), picture_width, picture_height, draw);
  for (const int threads : {2, 3, 16}) {
    BOOST_TEST(
        count_differences(drawn(make_tiled_rasterizer_3d(threads), picture_width, picture_height, draw), alone) == 0);
  }
}

BOOST_AUTO_TEST_CASE(order_is_kept_when_the_list_and_the_bins_overflow) {
  // 70,000 draws at one depth, each over 20 tiles. Only the last of each row may be seen.
  const mesh strip = panel(0, 0, 1280, 1);
  const image found = drawn(make_tiled_rasterizer_3d(), 1280, 50, [&](rasterizer_3d& rasterizer) {
    use_pixel_coordinates(rasterizer);
    rasterizer.clear(blue);
    const material early = plain(red), last = plain(green);
    for (int i = 0; i < 70'000; ++i)
      rasterizer.draw(strip, translation({0, i % 49 * 1.0, 0}), i < 69'951 ? early : last);
  });
  BOOST_TEST(count_pixels(found, green) == 1280 * 49);
  BOOST_TEST(count_pixels(found, blue) == 1280);
}

BOOST_AUTO_TEST_SUITE_END()
