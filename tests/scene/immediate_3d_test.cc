#include <l3d/error.h>
#include <l3d/geometry/shapes.h>
#include <l3d/math/projections.h>
#include <l3d/raster/immediate_3d.h>
#include <l3d/raster/rasterizer_2d.h>

#include <boost/test/unit_test.hpp>

#include "tests/support/random_values.h"
#include "tests/support/stage.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

void draw_square(immediate_3d& pen, color paint, double half = 1) {
  pen.set_color(paint);
  pen.begin(immediate_mode::quads);
  for (const point& corner : {point{-half, -half, 0}, {half, -half, 0}, {half, half, 0}, {-half, half, 0}})
    pen.vertex(corner);
  pen.end();
}

class counting_imp final : public rasterizer_3d_imp {
 public:
  explicit counting_imp(std::vector<std::size_t>& calls) : calls_{calls} {}
  void render(const draw_list& list, pixel_view<std::uint32_t>) override { calls_.push_back(list.calls.size()); }
  float nearness_at(pixel) const override { return 0; }
  std::uint32_t id_at(pixel) const override { return 0; }

 private:
  std::vector<std::size_t>& calls_;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(immediate_mode_3d, random_values)

BOOST_AUTO_TEST_CASE(it_draws_what_a_mesh_would) {
  on_each_rasterizer([this](stage& set) {
    image texels{2, 2, white};
    texels.true_pixels()[{1, 0}] = red.packed();
    const material look{.specular = gray, .texture = texture{texels}};
    const mesh ball = sphere(20);
    std::vector<matrix> places(8);
    for (matrix& place : places) set.scene.add_transform(place = scaling(0.6) * affine()).add(ball, look);
    set.scene.add(point_light{.position = {3, 4, 9}});
    set.scene.camera().look_at({2, 3, 9}, {});
    const image expected = set.draw();

    set.rasterizer.clear();
    immediate_3d pen{set.rasterizer};
    pen.set_material(look);
    for (const matrix& place : places) {
      pen.model_view().push();
      pen.model_view().multiply(place);
      pen.begin(immediate_mode::triangles);
      for (const std::uint32_t i : ball.data().indices) {
        pen.set_normal(ball.data().normals[i].as_vector());
        pen.set_texture_coordinate(ball.data().texture_coordinates[i]);
        pen.vertex(ball.data().positions[i].as_point());
      }
      pen.end();
      pen.model_view().pop();
    }
    BOOST_TEST(count_pixels(expected, black) < 9200);
    BOOST_TEST(count_differences(set.picture, expected) <= 2);
  });
}

BOOST_AUTO_TEST_CASE(the_last_transform_set_is_the_first_applied) {
  stage set;
  immediate_3d pen{set.rasterizer};
  pen.projection().load(orthographic(0, 97, 97, 0, -1, 1));
  pen.model_view().multiply(translation({30, 40, 0}));
  pen.model_view().multiply(scaling(5));
  draw_square(pen, red);
  BOOST_TEST(count_pixels(set.picture, red) == 100);
  BOOST_CHECK(set.picture.color_at({25, 35}) == red && set.picture.color_at({34, 44}) == red);
  BOOST_CHECK(set.rasterizer.projection() == matrix{});
}

BOOST_AUTO_TEST_CASE(homogeneous_vertices_reach_the_horizon) {
  on_each_rasterizer([](stage& set) {
    immediate_3d pen{set.rasterizer};
    pen.projection().load(perspective(90_deg, 1, 0.1, 1e4));
    pen.begin(immediate_mode::triangles);
    pen.vertex({0, -2, 2, 2});
    pen.vertex({2, 0, -1, 0});
    pen.vertex({-2, 0, -1, 0});
    pen.end();
    BOOST_TEST(count_pixels(set.picture,
                            [&](pixel p, color) { return (set.picture.color_at(p) == white) != (p.y > 48); }) == 0);
  });
}

BOOST_AUTO_TEST_CASE(it_keeps_its_place_among_other_calls) {
  on_each_rasterizer([](stage& set) {
    rasterizer_2d flat{set.picture};
    {
      immediate_3d pen{set.rasterizer};
      draw_square(pen, yellow);
      set.rasterizer.clear();
      set.rasterizer.set_viewport(rectangle{0, 0, 40, 40});
      draw_square(pen, red);
      set.rasterizer.set_viewport(rectangle{0, 0, 20, 20});
      draw_square(pen, green);
      flat.fill_rectangle({0, 0, 10, 10}, blue);
      draw_square(pen, white.with_alpha(128), 0.1);
    }
    BOOST_TEST(count_pixels(set.picture, yellow) == 0);
    BOOST_TEST(count_pixels(set.picture, red) == 1200);
    BOOST_TEST(count_pixels(set.picture, green) == 297);
    BOOST_TEST(count_pixels(set.picture, blue) == 99);
    BOOST_TEST(similar(set.picture.color_at({9, 9}), {128, 128, 255}));
  });
}

BOOST_AUTO_TEST_CASE(many_small_figures_become_one_draw) {
  std::vector<std::size_t> calls;
  stage set{std::make_unique<counting_imp>(calls)};
  set.rasterizer.clear();
  immediate_3d pen{set.rasterizer};
  for (int i = 0; i < 1000; ++i) {
    pen.model_view().load(affine());
    draw_square(pen, {i % 256, 0, 0});
  }
  set.rasterizer.flush();
  BOOST_TEST(calls == std::vector<std::size_t>{1});
}

BOOST_AUTO_TEST_CASE(quads_and_polygons_may_be_concave) {
  std::vector<point> dart{{0, 0, 0}, {80, 40, 0}, {0, 80, 0}, {40, 40, 0}};
  for (const immediate_mode mode : {immediate_mode::quads, immediate_mode::polygon}) {
    for (int start = 0; start < 4; ++start, std::ranges::rotate(dart, dart.begin() + 1)) {
      stage set;
      immediate_3d pen{set.rasterizer};
      pen.projection().load(orthographic(0, 97, 0, 97, -1, 1));
      pen.draw(mode, dart);
      BOOST_CHECK_CLOSE(1.0 * count_pixels(set.picture, white), 1600, 3);
    }
  }
}

BOOST_AUTO_TEST_CASE(calls_out_of_turn_are_refused) {
  stage set;
  immediate_3d pen{set.rasterizer};
  BOOST_CHECK_THROW(pen.end(), error);
  BOOST_CHECK_THROW(pen.vertex({0, 0, 0}), error);
  BOOST_CHECK_THROW(pen.set_line_width(0), error);
  pen.begin(immediate_mode::lines);
  BOOST_CHECK_THROW(pen.begin(immediate_mode::lines), error);
}

BOOST_AUTO_TEST_CASE(a_kept_pen_draws_nothing_of_an_earlier_frame) {
  on_each_rasterizer([](stage& set) {
    immediate_3d pen{set.rasterizer};
    pen.projection().load(orthographic(-48, 49, -48, 49, -1, 1));
    for (const int half : {10, 30, 5, 20}) {
      set.rasterizer.clear();
      draw_square(pen, red, half);
      pen.set_point_size(half);  // This ends a mesh.
      draw_square(pen, green, 2);
      BOOST_TEST(count_pixels(set.picture, red) == 4 * half * half - 16);
    }
  });
}

BOOST_AUTO_TEST_SUITE_END()
