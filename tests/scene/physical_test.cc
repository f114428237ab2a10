// Physical materials, against furnaces, numerical integrals and values worked from the glTF specification.

#include <l3d/error.h>
#include <l3d/files.h>
#include <l3d/geometry/shapes.h>
#include <l3d/math/transforms.h>

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <numbers>

#include "tests/support/scratch_folder.h"
#include "tests/support/simd_levels.h"
#include "tests/support/stage.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

constexpr double pi = std::numbers::pi;
constexpr pixel picture_middle{48, 48};
const matrix upright_panel = rotation_x(90_deg);

double level_of(double light) {
  return 255 * (light < 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055);
}

/// How a grey light from 0.08 to 0.8 is shown: the tone mapping takes 0.04 from it.
color shown(double light) {
  const auto level = static_cast<int>(std::lround(level_of(light - 0.04)));
  return {level, level, level};
}

environment surroundings(const std::function<double(const vector&)>& light_from) {
  pixel_array<linear_rgb> panorama{128, 64};
  for_each_pixel(panorama.view().bounds(), [&](pixel p) {
    const angle around = 360_deg * (p.center().x / 128 - 0.5), up = 180_deg * (0.5 - p.center().y / 64);
    panorama.view()[p] = linear_rgb{1, 1, 1} * light_from({cos(up) * cos(around), sin(up), cos(up) * sin(around)});
  });
  return environment{panorama};
}

/// Appendix B of the specification, for a surface that faces +z and reflects `f0` head on, times n·l.
double specular_term(const vector& l, const vector& v, double roughness, double f0) {
  const vector h = normalized(l + v);
  const double a2 = std::pow(roughness, 4), d = a2 / (pi * std::pow(h.z * h.z * (a2 - 1) + 1, 2));
  const double visibility =
      0.5 / (l.z * std::sqrt(a2 + (1 - a2) * v.z * v.z) + v.z * std::sqrt(a2 + (1 - a2) * l.z * l.z));
  return d * visibility * (f0 + (1 - f0) * std::pow(1 - dot(v, h), 5)) * l.z;
}

double over_hemisphere(const std::function<double(const vector&)>& value) {
  constexpr int steps = 150;
  double sum = 0;
  for_each_pixel({0, 0, steps, steps}, [&](pixel p) {
    const angle down = 90_deg * (p.center().y / steps), around = 360_deg * (p.center().x / steps);
    sum += value({sin(down) * cos(around), sin(down) * sin(around), cos(down)}) * sin(down);
  });
  return sum * pi * pi / (steps * steps);
}

texture one_texel(color paint) { return texture{image{1, 1, paint}, texel_alpha::data}; }

}  // namespace

BOOST_AUTO_TEST_SUITE(physical_materials)

BOOST_AUTO_TEST_CASE(a_white_ball_vanishes_in_a_furnace) {
  const environment furnace = surroundings([](const vector&) { return 0.5; });
  on_each_rasterizer([&](stage& set) {
    set.scene.set_environment(furnace);
    object_node& ball = set.scene.add_transform(scaling(3)).add(sphere(24));
    for (const physical_material& finish : {physical_material{.metalness = 1, .roughness = 0.1},
                                            {.metalness = 1, .roughness = 1},
                                            {.roughness = 0.6},
                                            {.clearcoat = 1, .sheen = {1, 1, 1}, .sheen_roughness = 0.5}}) {
      ball.material().physical = physical(finish);
      set.rasterizer.clear(shown(0.5));
      set.scene.draw(set.rasterizer);
      BOOST_TEST(count_pixels(set.picture, [](pixel, color found) { return !similar(found, shown(0.5)); }) == 0);
    }
  });
}

BOOST_AUTO_TEST_CASE(a_lamp_gives_the_value_of_the_specification) {
  const vector to_light = normalized(vector{0.5, 0.2, 1}), to_eye{0, 0, 1};
  const double fresnel = 0.04 + 0.96 * std::pow(1 - normalized(to_light + to_eye).z, 5), base = 0.2140;  // sRGB 0.5
  on_each_rasterizer([&](stage& set) {
    set.scene.add(directional_light{-to_light});
    material& look = set.scene.add_transform(upright_panel).add(square(), {.diffuse = {0.5, 0.5, 0.5}}).material();
    look.physical = physical({.roughness = 0.5});
    BOOST_TEST(similar(set.draw().color_at(picture_middle),
                       shown((1 - fresnel) * base * to_light.z + pi * specular_term(to_light, to_eye, 0.5, 0.04))));
    look.physical = physical({.metalness = 1, .roughness = 0.5});
    BOOST_TEST(similar(set.draw().color_at(picture_middle), shown(pi * specular_term(to_light, to_eye, 0.5, base))));
  });
}

BOOST_AUTO_TEST_CASE(an_environment_gives_the_integral_of_its_light) {
  const auto sky = [](const vector& way) { return 2.5 + 1.5 * way.z + way.x * way.y; };
  const environment graded = surroundings(sky);
  on_each_rasterizer([&](stage& set) {
    set.scene.set_environment(graded);
    material& look = set.scene.add_transform(upright_panel).add(square(), {.diffuse = black}).material();
    for (const float roughness : {0.3F, 0.6F, 0.9F}) {
      look.physical = physical({.roughness = roughness, .ior = 2});
      const double reflected =
          over_hemisphere([&](const vector& l) { return sky(l) * specular_term(l, {0, 0, 1}, roughness, 1 / 9.0); });
      // The bounces between facets, which the integral lacks, add up to a tenth, and the split sum a little more.
      const int found = set.draw().color_at(picture_middle).g;
      BOOST_TEST((found >= shown(reflected).g - 2 && found <= shown(1.15 * reflected).g + 2));
    }
    look = {.diffuse = {0.4, 0.4, 0.4}, .physical = physical({.specular = 0})};
    const double arriving = over_hemisphere([&](const vector& l) { return sky(l) * l.z / pi; });
    BOOST_TEST(similar(set.draw().color_at(picture_middle), shown(0.1329 * arriving)));
  });
}

BOOST_AUTO_TEST_CASE(emission_is_exposed_and_tone_mapped) {
  on_each_rasterizer([](stage& set) {
    set.scene.add(cube(), {.diffuse = black, .physical = physical({.emission = {1, 0.25, 0.05}, .specular = 0})});
    set.scene.options().exposure = 2;
    // (2, 0.5, 0.1) less 0.04 has the peak 1.96, which becomes 0.96; 1 − 1 / 1.15 of the colour turns white.
    const auto channel = [](double light) {
      return static_cast<int>(level_of(std::lerp(0.96, (light - 0.04) * 0.96 / 1.96, 1 / 1.15)));
    };
    BOOST_TEST(similar(set.draw().color_at(picture_middle), {channel(2), channel(0.5), channel(0.1)}));
  });
}

BOOST_AUTO_TEST_CASE(a_normal_map_leans_the_same_way_with_tangents_and_without) {
  mesh_data given = square().data();
  given.tangents.assign(given.positions.size(), {{1, 0, 0}, 1});
  const vector lean = normalized(vector{0.6, 0.2, 0.6}), to_light = normalized(vector{1, 1, 1});
  const texture_map map{one_texel({204, 153, 204})};
  for (const mesh& panel : {square(), mesh{given}}) {
    for (const double flip : {1, -1}) {
      on_each_rasterizer([&](stage& set) {
        set.scene.add(directional_light{-to_light, {0.8, 0.8, 0.8}});
        set.scene.add_transform(scaling({flip, 1, 1}) * upright_panel)
            .add(panel, {.physical = physical({.normal_map = map, .specular = 0})});
        BOOST_TEST(similar(set.draw().color_at(picture_middle),
                           shown(0.6038 * dot({flip * lean.x, lean.y, lean.z}, to_light))));
      });
    }
  }
}

BOOST_AUTO_TEST_CASE(glass_shows_what_is_behind_it_less_what_it_absorbs) {
  on_each_rasterizer([](stage& set) {
    set.scene.add(ambient_light{black});
    set.scene.add_transform(translation({0, 0, -2}) * upright_panel * scaling(9)).add(square(), plain(shown(0.7)));
    const physical_material glass{.roughness = 0,
                                  .transmission = 1,
                                  .thickness = 1,
                                  .attenuation_color = {0.7, 0.7, 0.7},
                                  .attenuation_distance = 1};
    set.scene.add_transform(scaling(2)).add(cube(), {.physical = physical(glass)});
    BOOST_TEST(similar(set.draw().color_at(picture_middle), shown(0.7 * 0.96 * 0.7 * 0.7)));
  });
}

BOOST_AUTO_TEST_CASE(colours_are_averaged_as_light) {
  image stripes{2, 2, black};
  stripes.true_pixels()[{0, 0}] = stripes.true_pixels()[{0, 1}] = white.packed();
  BOOST_TEST(
      (texture{stripes, texel_alpha::opacity, texel_encoding::srgb}.levels()[1].color_at({}) == color{188, 188, 188}));
  BOOST_TEST((texture{stripes}.levels()[1].color_at({}) == gray));
}

BOOST_AUTO_TEST_CASE(tiled_keeps_to_the_reference_with_every_layer_and_map) {
  image waves{16, 8};
  for_each_pixel(waves.bounds(), [&](pixel p) {
    waves.true_pixels()[p] = color{110 + 3 * p.x, 110 + 5 * p.y, 230, 150 + 6 * p.x}.packed();
  });
  const texture_map map{texture{waves, texel_alpha::data},
                        {.wrap_u = texture_wrap::mirror, .wrap_v = texture_wrap::mirror}};
  texture_map turned = map;
  turned.sampler.transform = {.uu = 1, .uv = 2, .vu = -3, .v0 = 0.3};
  const physical_material everything{.metalness = 0.4,
                                     .metalness_map = map,
                                     .roughness = 0.9,
                                     .roughness_map = turned,
                                     .normal_map = turned,
                                     .occlusion_map = map,
                                     .emission = {0.1, 0, 0.1},
                                     .emission_map = turned,
                                     .specular_map = map,
                                     .specular_color_map = map,
                                     .clearcoat = 1,
                                     .clearcoat_roughness = 0.3,
                                     .clearcoat_normal_map = map,
                                     .sheen = {0.3, 0.5, 0.2},
                                     .sheen_roughness = 0.5,
                                     .transmission = 0.5,
                                     .thickness = 0.3,
                                     .iridescence = 0.7,
                                     .film_thickness_map = map,
                                     .anisotropy = 0.7,
                                     .anisotropy_rotation = 30_deg};
  const auto picture_on = [&](std::unique_ptr<rasterizer_3d_imp> imp) {
    stage set{std::move(imp)};
    set.scene.set_environment(environment::studio());
    set.scene.add(spot_light{{2, 2, 3}, {-2, -2, -3}, 15_deg, 5_deg, yellow, {.quadratic = 0.02}, false, 9});
    set.scene.add_transform(rotation_x(50_deg) * scaling(4))
        .add(torus(0.3, 24), {.texture = map.texture, .sampler = map.sampler, .physical = physical(everything)});
    return set.draw();
  };
  const image expected = picture_on(make_reference_rasterizer_3d());
  BOOST_TEST(count_pixels(expected, black) < 97 * 97 / 2);
  for_each_simd_level([&] { BOOST_TEST(count_differences(picture_on(make_tiled_rasterizer_3d()), expected, 3) < 10); });
}

BOOST_AUTO_TEST_CASE(a_radiance_file_is_read_packed_or_plain_and_refused_if_cut_off) {
  using namespace std::string_literals;
  const scratch_folder folder;
  const std::string header = "#?RADIANCE\n# made by hand\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n";
  // (128, 64, 32) times 2 to the power 130 − 136 is (2, 1, 0.5).
  std::string plain_row;
  for (int i = 0; i < 8; ++i) plain_row += "\x80\x40\x20\x82";
  const std::string packed_row = "\2\2\0\10\x88\x80\x86\x40\2\x40\x40\x88\x20\x88\x82"s;
  for (const std::string& row : {plain_row, packed_row}) {
    write_file(folder / "sky.hdr", header + row);
    const linear_rgb mean = load_environment(folder / "sky.hdr").harmonics()[0];
    BOOST_TEST(std::abs(mean.r - 2) + std::abs(mean.g - 1) + std::abs(mean.b - 0.5) < 1e-3);
    write_file(folder / "cut.hdr", header + row.substr(0, row.size() - 1));
    BOOST_CHECK_EXCEPTION(load_environment(folder / "cut.hdr"), error, [](const error& failure) {
      return std::string{failure.what()}.contains("cut.hdr: the file is cut off");
    });
  }
}

BOOST_AUTO_TEST_SUITE_END()
