#include <boost/test/unit_test.hpp>

#include "tests/raster_2d/true_area.h"
#include "tests/support/simd_levels.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

// In 255ths of a pixel. The truth's own samples account for most of the first.
constexpr double for_straight_edges = 5, for_anything = 32;
constexpr int side = 24;

template <class Draw>
void check_both(const true_area& truth, double allowed, Draw draw) {
  const auto check = [&](std::unique_ptr<rasterizer_2d_imp> imp) {
    sheet page{side, side, color_mode::true_color, std::move(imp)};
    draw(page.draw);
    const double error = truth.error_of(page);
    BOOST_TEST(error <= allowed);
  };
  BOOST_TEST_CONTEXT("reference") { check(make_reference_rasterizer_2d()); }
  for_each_simd_level([&] { check(make_tiled_rasterizer_2d()); });
}

void check_fill(const polygon_list& shape, double allowed = for_straight_edges) {
  path whole;
  for (const std::vector<point_2d>& corners : shape) whole.add_polygon(corners);
  for (const fill_rule rule : {fill_rule::non_zero, fill_rule::even_odd}) {
    true_area truth{side};
    truth.fill(shape, rule);
    check_both(truth, allowed, [&](rasterizer_2d& draw) { draw.fill_path(whole, white, {rule}); });
  }
}

void check_stroke(std::span<const point_2d> corners, const stroke_style& style, closure ends = closure::open) {
  true_area truth{side};
  truth.stroke(corners, style, ends);
  const path track = path{}.add_polygon(corners, ends);
  check_both(truth, for_anything, [&](rasterizer_2d& draw) { draw.stroke_path(track, white, style); });
}

auto cubic_through(std::span<const point_2d> p) {
  return [p](double t) {
    const double s = 1 - t;
    return p[0] + (p[1] - p[0]) * (3 * s * s * t) + (p[2] - p[0]) * (3 * s * t * t) + (p[3] - p[0]) * (t * t * t);
  };
}

auto ellipse_around(point_2d center, double radius_x, double radius_y, angle sweep = 360_deg) {
  return [=](double t) { return center + vector_2d{radius_x * cos(sweep * t), radius_y * sin(sweep * t)}; };
}

std::vector<point_2d> many_points_of(const std::function<point_2d(double)>& curve, int count) {
  std::vector<point_2d> points;
  for (int i = 0; i <= count; ++i) points.push_back(curve(1.0 * i / count));
  return points;
}

stroke_style any_pen(random_values& random, double widest) {
  return {random.number(0.1, random.index(2) == 0 ? 3 : widest), static_cast<line_cap>(random.index(3)),
          static_cast<line_join>(random.index(3))};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(coverage)

BOOST_AUTO_TEST_CASE(worked_examples) {
  // Two of the four triangles that the diagonals make of pixel (5, 5).
  const std::vector<point_2d> bow_tie{{1, 1}, {10, 10}, {10, 1}, {1, 10}};
  // Half of each pixel in rows 14 and 15, however often it is drawn.
  const std::vector<point_2d> there_and_back{{2, 15}, {20, 15}, {2, 15}, {11, 15}};
  for (const auto make : {make_reference_rasterizer_2d, make_tiled_rasterizer_2d}) {
    sheet page{side, side, color_mode::true_color, make()};
    page.draw.fill_polygon(bow_tie, white);
    page.draw.stroke_polyline(there_and_back, white);
    for (const pixel p : {pixel{5, 5}, {6, 14}, {6, 15}, {17, 14}}) {
      BOOST_TEST(std::abs(page.draw.color_at(p).g - 127.5) < 1);
    }
  }
}

BOOST_AUTO_TEST_CASE(polygons_that_cross_themselves) {
  random_values random;
  for (int trial = 0; trial < 16; ++trial) {
    const double reach = std::array{1.5, 12.0, 20.0, 5000.0}[trial % 4];
    BOOST_TEST_INFO_SCOPE("trial " << trial);
    check_fill({random_points(random, 4 + random.index(trial % 3 == 0 ? 90 : 9), 12 - reach, 12 + reach)});
  }
}

BOOST_AUTO_TEST_CASE(edges_that_touch_or_lie_on_one_another) {
  random_values random;
  for (int trial = 0; trial < 16; ++trial) {
    // Corners from a coarse lattice: on the pixels' borders, off them, and slanted.
    const vector_2d across = trial % 3 == 2 ? vector_2d{random.number(3, 7), random.number(-2, 2)} : vector_2d{7, 0};
    const point_2d first = trial % 3 == 0 ? point_2d{-2, -1} : point_2d{random.number(-2, 2), random.number(-2, 2)};
    polygon_list shape(1 + random.index(4), std::vector<point_2d>(3 + random.index(trial % 4 == 0 ? 30 : 6)));
    for (std::vector<point_2d>& corners : shape) {
      for (point_2d& p : corners) p = first + across * random.index(5) + vector_2d{0, 7} * random.index(5);
    }
    if (trial % 2 == 0) shape.push_back(shape.front());
    BOOST_TEST_INFO_SCOPE("trial " << trial);
    check_fill(shape);
  }
}

BOOST_AUTO_TEST_CASE(polylines_with_every_cap_and_join) {
  random_values random;
  for (int trial = 0; trial < 36; ++trial) {
    const double reach = trial % 4 == 0 ? 2 : 13;
    const std::vector<point_2d> corners = random_points(random, 3 + random.index(8), 12 - reach, 12 + reach);
    BOOST_TEST_INFO_SCOPE("trial " << trial);
    check_stroke(corners, any_pen(random, 12), trial % 3 == 0 ? closure::closed : closure::open);
  }
}

BOOST_AUTO_TEST_CASE(lines_drawn_there_and_back) {
  random_values random;
  for (int trial = 0; trial < 12; ++trial) {
    const std::vector<point_2d> ends = random_points(random, 2, 0, side);
    std::vector<point_2d> corners{ends[0], ends[1], ends[0]};
    for (int i = 0; i < trial % 6; ++i) corners.push_back(lerp(ends[0], ends[1], random.number(0, 1)));
    BOOST_TEST_INFO_SCOPE("trial " << trial);
    check_stroke(corners, any_pen(random, 6));
  }
}

BOOST_AUTO_TEST_CASE(dense_charts) {
  random_values random;
  // The last two have so many points in each column that `tiled` samples them.
  for (const auto& [count, span, width] :
       {std::tuple{100, 26.0, 1.0}, {500, 26.0, 0.05}, {900, 2.0, 1.0}, {900, 1.0, 0.002}}) {
    std::vector<point_2d> corners(count);
    for (int i = 0; i < count; ++i) corners[i] = {12 + span * (1.0 * i / count - 0.5), random.number(9, 15)};
    BOOST_TEST_INFO_SCOPE(count << " points at width " << width);
    check_stroke(corners, {.width = width});
  }
}

BOOST_AUTO_TEST_CASE(a_scribble_with_more_crossings_than_samples) {
  random_values random;
  std::vector<point_2d> corners(1500);
  for (point_2d& p : corners) p = {random.number(-1, 2), random.number(-1, 5)};
  check_fill({corners}, for_anything);
}

BOOST_AUTO_TEST_CASE(filled_curves_however_small) {
  random_values random;
  for (int trial = 0; trial < 8; ++trial) {
    const std::vector<point_2d> p = random_points(random, 4, -4, 28);
    const double radius = random.number(0.1, 0.5);
    path shape = path{}.move_to(p[0]).cubic_to(p[1], p[2], p[3]);
    polygon_list fine{many_points_of(cubic_through(p), 400)};
    for (const point_2d& center : random_points(random, 40, 10, 13)) {
      shape.add_circle(center, radius);
      fine.push_back(many_points_of(ellipse_around(center, radius, radius), 64));
    }
    true_area truth{side};
    truth.fill(fine, static_cast<fill_rule>(trial % 2));
    BOOST_TEST_INFO_SCOPE("trial " << trial);
    check_both(truth, for_anything,
               [&](rasterizer_2d& draw) { draw.fill_path(shape, white, {static_cast<fill_rule>(trial % 2)}); });
  }
}

BOOST_AUTO_TEST_CASE(tight_curves_and_cusps) {
  random_values random;
  for (int trial = 0; trial < 12; ++trial) {
    std::vector<point_2d> p = random_points(random, 4, trial % 2 == 0 ? 9 : 0, trial % 2 == 0 ? 15 : side);
    if (trial % 6 < 2) p[3] = p[0] + (p[1] - p[2]);  // The velocity is then 0 at t = ½.
    if (trial % 6 == 1) p[3] += vector_2d{random.number(-0.3, 0.3), random.number(-0.3, 0.3)};
    if (trial % 9 == 2) p[1] = p[0];
    if (trial % 9 == 4) p[1] = p[0] + vector_2d{0.05, -0.03};
    const stroke_style pen = any_pen(random, 20);
    true_area truth{side};
    truth.stroke(cubic_through(p), pen);
    const path track = path{}.move_to(p[0]).cubic_to(p[1], p[2], p[3]);
    BOOST_TEST_INFO_SCOPE("trial " << trial);
    check_both(truth, for_anything, [&](rasterizer_2d& draw) { draw.stroke_path(track, white, pen); });
  }
}

BOOST_AUTO_TEST_CASE(arcs_narrower_than_the_pen_and_their_joins) {
  random_values random;
  for (int trial = 0; trial < 6; ++trial) {
    const point_2d center{random.number(10, 14), random.number(10, 14)};
    const double radius_x = random.number(0.2, 4), radius_y = random.number(0.2, 9);
    const angle sweep = random.turn();
    const stroke_style pen{random.number(0.5, 16), line_cap::butt, static_cast<line_join>(trial % 3)};
    const auto arc = ellipse_around(center, radius_x, radius_y, sweep);
    const vector_2d closing = normalized(arc(0) - arc(1)) * (pen.width / 2);
    true_area truth{side};
    truth.stroke(arc, pen);
    truth.stroke(std::array{arc(1), arc(0)}, pen);
    truth.join(arc(1), normalized(arc(1) - arc(1 - 1e-6)) * (pen.width / 2), closing, pen);
    truth.join(arc(0), closing, normalized(arc(1e-6) - arc(0)) * (pen.width / 2), pen);
    const path track = path{}.arc({center, {radius_x, 0}, {0, radius_y}, {}, sweep}).close();
    BOOST_TEST_INFO_SCOPE("trial " << trial);
    check_both(truth, for_anything, [&](rasterizer_2d& draw) { draw.stroke_path(track, white, pen); });
  }
}

BOOST_AUTO_TEST_CASE(the_tips_of_a_cusp_and_of_a_thin_ellipse_are_round) {
  // Each is moved so that the rim of its tip is in the picture.
  const vector_2d shift{-138, -38};
  const std::array p{point_2d{40, 150} + shift, point_2d{260, 40} + shift, point_2d{40, 40} + shift,
                     point_2d{260, 150} + shift};
  const point_2d center{8, 110};
  for (const line_join join : {line_join::miter, line_join::bevel}) {
    true_area cusp{side}, ellipse{side};
    cusp.stroke(cubic_through(p), {.width = 40});
    ellipse.stroke(ellipse_around(center, 8, 90), {.width = 30});
    check_both(cusp, for_anything, [&](rasterizer_2d& draw) {
      draw.stroke_path(path{}.move_to(p[0]).cubic_to(p[1], p[2], p[3]), white, {.width = 40, .join = join});
    });
    check_both(ellipse, for_anything, [&](rasterizer_2d& draw) {
      draw.stroke_path(path{}.add_ellipse(center, 8, 90), white, {.width = 30, .join = join});
    });
  }
}

BOOST_AUTO_TEST_CASE(huge_curves_are_stroked_and_those_that_are_not_finite_left_out) {
  sheet rim, spoilt;
  rim.draw.stroke_path(path{}.add_circle({32, 1e10 + 20}, 1e10), white, {.width = 6});
  BOOST_TEST(rim.area() == 64 * 6, boost::test_tools::tolerance(0.01));
  for (const double bad : {infinite, not_a_number}) {
    const path start = path{}.move_to({5, 5}).line_to({30, 30});
    spoilt.draw.stroke_path(path{start}.line_to({bad, 9}), white);
    spoilt.draw.stroke_path(path{start}.cubic_to({40, 9}, {9, bad}, {50, 50}), white);
    spoilt.draw.stroke_path(path{start}.add_circle({20, 20}, bad), white);
    spoilt.draw.stroke_path(path{start}.add_circle({20, 20}, 9), white, {.width = bad});
  }
  BOOST_TEST(spoilt.lit().empty());
}

BOOST_AUTO_TEST_SUITE_END()
