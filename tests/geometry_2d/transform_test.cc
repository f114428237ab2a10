#include <l3d/error.h>
#include <l3d/geometry/assembly.h>
#include <l3d/geometry/viewport_2d.h>
#include <l3d/math/matrix_stack.h>
#include <l3d/math/transforms.h>
#include <l3d/math/transforms_2d.h>

#include <boost/test/unit_test.hpp>

#include "tests/support/flat_checks.h"

using namespace l3d;
using namespace l3d::testing;

BOOST_AUTO_TEST_SUITE(transforms_2d)

BOOST_AUTO_TEST_CASE(known_answers) {
  BOOST_TEST(near(translation({7, 9}) * point_2d{1, 3}, point_2d{8, 12}));
  BOOST_TEST(near(scaling({5, 10}) * point_2d{2, 3}, point_2d{10, 30}));
  BOOST_TEST(near(rotation(90_deg) * point_2d{2, 2}, point_2d{-2, 2}));
  BOOST_TEST(near(reflection({1, 1}) * point_2d{2, 5}, point_2d{5, 2}));
  BOOST_TEST(near(shear(2, 0) * point_2d{1, 3}, point_2d{7, 3}));
  BOOST_TEST(near(about({1, 1}, rotation(90_deg)) * point_2d{3, 1}, point_2d{1, 3}));
  BOOST_TEST(near(about({0, 2}, reflection({1, 0})) * point_2d{3, 5}, point_2d{3, -1}));
  BOOST_CHECK_THROW(reflection({0, 0}), error);
}

BOOST_AUTO_TEST_CASE(an_inverse_undoes_the_steps_in_reverse) {
  const matrix_2d m = translation({7, 9}) * rotation(30_deg) * scaling({2, 4});
  BOOST_TEST(near(inverse(m).value(), scaling({0.5, 0.25}) * rotation(-30_deg) * translation({-7, -9})));
  BOOST_TEST(!inverse(scaling({1, 0})).has_value());
}

BOOST_AUTO_TEST_CASE(a_stack_applies_the_last_transform_first_and_forgets_it_on_pop) {
  matrix_stack_2d stack;
  stack.multiply(translation({10, 0}));
  stack.push();
  stack.multiply(rotation(90_deg));
  BOOST_TEST(near(stack.top() * point_2d{1, 0}, point_2d{10, 1}));
  stack.pop();
  BOOST_TEST(near(stack.top() * point_2d{1, 0}, point_2d{11, 0}));
  BOOST_CHECK_THROW(stack.pop(), error);
}

BOOST_AUTO_TEST_CASE(a_window_maps_to_its_viewport_with_y_up) {
  const viewport_2d view{{-10, 10, 0, 10}, {100, 50, 400, 400}};
  BOOST_TEST(near(view.world_to_device() * point_2d{5, 2}, point_2d{0.75, 0.2}));
  BOOST_TEST(near(view.to_pixels({5, 2}), point_2d{400, 370}));

  const viewport_2d kept{{-10, 10, 0, 10}, {100, 50, 400, 400}, aspect::keep};
  BOOST_TEST((kept.area() == rectangle{100, 150, 400, 200}));
  BOOST_TEST(near(kept.to_pixels({5, 2}), point_2d{400, 310}));

  const viewport_2d turned{{-2, 2, -1, 1, 90_deg}, {0, 0, 40, 20}};
  BOOST_TEST(near(turned.to_pixels({0, 2}), point_2d{40, 10}));
  BOOST_TEST(near(turned.window().corners()[0], point_2d{1, -2}));

  BOOST_CHECK_THROW(viewport_2d({1, 1, 0, 1}, {0, 0, 9, 9}), error);
  BOOST_CHECK_THROW(viewport_2d({0, not_a_number, 0, 1}, {0, 0, 9, 9}), error);
  BOOST_CHECK_THROW(viewport_2d({}, {0, 0, 0, 9}), error);
}

BOOST_AUTO_TEST_CASE(panning_and_zooming_follow_the_mouse) {
  random_values random;
  viewport_2d view{{3, -5, 1, 4, 25_deg}, {10, 20, 300, 200}, aspect::keep};
  for (const point_2d& mouse : random_points(random, 20, 0, 300)) {
    const point_2d grabbed = view.to_world(mouse);
    view.zoom(random.number(0.5, 2), mouse);
    BOOST_TEST(near(view.to_pixels(grabbed), mouse, 1e-6));
    view.pan({7, -3});
    BOOST_TEST(near(view.to_pixels(grabbed), mouse + vector_2d{7, -3}, 1e-6));
  }
  for (const double factor : {2.0, 0.5, 0.0, not_a_number}) {
    for (int i = 0; i < 2000; ++i) view.zoom(factor, {50, 50});
    BOOST_TEST(near(view.to_pixels(view.to_world({70, 80})), point_2d{70, 80}, 0.01));
  }
}

BOOST_AUTO_TEST_CASE(vertices_are_assembled_as_in_opengl) {
  using indices = std::vector<std::uint32_t>;
  BOOST_TEST(assemble(immediate_mode::lines, 5) == (indices{0, 1, 2, 3}));
  BOOST_TEST(assemble(immediate_mode::line_loop, 3) == (indices{0, 1, 1, 2, 2, 0}));
  BOOST_TEST(assemble(immediate_mode::triangle_strip, 5) == (indices{0, 1, 2, 2, 1, 3, 2, 3, 4}));
  BOOST_TEST(assemble(immediate_mode::triangle_fan, 4) == (indices{0, 1, 2, 0, 2, 3}));
  BOOST_TEST(assemble(immediate_mode::quads, 7) == (indices{0, 1, 2, 0, 2, 3}));
}

BOOST_AUTO_TEST_SUITE_END()
