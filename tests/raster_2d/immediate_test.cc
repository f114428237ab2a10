#include <l3d/app/drag_handles.h>
#include <l3d/error.h>
#include <l3d/math/transforms_2d.h>
#include <l3d/raster/immediate_2d.h>

#include <boost/test/unit_test.hpp>
#include <climits>

#include "tests/raster_2d/sheet.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

/// Draws at the edge of what numbers can hold, and checks that nothing outside the window is touched.
template <class Draw>
void check_stays_inside(Draw draw) {
  for (const color_mode mode : {color_mode::true_color, color_mode::indexed}) {
    constexpr rectangle window{5, 6, 21, 13};
    sheet page{32, 24, mode};
    page.draw.set_clip(window);
    random_values random;
    for (int trial = 0; trial < 400; ++trial) draw(page.draw, random);
    BOOST_TEST(!page.lit().empty());
    for (const auto& [x, y] : page.lit()) BOOST_REQUIRE(window.contains({x, y}));
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(immediate_mode_2d)

BOOST_AUTO_TEST_CASE(each_mode_covers_its_area) {
  const std::vector<point_2d> round{{1, 1}, {5, 1}, {5, 4}, {1, 4}}, zigzag{{1, 1}, {5, 1}, {1, 4}, {5, 4}};
  const auto area = [](immediate_mode mode, const std::vector<point_2d>& points, edges border = edges::sharp) {
    sheet page;
    immediate_2d world{page.draw, {{0, 8, 0, 8}, {0, 0, 64, 64}}};
    world.set_edges(border);
    world.draw(mode, points);
    return page.area();
  };
  BOOST_TEST(area(immediate_mode::points, round) == 4);
  BOOST_TEST(area(immediate_mode::lines, round) == 2 * 33);
  BOOST_TEST(area(immediate_mode::line_strip, round) == 32 + 24 + 32 + 1);
  BOOST_TEST(area(immediate_mode::line_loop, round) == 2 * (32 + 24));
  BOOST_TEST(area(immediate_mode::triangles, round) == 32 * 24 / 2);
  for (const edges border : {edges::sharp, edges::smooth}) {
    for (const immediate_mode mode : {immediate_mode::triangle_fan, immediate_mode::quads, immediate_mode::polygon}) {
      BOOST_TEST(area(mode, round, border) == 32 * 24);
    }
    BOOST_TEST(area(immediate_mode::triangle_strip, zigzag, border) == 32 * 24);
  }
}

BOOST_AUTO_TEST_CASE(viewports_share_a_picture_and_keep_to_their_own_part) {
  sheet page{20, 10};
  immediate_2d left{page.draw, {{0, 10, 0, 10}, {0, 0, 10, 10}}}, right{page.draw, {{0, 1, 0, 1}, {10, 0, 10, 10}}};
  right.set_color(blue);
  right.fill_path(path{}.add_circle({}, 100));
  left.transforms().multiply(translation({2, 0}) * rotation(90_deg));
  left.draw(immediate_mode::points, std::array{point_2d{1.5, -0.5}});
  BOOST_TEST((page.draw.color_at({2, 8}) == white && page.draw.color_at({10, 0}) == blue));
  BOOST_TEST((page.lit().size() == 101 && !page.draw.clip()));
}

BOOST_AUTO_TEST_CASE(calls_out_of_turn_are_refused) {
  sheet page;
  immediate_2d world{page.draw, {{}, page.picture.bounds()}};
  BOOST_CHECK_THROW(world.vertex(0, 0), error);
  BOOST_CHECK_THROW(world.end(), error);
  world.begin(immediate_mode::lines);
  BOOST_CHECK_THROW(world.begin(immediate_mode::lines), error);
}

BOOST_AUTO_TEST_CASE(wild_whole_numbers_stay_inside_the_clip) {
  const image sprite{5, 4, white};
  const font face;
  check_stays_inside([&](rasterizer_2d& draw, random_values& random) {
    constexpr std::array values{INT_MIN, INT_MIN + 1, -1'000'000, -1, 0, 1, 9, 14, 40, INT_MAX - 1, INT_MAX};
    const auto any = [&] { return values[random.index(values.size())]; };
    const pixel a{any(), any()}, b{any(), any()};
    const rectangle area{a.x, a.y, b.x, b.y};
    draw.draw_point(a, white);
    draw.draw_line(a, b, white);
    draw.draw_polyline(std::array{a, b, pixel{any(), any()}}, white, closure::closed);
    draw.draw_circle(a, b.x, white);
    draw.draw_ellipse(a, b.x, b.y, white);
    draw.fill_ellipse(a, b.x, b.y, white);
    draw.draw_rectangle(area, white);
    draw.fill_rectangle(area, white);
    draw.draw_image(sprite, a);
    draw.draw_scaled_image(sprite, area);
    draw.set_font(face);
    draw.draw_text(a, "wild\ntext", white, {.anchor = {1, 0.5}});
  });
}

BOOST_AUTO_TEST_CASE(wild_real_numbers_stay_inside_the_clip) {
  const font face;
  check_stays_inside([&](rasterizer_2d& draw, random_values& random) {
    constexpr std::array values{-1.7e308, -1e150, -1e10,   1.0 * INT_MIN, -4100.0,   0.0,
                                1e-300,   9.0,    9.0,     14.5,          17.25,     40.0,
                                1e10,     1e30,   1.7e308, infinite,      -infinite, not_a_number};
    const auto any = [&] { return values[random.index(values.size())]; };
    const std::array p{point_2d{any(), any()}, point_2d{any(), any()}, point_2d{any(), any()}, point_2d{9, 9}};
    const auto border = static_cast<edges>(random.index(2));
    const stroke_style pen{any(), static_cast<line_cap>(random.index(3)), static_cast<line_join>(random.index(3)),
                           any(), border};
    const path curves = path{}.cubic_to(p[0], p[1], p[2]).arc(p[0], any(), radians(any()), radians(any()));
    draw.fill_polygon(p, white, {.edges = border});
    draw.fill_box({p[0], p[1]}, white, border);
    draw.fill_disc(p[0], any(), white, border);
    draw.fill_path(curves, white, {.edges = border});
    draw.stroke_polygon(p, white, pen);
    draw.stroke_path(curves, white, random.index(20) == 0 ? pen : stroke_style{3, pen.cap, pen.join});
    draw.set_font(face);
    draw.draw_text({9, 9}, "wild", white, {.anchor = p[0]});

    immediate_2d world{draw, {{0, 20, 0, 20}, draw.target().bounds()}};
    world.set_edges(border);
    world.draw(static_cast<immediate_mode>(random.index(9)), p);
    world.draw_text(p[0], "wild");
  });
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_CASE(handles_are_dragged_added_and_removed) {
  drag_handles handles{{{10, 10}, {50, 50}}, 3};
  handles.press({{48, 53}, mouse_button::left});
  handles.move({{70, 20}});
  handles.release();
  handles.move({{0, 0}});
  handles.press({{30, 90}, mouse_button::left});
  handles.press({{90, 90}, mouse_button::left});
  handles.press({{12, 9}, mouse_button::right});
  BOOST_TEST((handles.points() == std::vector<point_2d>{{70.5, 20.5}, {30.5, 90.5}}));
}
