// Surfaces that blend, against the "over" formula applied along each pixel's ray.

#include <l3d/geometry/shapes.h>
#include <l3d/geometry/surface.h>
#include <l3d/math/transforms.h>

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <random>
#include <ranges>

#include "tests/support/stage.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

material tinted(rgb tint, float opacity) {
  return {.diffuse = tint, .opacity = opacity, .shading = shading::unlit, .cull = culling::none};
}

matrix pane_at(double z, double size = 2) { return translation({0, 0, z}) * rotation_x(90_deg) * scaling(size); }

/// OpenGL orders whole triangles, so it has no part in the tests of those that cross.
void on_exact_rasterizers(const std::function<void(stage&)>& check) {
  for (const bool tiled : {false, true}) {
    stage set{tiled ? make_tiled_rasterizer_3d() : make_reference_rasterizer_3d()};
    BOOST_TEST_CONTEXT((tiled ? "tiled" : "reference")) { check(set); }
  }
}

color traced(const mesh_data& soup, const ray& along) {
  std::vector<std::pair<double, color>> hits;
  for (std::size_t i = 0; i < soup.positions.size(); i += 3) {
    const auto at = intersection(along, soup.positions[i].as_point(), soup.positions[i + 1].as_point(),
                                 soup.positions[i + 2].as_point());
    if (at) hits.emplace_back(at->t, soup.colors[i]);
  }
  std::ranges::sort(hits, std::greater{}, &std::pair<double, color>::first);
  rgb seen;
  for (const color paint : hits | std::views::values) seen = lerp(seen, paint, paint.a / 255.0);
  return to_color(seen);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(translucency)

BOOST_AUTO_TEST_CASE(crossing_triangles_are_blended_in_the_order_of_each_ray) {
  for (const int count : {30, 300}) {
    std::mt19937 engine{static_cast<unsigned>(count)};
    const auto any = [&](double reach) { return std::uniform_real_distribution{-reach, reach}(engine); };
    mesh_data soup;
    for (int i = 0; i < count; ++i) {
      const color paint = to_color({0.5 + any(0.5), 0.5 + any(0.5), 0.5 + any(0.5)}, 0.5 + any(0.3));
      for (int corner = 0; corner < 3; ++corner) {
        soup.positions.emplace_back(any(3), any(3), any(1.5));
        soup.colors.push_back(paint);
      }
    }
    on_exact_rasterizers([&](stage& set) {
      set.scene.add(mesh{soup}, {.alpha = alpha_mode::blend, .shading = shading::unlit, .cull = culling::none});
      const int wrong = count_pixels(set.draw(), [&](pixel p, color found) {
        return !similar(found, traced(soup, set.scene.camera().ray_through(p.center(), set.picture.bounds())), 3);
      });
      // The ray and the rounded corners may disagree on an edge, or where two triangles meet.
      BOOST_TEST(wrong < 97 * 97 / (count == 30 ? 100 : 25));
    });
  }
}

BOOST_AUTO_TEST_CASE(a_ball_above_a_wide_floor_is_laid_over_it) {
  on_each_rasterizer([](stage& set) {
    set.rasterizer.set_samples(4);
    set.scene.camera().look_at({0, 2, 5}, {0, 0.5, -3});
    set.scene.add_transform(scaling(30)).add(square(), tinted(blue, 0.5));
    set.scene.add_transform(translation({0, 0.6, -3}))
        .add(sphere(), {.diffuse = red, .opacity = 0.8, .shading = shading::unlit});
    set.draw();
    BOOST_TEST(similar(set.color_of({0, 0.6, -3}), {204, 0, 26}));
  });
}

BOOST_AUTO_TEST_CASE(of_two_in_one_plane_the_later_is_on_top_everywhere) {
  on_exact_rasterizers([](stage& set) {
    set.scene.camera().look_at({1, 2, 3}, {});
    mesh_data both = square().data();
    both.colors.assign(both.positions.size(), red.with_alpha(128));
    mesh_data patch = square().data();
    patch.colors.assign(patch.positions.size(), green.with_alpha(128));
    append(both, patch, rotation_y(33_deg) * scaling(0.6));
    set.scene.add_transform(scaling(3)).add(mesh{both}, {.alpha = alpha_mode::blend, .shading = shading::unlit});
    const image drawn = set.draw();
    BOOST_TEST(count_pixels(drawn, [](pixel, color found) { return similar(found, {64, 128, 0}); }) > 500);
    BOOST_TEST(count_pixels(drawn, [](pixel, color found) { return similar(found, {128, 64, 0}); }) == 0);
  });
}

BOOST_AUTO_TEST_CASE(order_holds_across_more_draws_than_one_list_or_the_bins_take) {
  stage set;
  // The wide pane's centre is the farthest, and yet it is in front in the middle of the picture.
  set.scene.add_transform(translation({30, 0, -29}) * rotation_y(45_deg) * pane_at(0, 90))
      .add(square(), tinted(red, 0.9));
  group_node& hundred = set.scene.add_group();
  for (int i = 0; i < 100; ++i) hundred.add_transform(pane_at(-1 - i / 100.0, 0.1)).add(square(), tinted(blue, 0.5));
  for (int i = 0; i < 700; ++i) set.scene.add(hundred);
  set.draw();
  BOOST_TEST(similar(set.color_of({0, 0, -1}), {230, 0, 26}));
}

BOOST_AUTO_TEST_CASE(light_is_added_behind_glass_and_in_front_of_it) {
  on_each_rasterizer([](stage& set) {
    material flame = tinted({0.8, 0.0, 0.0}, 0.5);
    flame.alpha = alpha_mode::add;
    set.scene.add_transform(pane_at(1)).add(square(), flame);
    set.scene.add_transform(pane_at(0)).add(square(), tinted(blue, 0.5));
    set.scene.add_transform(pane_at(-1)).add(square(), flame);
    set.draw();
    BOOST_TEST(similar(set.color_of({}), to_color({0.4 * 0.5 + 0.4, 0.0, 0.5})));
  });
}

BOOST_AUTO_TEST_CASE(hiding_faces_have_the_holes_of_their_material) {
  image half{2, 1, white};
  half.true_pixels()[{0, 0}] = 0;
  for (const alpha_mode mode : {alpha_mode::test, alpha_mode::blend}) {
    on_each_rasterizer([&](stage& set) {
      const sampler how{.filter = texture_filter::nearest};
      set.scene.add_transform(pane_at(1))
          .add(square(), {.texture = texture{half}, .sampler = how, .alpha = mode, .style = surface_style::depth_only});
      set.scene.add_transform(pane_at(0, 9)).add(square(), plain(green));
      set.draw();
      BOOST_TEST((set.color_of({-0.5, 0, 1}) == green));
      BOOST_TEST((set.color_of({0.5, 0, 1}) == black));
    });
  }
}

BOOST_AUTO_TEST_SUITE_END()
