// Which pixels are drawn, against answers that follow from the fill rule.

#include <l3d/geometry/shapes.h>

#include <boost/test/unit_test.hpp>
#include <limits>
#include <random>

#include "tests/raster_3d/scenes.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

/// Once over black it gives 128; twice, 192.
material half_white(culling cull) { return {.opacity = 128 / 255.0F, .shading = shading::unlit, .cull = cull}; }
constexpr color drawn_once{128, 128, 128};

/// A sphere in which the vertices along the seam and at the poles are equal to the last bit.
mesh closed_ball(int segments) {
  mesh_data data = sphere(segments).data();
  const auto on_grid = [](float value) { return std::round(value * 4096) / 4096; };
  for (float3& p : data.positions) p = {on_grid(p.x), on_grid(p.y), on_grid(p.z)};
  return mesh{std::move(data)};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(coverage)

BOOST_AUTO_TEST_CASE(an_edge_through_pixel_centres_belongs_to_the_top_and_the_left) {
  with_each_rasterizer(16, 16, [](rasterizer_3d& rasterizer) {
    use_pixel_coordinates(rasterizer);
    rasterizer.draw(panel(2.5, 3.5, 6.5, 7.5), {}, half_white(culling::none));
    const rectangle expected{2, 3, 4, 4};
    BOOST_TEST(count_pixels(rasterizer.target(), [&](pixel p, color found) {
                 return found != (expected.contains(p) ? drawn_once : black);
               }) == 0);
  });
}

BOOST_AUTO_TEST_CASE(from_inside_a_closed_mesh_every_sample_is_drawn_exactly_once) {
  // Close to the wall, triangles cross the near plane and the guard band.
  std::mt19937 engine{5};
  std::uniform_real_distribution<double> any{-1, 1};
  for (int round = 0; round < 12; ++round) {
    const mesh room = round % 3 == 0 ? cube() : closed_ball(round % 3 == 1 ? 8 : 60);
    const point eye = point{} + normalized(vector{any(engine), any(engine), any(engine)}) * (round < 6 ? 0.1 : 0.42);
    const matrix view = look_at(eye, {any(engine), any(engine), any(engine)});
    with_each_rasterizer(150, 100, [&](rasterizer_3d& rasterizer) {
      rasterizer.set_samples(round % 4 == 3 ? 4 : 1);
      rasterizer.set_view(view);
      rasterizer.set_projection(perspective(round % 2 == 0 ? 140_deg : 0.5_deg, 1.5, 0.001, 5));
      rasterizer.draw(room, {}, half_white(culling::front));
      BOOST_TEST_INFO("round " << round);
      BOOST_TEST(count_pixels(rasterizer.target(), drawn_once) == 150 * 100);
    });
  }
}

BOOST_AUTO_TEST_CASE(the_near_and_far_planes_cut_a_mesh_without_cracks) {
  // Seen from its centre, a sphere of radius ½ is at depth ½·cos θ. So the planes leave a ring, from θ = 20° to 40°.
  const mesh ball = closed_ball(100);
  with_each_rasterizer(200, 200, [&](rasterizer_3d& rasterizer) {
    rasterizer.set_projection(perspective(90_deg, 1, cos(40_deg) / 2, cos(20_deg) / 2));
    rasterizer.draw(ball, rotation({1, 2, 3}, 50_deg), half_white(culling::front));
    BOOST_TEST(count_pixels(rasterizer.target(), [](pixel p, color found) {
                 const double radius = distance(p.center(), point_2d{100, 100});
                 const double inside = std::min(radius - 100 * tan(20_deg), 100 * tan(40_deg) - radius);
                 return (found != black || inside > 1) && (found != drawn_once || inside < -1);
               }) == 0);
  });
}

BOOST_AUTO_TEST_CASE(culling_follows_the_winding_and_allows_for_mirrors) {
  with_each_rasterizer(8, 8, [](rasterizer_3d& rasterizer) {
    const auto is_seen = [&](const matrix& model, culling cull) {
      rasterizer.clear();
      rasterizer.draw(panel(-1, -1, 1, 1), model, {.shading = shading::unlit, .cull = cull});
      return count_pixels(rasterizer.target(), white) == 64;
    };
    BOOST_TEST(is_seen({}, culling::back));
    BOOST_TEST(!is_seen({}, culling::front));
    BOOST_TEST(!is_seen(rotation_y(180_deg), culling::back));
    BOOST_TEST(is_seen(scaling({-1, 1, 1}), culling::back));
    rasterizer.set_front_face(winding::clockwise);
    BOOST_TEST(!is_seen({}, culling::back));
  });
}

BOOST_AUTO_TEST_CASE(nothing_is_drawn_outside_the_viewport) {
  with_each_rasterizer(100, 80, [](rasterizer_3d& rasterizer) {
    const rectangle area{5, 6, 71, 61};
    rasterizer.set_viewport(area);
    rasterizer.draw(panel(-3, -3, 3, 3), {}, plain(red));
    rasterizer.draw(panel(-1, -1, 1, 1), {},
                    {.diffuse = red, .shading = shading::unlit, .style = surface_style::points, .point_size = 30});
    BOOST_TEST(count_pixels(rasterizer.target(),
                            [&](pixel p, color found) { return (found == red) != area.contains(p); }) == 0);
  });
}

BOOST_AUTO_TEST_CASE(a_thin_line_has_one_pixel_in_each_column_and_a_point_is_a_square) {
  with_each_rasterizer(100, 80, [](rasterizer_3d& rasterizer) {
    use_pixel_coordinates(rasterizer);
    rasterizer.draw(mesh{{.positions = {{10, 10, 0}, {90, 43, 0}}, .kind = primitive::lines}}, {}, plain(red));
    rasterizer.draw(mesh{{.positions = {{20.3, 60.8, 0}}, .kind = primitive::points}}, {},
                    {.diffuse = blue, .point_size = 5});
    BOOST_TEST(count_pixels(rasterizer.target(), red) == 80);
    BOOST_TEST(count_pixels(rasterizer.target(), blue) == 25);
  });
}

BOOST_AUTO_TEST_CASE(positions_that_are_not_finite_drop_only_their_own_triangles) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  for (const double bad : {infinity, -infinity, std::numeric_limits<double>::quiet_NaN()}) {
    mesh_data data = panel(0, 0, 10, 10).data();
    data.positions[3].x = static_cast<float>(bad);
    with_each_rasterizer(16, 16, [&](rasterizer_3d& rasterizer) {
      use_pixel_coordinates(rasterizer);
      rasterizer.draw(mesh{data}, {}, plain(red));
      rasterizer.draw(panel(0, 0, 10, 10), scaling(bad), plain(blue));
      // The triangle above the diagonal, which is its left edge: 10 + 9 + … + 1.
      BOOST_TEST(count_pixels(rasterizer.target(), red) == 55);
      BOOST_TEST(count_pixels(rasterizer.target(), black) == 256 - 55);
    });
  }
}

BOOST_AUTO_TEST_CASE(edges_are_exact_across_the_widest_picture) {
  with_each_rasterizer(image::max_side, 4, [](rasterizer_3d& rasterizer) {
    rasterizer.draw(mesh{{.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}}}}, {}, plain(red));
    BOOST_TEST(count_pixels(rasterizer.target(), red) == 2 * image::max_side);
  });
}

BOOST_AUTO_TEST_CASE(four_samples_measure_a_half_covered_pixel) {
  with_each_rasterizer(8, 8, [](rasterizer_3d& rasterizer) {
    rasterizer.set_samples(4);
    use_pixel_coordinates(rasterizer);
    rasterizer.clear(transparent);
    rasterizer.draw(panel(0, 0, 2.5, 8), {}, plain(orange));
    BOOST_CHECK(rasterizer.target().color_at({2, 3}) == orange.with_alpha(128));
    // Reading the pixel did not merge its samples, so the other half leaves no seam.
    rasterizer.draw(panel(2.5, 0, 8, 8), {}, plain(orange));
    BOOST_TEST(count_pixels(rasterizer.target(), orange) == 64);
  });
}

BOOST_AUTO_TEST_SUITE_END()
