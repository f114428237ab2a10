#include <l3d/geometry/clipping.h>
#include <l3d/geometry/triangulation.h>
#include <l3d/raster/blend.h>

#include <boost/test/unit_test.hpp>
#include <numbers>

#include "tests/raster_2d/sheet.h"
#include "tests/support/simd_levels.h"

using namespace l3d;
using namespace l3d::testing;
using boost::test_tools::tolerance;

BOOST_AUTO_TEST_SUITE(fills)

BOOST_AUTO_TEST_CASE(a_wide_arc_ends_along_its_radii) {
  sheet page{128, 128, color_mode::true_color};
  page.draw.stroke_path(path{}.arc({16, 16}, 60, 0_deg, 90_deg), white, {.width = 70});
  for (int away = 26; away < 94; ++away) {
    for (const auto& [inside, outside] :
         {std::pair<pixel, pixel>{{16 + away, 16}, {16 + away, 15}}, {{16, 16 + away}, {15, 16 + away}}}) {
      BOOST_TEST(page.picture.color_at(inside).r > 240);
      BOOST_TEST(page.picture.color_at(outside).r < 15);
    }
  }
}

BOOST_AUTO_TEST_CASE(sharp_fills_take_the_pixels_whose_centres_are_inside) {
  random_values random;
  for (int trial = 0; trial < 40; ++trial) {
    std::vector<point_2d> corners = random_points(random, 9, -10, 42);
    for (point_2d& p : corners) p = {std::round(p.x * 256) / 256, std::round(p.y * 256) / 256};
    const fill_rule rule = trial % 2 == 0 ? fill_rule::non_zero : fill_rule::even_odd;
    sheet page{32, 32, trial % 4 < 2 ? color_mode::indexed : color_mode::true_color};
    page.draw.fill_polygon(corners, white, {rule, edges::sharp});
    page.for_each_pixel([&](pixel p, color value) {
      BOOST_REQUIRE((value == white) == is_inside(winding_number(corners, p.center()), rule));
    });
  }
}

BOOST_AUTO_TEST_CASE(centres_on_top_and_left_edges_are_inside) {
  sheet page{5, 5};
  page.draw.fill_polygon(box_2d{{0.5, 1.5}, {2.5, 2.5}}.corners(), white, {.edges = edges::sharp});
  BOOST_TEST((page.lit() == pixel_set{{0, 1}, {1, 1}}));
}

BOOST_AUTO_TEST_CASE(sharp_triangles_share_no_pixel_and_leave_no_gap) {
  random_values random;
  std::vector<point_2d> corners = random_star(random, 17, {32, 32}, 12, 31);
  for (point_2d& p : corners) p = {std::floor(p.x) + 0.5, std::floor(p.y) + 0.5};
  sheet whole, pieces;
  whole.draw.fill_polygon(corners, white.with_alpha(99), {.edges = edges::sharp});
  const std::vector<std::uint32_t> indices = triangulate(corners);
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const std::array triangle{corners[indices[i]], corners[indices[i + 1]], corners[indices[i + 2]]};
    pieces.draw.fill_polygon(triangle, white.with_alpha(99), {.edges = edges::sharp});
  }
  BOOST_TEST((whole.area() > 100 && whole.difference(pieces) == 0));
}

BOOST_AUTO_TEST_CASE(smooth_fills_give_each_pixel_its_exact_area) {
  for_each_simd_level([] {
    random_values random;
    for (int trial = 0; trial < 6; ++trial) {
      const std::vector<point_2d> corners = random_star(random, 5 + trial, {30, 10}, 3, 15 * (trial + 1));
      const box_2d upright{{random.number(-3, 9), random.number(-3, 9)}, {random.number(9, 75), random.number(9, 25)}};
      sheet star{70, 21}, box{70, 21};
      star.draw.fill_polygon(corners, white);
      box.draw.fill_box(upright, white);
      const auto check = [](const sheet& page, std::span<const point_2d> shape) {
        page.for_each_pixel([&](pixel p, color value) {
          const double area = signed_area(clip_sutherland_hodgman(shape, box_of({p.x, p.y, 1, 1})));
          BOOST_REQUIRE(std::abs(value.r - 255 * area) < 0.6);
        });
      };
      check(star, corners);
      check(box, upright.corners());
    }
  });
}

BOOST_AUTO_TEST_CASE(discs_cover_what_a_fine_polygon_does) {
  for_each_simd_level([] {
    for (const double radius : {0.2, 0.7, 1.5, 2.1, 4.0, 8.3, 23.0, 90.0, 3000.0}) {
      const point_2d center{20.3 + radius * 0.6, 15.9 + radius * 0.8};
      sheet disc{70, 40}, polygon{70, 40};
      disc.draw.fill_disc(center, radius, white);
      polygon.draw.fill_polygon(regular_polygon(center, radius, 4000), white);
      BOOST_TEST(disc.difference(polygon) <= 17, "radius " << radius << " is out by " << disc.difference(polygon));
    }
  });
}

BOOST_AUTO_TEST_CASE(a_hole_follows_the_fill_rule) {
  const path same_way = path{}.add_rectangle({{2, 2}, {22, 22}}).add_rectangle({{5, 5}, {15, 15}});
  const path opposed = path{}.add_rectangle({{2, 2}, {22, 22}}).add_rectangle({{15, 5}, {5, 15}});
  for (const edges border : {edges::smooth, edges::sharp}) {
    const auto area = [&](const path& shape, fill_rule rule) {
      sheet page;
      page.draw.fill_path(shape, white, {rule, border});
      return page.area();
    };
    BOOST_TEST(area(same_way, fill_rule::non_zero) == 400);
    BOOST_TEST(area(same_way, fill_rule::even_odd) == 300);
    BOOST_TEST(area(opposed, fill_rule::non_zero) == 300);
  }
}

BOOST_AUTO_TEST_CASE(caps_and_joins_add_their_areas) {
  constexpr double pi = std::numbers::pi;
  const auto area = [](const std::vector<point_2d>& corners, stroke_style style, closure ends = closure::open) {
    sheet page;
    style.width = 10;
    page.draw.stroke_path(path{}.add_polygon(corners, ends), white, style);
    return page.area();
  };
  const std::vector<point_2d> line{{10, 10}, {34, 42}}, bend{{10, 10.5}, {40.5, 10.5}, {40.5, 40}}, dot{{20, 20}};
  BOOST_TEST(area(line, {}) == 400, tolerance(0.001));
  BOOST_TEST(area(line, {.cap = line_cap::square}) == 500, tolerance(0.001));
  BOOST_TEST(area(line, {.cap = line_cap::round}) == 400 + 25 * pi, tolerance(0.003));
  BOOST_TEST(area(bend, {}) == 600, tolerance(0.001));
  BOOST_TEST(area(bend, {.join = line_join::bevel}) == 587.5, tolerance(0.001));
  BOOST_TEST(area(bend, {.miter_limit = 1.4}) == 587.5, tolerance(0.001));
  BOOST_TEST(area(bend, {.join = line_join::round}) == 575 + 6.25 * pi, tolerance(0.001));
  BOOST_TEST(area(dot, {}) == 0);
  BOOST_TEST(area(dot, {.cap = line_cap::round}) == 25 * pi, tolerance(0.02));
  BOOST_TEST(area({{10, 10}, {40, 10}, {40, 40}, {10, 40}}, {}, closure::closed) == 40 * 40 - 20 * 20);
  BOOST_TEST(area({{10, 10}, {14, 10}, {14, 14}, {10, 14}}, {}, closure::closed) == 14 * 14);
}

BOOST_AUTO_TEST_CASE(a_round_stroke_is_the_points_near_its_line) {
  random_values random;
  for (int trial = 0; trial < 60; ++trial) {
    std::vector<point_2d> corners = random_points(random, 2 + trial % 5, 12, trial % 2 == 0 ? 20 : 40);
    const closure ends = trial % 3 == 0 ? closure::closed : closure::open;
    const double width = random.number(1, 20);
    sheet page{40, 40};
    page.draw.stroke_path(path{}.add_polygon(corners, ends), white,
                          {width, line_cap::round, line_join::round, 10, edges::sharp});
    if (ends == closure::closed) corners.push_back(corners.front());
    page.for_each_pixel([&](pixel p, color value) {
      const double beyond = distance_to_polyline(p.center(), corners) - width / 2;
      if (std::abs(beyond) > 0.06) BOOST_REQUIRE((value == white) == (beyond < 0));
    });
  }
}

BOOST_AUTO_TEST_CASE(blending_is_porter_and_duffs_over) {
  BOOST_TEST(blend(color{0, 0, 200}.packed(), red.packed(), 102) == color(102, 0, 120).packed());
  sheet page{3, 1};
  page.draw.clear(transparent);
  page.draw.fill_rectangle({0, 0, 2, 1}, red.with_alpha(102));
  page.draw.fill_rectangle({1, 0, 1, 1}, blue.with_alpha(102));
  BOOST_TEST((page.draw.color_at({0, 0}) == red.with_alpha(102)));
  BOOST_TEST((page.draw.color_at({1, 0}) == color{96, 0, 159, 163}));  // 0.4 + 0.4 · 0.6, of which blue is 0.4.
  BOOST_TEST((page.draw.color_at({2, 0}) == transparent));
}

BOOST_AUTO_TEST_CASE(every_simd_level_draws_the_reference_picture) {
  for_each_simd_level([] {
    random_values random;
    const auto any_color = [&] {
      return color{random.index(256), random.index(256), random.index(256), random.index(400)};
    };
    for (int trial = 0; trial < 48; ++trial) {
      const int width = 1 + random.index(110), height = 1 + random.index(trial % 8 == 0 ? 150 : 30);
      sheet fast{width, height}, plain{width, height, color_mode::true_color, make_reference_rasterizer_2d()};
      const color background = any_color(), paint = any_color();
      const std::vector<point_2d> p = random_points(random, 9, -20, trial % 5 == 0 ? 3000 : 110);
      const rectangle clip{random.index(9) - 4, random.index(9) - 4, width, height};
      image sprite{1 + random.index(120), 1 + random.index(20)};
      for (int y = 0; y < sprite.height(); ++y)
        std::ranges::generate(sprite.true_pixels().row(y), [&] { return any_color().packed(); });
      for (rasterizer_2d* draw : {&fast.draw, &plain.draw}) {
        draw->clear(background);
        draw->set_clip(clip);
        if (trial % 8 < 2) draw->fill_polygon(p, paint, {static_cast<fill_rule>(trial % 2)});
        if (trial % 8 == 2) draw->stroke_polyline(p, paint, {.width = 3});
        if (trial % 8 == 3) draw->fill_ellipse({20, 9}, 37, 11, paint);
        if (trial % 8 == 4) draw->draw_image(sprite, {3, -2}, {.opacity = paint.a});
        if (trial % 8 == 5)
          draw->draw_scaled_image(sprite, {-3, 1, 30 + trial, 33}, {.filter = texture_filter::bilinear});
        if (trial % 8 == 6) draw->fill_disc(p[0], 9 * trial / 8.0, paint);
        if (trial % 8 == 7) draw->fill_box({{p[0].x / 9, p[0].y / 9}, p[1]}, paint);
      }
      BOOST_TEST(fast.difference(plain) <= 2, "trial " << trial << " is out by " << fast.difference(plain));
    }
  });
}

BOOST_AUTO_TEST_CASE(indexed_fills_keep_a_native_index_and_blend_the_rest) {
  sheet page{16, 16, color_mode::indexed};
  const native_color animated(page.picture.indexed_info()->reserve_entries(1));
  page.draw.fill_disc({8, 8}, 5, animated);
  BOOST_TEST((page.picture.indexed_pixels()[{8, 8}] == animated.value));

  page.draw.clear(white);
  page.draw.fill_box({{0, 0}, {4.6, 4}}, black);
  page.draw.fill_rectangle({8, 8, 4, 4}, red.with_alpha(102));
  page.draw.draw_point({15, 0}, {1, 130, 77});
  BOOST_TEST((page.draw.color_at({4, 1}) == color{102, 102, 102}));
  BOOST_TEST((page.draw.color_at({9, 9}) == color{255, 153, 153}));
  BOOST_TEST((page.draw.color_at({15, 0}) == color{1, 130, 77}));
}

BOOST_AUTO_TEST_CASE(far_corners_do_not_move_the_visible_part) {
  for (const edges border : {edges::smooth, edges::sharp}) {
    sheet far, close, rim;
    far.draw.fill_polygon(std::vector<point_2d>{{-1e10, -5e9}, {1e10, 5e9}, {-1e10, 1e10}}, white, {.edges = border});
    close.draw.fill_polygon(std::vector<point_2d>{{0, 0}, {128, 64}, {0, 64}}, white, {.edges = border});
    rim.draw.fill_disc({32, 1e10 + 20}, 1e10, white, border);
    BOOST_TEST(far.difference(close) <= 1);
    BOOST_TEST(rim.area() == 64 * 44, tolerance(0.002));
  }
}

BOOST_AUTO_TEST_SUITE_END()
