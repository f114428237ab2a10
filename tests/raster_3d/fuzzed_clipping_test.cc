// What `make fuzz` has found in the clippers.

#include <l3d/geometry/clipping.h>
#include <l3d/raster/common/window_polygon.h>

#include <boost/test/unit_test.hpp>

using namespace l3d;

BOOST_AUTO_TEST_SUITE(fuzzed_clipping)

BOOST_AUTO_TEST_CASE(a_w_too_small_to_invert_leaves_nothing) {
  const std::array<clip_position, 1> point{{{1.3e-44F, 0, 0, 3.4e-41F}}};
  BOOST_CHECK_EQUAL(clip_and_snap(point, {-1e6, -1e6, 1e6, 1e6}, subpixels).size, 0U);
}

BOOST_AUTO_TEST_CASE(depth_stays_finite_when_huge_values_cancel) {
  const std::array<clip_position, 3> triangle{{{1.3366718e-20F, -1.4757898e20F, 15.805067F, 5.7524945e36F},
                                               {1.5748526e-38F, 0, -1.0615489e37F, 2.923131e-20F},
                                               {1.0264e-40F, 9.5631805e-20F, 5.2439346e36F, -4.1371652e-25F}}};
  constexpr rectangle picture{0, 0, 1920, 1080};
  const window_polygon left = clip_and_snap(triangle, window_view{{.viewport = picture}, picture}.guard, 0);
  BOOST_CHECK(std::ranges::all_of(std::span{left.corners}.first(left.size),
                                  [](const window_corner& corner) { return std::isfinite(corner.nearness); }));
}

BOOST_AUTO_TEST_CASE(an_end_that_rounding_hides_is_brought_inside) {
  const box_2d window{{0, 0}, {1, 1}};
  const segment_2d left = clip_liang_barsky({{-1e30, 0.5}, {2, 0.5}}, window).value();
  BOOST_CHECK(left.to == point_2d(1, 0.5));
}

BOOST_AUTO_TEST_CASE(a_slope_that_overflows_gives_no_nan) {
  const box_2d window{{0, 0}, {1e-275, 1e-275}};
  const std::optional<segment_2d> left = clip_cohen_sutherland({window.max, {1e-56, 1e291}}, window);
  BOOST_CHECK(!left || (window.contains(left->from) && window.contains(left->to)));
}

BOOST_AUTO_TEST_SUITE_END()
