#include <l3d/raster/scan_circle.h>
#include <l3d/raster/scan_line.h>

#include <boost/test/unit_test.hpp>
#include <climits>

#include "tests/raster_2d/sheet.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

struct step_log {
  std::vector<pixel> pixels;
  std::vector<double> decisions;

  auto recorder() {
    return [this](scan_step step) {
      pixels.push_back(step.at);
      decisions.push_back(step.decision);
    };
  }
};

pixel random_pixel(random_values& random, int low, int high) {
  return {low + random.index(high - low), low + random.index(high - low)};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(scan_conversion)

BOOST_AUTO_TEST_CASE(bresenham_gives_the_textbook_steps) {
  step_log log;
  bresenham_line({20, 10}, {30, 18}, log.recorder());
  log.decisions.pop_back();
  BOOST_TEST(log.decisions == (std::vector<double>{6, 2, -2, 14, 10, 6, 2, -2, 14, 10}));
  BOOST_TEST((log.pixels == std::vector<pixel>{{20, 10},
                                               {21, 11},
                                               {22, 12},
                                               {23, 12},
                                               {24, 13},
                                               {25, 14},
                                               {26, 15},
                                               {27, 16},
                                               {28, 16},
                                               {29, 17},
                                               {30, 18}}));
}

BOOST_AUTO_TEST_CASE(the_midpoint_circle_gives_the_textbook_steps) {
  step_log log;
  midpoint_circle(10, log.recorder());
  log.decisions.pop_back();
  BOOST_TEST(log.decisions == (std::vector<double>{-9, -6, -1, 6, -3, 8, 5}));
  BOOST_TEST((log.pixels == std::vector<pixel>{{0, 10}, {1, 10}, {2, 10}, {3, 10}, {4, 9}, {5, 9}, {6, 8}, {7, 7}}));
}

BOOST_AUTO_TEST_CASE(the_midpoint_ellipse_gives_the_textbook_steps) {
  step_log log;
  midpoint_ellipse(8, 6, log.recorder());
  log.decisions.resize(10);
  BOOST_TEST(log.decisions == (std::vector<double>{-332, -224, -44, 208, -108, 288, 244, -23, 361, 297}));
  BOOST_TEST(
      (log.pixels ==
       std::vector<pixel>{{0, 6}, {1, 6}, {2, 6}, {3, 6}, {4, 5}, {5, 5}, {6, 4}, {7, 3}, {8, 2}, {8, 1}, {8, 0}}));
}

BOOST_AUTO_TEST_CASE(the_three_lines_agree_in_every_octant) {
  for (int dx = -9; dx <= 9; ++dx) {
    for (int dy = -9; dy <= 9; ++dy) {
      const int major = std::max(std::abs(dx), std::abs(dy));
      if (major % 2 == 0 && major > 0) continue;  // Only those lines pass halfway between pixels.
      step_log slope, dda, bresenham;
      slope_intercept_line({3, -2}, {3 + dx, dy - 2}, slope.recorder());
      dda_line({3, -2}, {3 + dx, dy - 2}, dda.recorder());
      bresenham_line({3, -2}, {3 + dx, dy - 2}, bresenham.recorder());
      BOOST_TEST((slope.pixels == bresenham.pixels && dda.pixels == bresenham.pixels));
      BOOST_TEST((bresenham.pixels.size() == major + 1U && bresenham.pixels.back() == pixel{3 + dx, dy - 2}));
    }
  }
}

BOOST_AUTO_TEST_CASE(the_other_circles_keep_near_the_radius) {
  step_log log;
  equation_circle(30, log.recorder());
  BOOST_TEST(log.pixels.size() == 31);
  polyline_circle(30, 40, log.recorder());
  BOOST_TEST(log.pixels.size() > 31 + 160);
  for (const pixel p : log.pixels) BOOST_TEST(std::abs(std::hypot(p.x, p.y) - 30) < 1);
}

BOOST_AUTO_TEST_CASE(a_clipped_line_lights_the_pixels_of_the_whole_one) {
  random_values random;
  constexpr rectangle window{5, 8, 20, 13};
  for (int trial = 0; trial < 1500; ++trial) {
    const pixel from = random_pixel(random, -30, 60), to = random_pixel(random, -10, 40);
    step_log whole, clipped;
    bresenham_line(from, to, [&](scan_step step) {
      if (window.contains(step.at)) whole.recorder()(step);
    });
    bresenham_line(from, to, window, clipped.recorder());
    BOOST_REQUIRE(clipped.pixels == whole.pixels && clipped.decisions == whole.decisions);

    if (trial % 5 != 0) continue;
    sheet page{32, 32, trial % 2 == 0 ? color_mode::indexed : color_mode::true_color};
    page.draw.set_clip(window);
    page.draw.draw_line(from, to, white);
    BOOST_REQUIRE(page.lit().size() == whole.pixels.size());
    for (const pixel p : whole.pixels) BOOST_REQUIRE(page.draw.color_at(p) == white);
  }
}

BOOST_AUTO_TEST_CASE(the_longest_line_and_the_largest_circle_are_exact) {
  sheet page{4, 4};
  page.draw.draw_line({INT_MIN, INT_MIN}, {INT_MAX, INT_MAX}, white);
  BOOST_TEST((page.lit() == pixel_set{{0, 0}, {1, 1}, {2, 2}, {3, 3}}));
  page.draw.clear();
  page.draw.draw_circle({INT_MIN + 3, 2}, INT_MAX, white);
  BOOST_TEST((page.lit() == pixel_set{{2, 0}, {2, 1}, {2, 2}, {2, 3}}));
}

BOOST_AUTO_TEST_CASE(circles_and_ellipses_light_the_pixels_of_their_walks_once_each) {
  random_values random;
  for (int trial = 0; trial < 250; ++trial) {
    const int radius_x = trial % 25, radius_y = trial < 75 ? radius_x : random.index(20);
    const pixel center = random_pixel(random, 8, 32);
    sheet outlined{40, 40}, filled{40, 40};
    pixel_set rim, inside;
    const auto note = [&](pixel p) {
      if (outlined.picture.bounds().contains({center.x + p.x, center.y + p.y}))
        rim.emplace(center.x + p.x, center.y + p.y);
      for (int x = center.x - std::abs(p.x); x <= center.x + std::abs(p.x); ++x) {
        if (filled.picture.bounds().contains({x, center.y + p.y})) inside.emplace(x, center.y + p.y);
      }
    };
    if (trial < 75) {
      midpoint_circle(radius_x, [&](scan_step step) { mirror_eight_ways(step.at, note); });
      outlined.draw.draw_circle(center, radius_x, white.with_alpha(51));
    } else {
      midpoint_ellipse(radius_x, radius_y, [&](scan_step step) { mirror_four_ways(step.at, note); });
      outlined.draw.draw_ellipse(center, radius_x, radius_y, white.with_alpha(51));
    }
    filled.draw.fill_ellipse(center, radius_x, radius_y, white);
    BOOST_REQUIRE(outlined.lit() == rim && filled.lit() == inside);
    BOOST_REQUIRE(std::abs(outlined.area() - rim.size() * 0.2) < 1e-6);
  }
}

BOOST_AUTO_TEST_CASE(an_ellipse_with_equal_radii_is_the_circle) {
  for (int radius = 0; radius < 150; ++radius) {
    pixel_set circle, ellipse;
    midpoint_circle(radius, [&](scan_step step) { circle.insert({{step.at.x, step.at.y}, {step.at.y, step.at.x}}); });
    midpoint_ellipse(radius, radius, [&](scan_step step) { ellipse.emplace(step.at.x, step.at.y); });
    BOOST_REQUIRE(circle == ellipse);
  }
}

BOOST_AUTO_TEST_CASE(outlines_blend_their_corners_once) {
  sheet boxed, joined;
  boxed.draw.draw_rectangle({3, 4, 10, 6}, white.with_alpha(51));
  joined.draw.draw_polyline(std::vector<pixel>{{3, 4}, {12, 4}, {12, 9}, {3, 9}}, white.with_alpha(51),
                            closure::closed);
  BOOST_TEST(boxed.area() == 28 * 0.2, boost::test_tools::tolerance(1e-9));
  BOOST_TEST(boxed.difference(joined) == 0);
}

BOOST_AUTO_TEST_CASE(a_filled_circle_has_the_rows_of_the_textbook_octant) {
  sheet filled;
  filled.draw.fill_circle({30, 30}, 10, white);
  constexpr std::array reach{10, 10, 10, 10, 9, 9, 8, 7, 6, 5, 3};
  pixel_set expected;
  for (int y = -10; y <= 10; ++y) {
    for (int x = -reach[std::abs(y)]; x <= reach[std::abs(y)]; ++x) expected.emplace(30 + x, 30 + y);
  }
  BOOST_CHECK(filled.lit() == expected);
}

BOOST_AUTO_TEST_SUITE_END()
