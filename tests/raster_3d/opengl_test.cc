// What only the OpenGL rasterizer can get wrong: its errors, its context, and pictures that go to it and come back.

#include <l3d/error.h>
#include <l3d/geometry/shapes.h>
#include <l3d/raster/rasterizer_2d.h>

#include <boost/test/unit_test.hpp>
#include <future>
#include <random>

#include "tests/raster_3d/scenes.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

class written_in_glsl final : public shader {
 public:
  explicit written_in_glsl(std::string text) : text_{std::move(text)} {}

  void shade(const fragments& /*batch*/) const override {}
  std::string glsl() const override { return text_; }

 private:
  std::string text_;
};

material shaded_by(const std::string& glsl) {
  return {.shading = shading::unlit, .shader = std::make_shared<written_in_glsl>(glsl)};
}

std::string complaint_about(rasterizer_3d& rasterizer, const material& look) {
  try {
    rasterizer.draw(panel(-1, -1, 1, 1), {}, look);
    rasterizer.flush();
  } catch (const error& failure) {
    return failure.what();
  }
  return "";
}

}  // namespace

BOOST_AUTO_TEST_SUITE(on_opengl)

BOOST_AUTO_TEST_CASE(a_shader_that_it_cannot_run_is_named_and_drawing_goes_on) {
  drawn(make_opengl_rasterizer_3d(), 8, 8, [](rasterizer_3d& rasterizer) {
    BOOST_TEST(complaint_about(rasterizer, shaded_by("")).contains("override its glsl()"));
    const std::string wrong =
        complaint_about(rasterizer, shaded_by("void shade(inout fragment f) {\nf.color = hue; }"));
    BOOST_TEST((wrong.contains("0:2(") && wrong.contains("hue") && !wrong.contains('\n')), wrong);
    BOOST_TEST(complaint_about(rasterizer, shaded_by("void paint() {}")).contains("shade"));
    BOOST_TEST(complaint_about(rasterizer, plain(red)) == "");
    BOOST_TEST(count_pixels(rasterizer.target(), red) == 64);
  });
}

BOOST_AUTO_TEST_CASE(pixels_that_are_not_drawn_come_back_unchanged_however_faint) {
  std::mt19937 engine{3};
  image noise{64, 64};
  for_each_pixel(noise.bounds(), [&](pixel p) { noise.true_pixels()[p] = engine(); });
  for (const int samples : {1, 4}) {
    image picture = noise;
    rasterizer_3d rasterizer{picture, make_opengl_rasterizer_3d()};
    rasterizer.set_samples(samples);
    use_pixel_coordinates(rasterizer);
    for (const int right : {1, 2}) {
      rasterizer.draw(panel(0, 0, right, 64), {}, plain(red));
      BOOST_TEST(count_pixels(picture, [&](pixel p, color found) {
                   return found != (p.x < right ? red : noise.color_at(p));
                 }) == 0);
    }
  }
}

BOOST_AUTO_TEST_CASE(drawing_in_2d_between_draws_keeps_depth_and_ids) {
  for (const int samples : {1, 4}) {
    for (const color background : {black, transparent}) {
      with_each_rasterizer(8, 8, [&](rasterizer_3d& rasterizer) {
        rasterizer_2d pen{rasterizer.target()};
        rasterizer.set_samples(samples);
        rasterizer.keep_ids(true);
        rasterizer.clear(background);
        use_pixel_coordinates(rasterizer);
        rasterizer.draw(panel(0, 0, 4, 8, 5), {}, plain(red), 0xfffffff1);
        pen.fill_rectangle({0, 0, 8, 2}, blue);
        rasterizer.draw(panel(0, 0, 6, 8, 0), {}, plain(green), 2);
        BOOST_TEST(count_pixels(rasterizer.target(), red) == 4 * 6);
        BOOST_TEST(count_pixels(rasterizer.target(), green) == 2 * 8);
        BOOST_TEST(count_pixels(rasterizer.target(), blue) == 6 * 2);
        BOOST_TEST(count_pixels(rasterizer.target(), background) == 2 * 6);
        BOOST_TEST(rasterizer.id_at({1, 1}) == 0xfffffff1);
        BOOST_TEST(rasterizer.depth_at({5, 7}) == 0.5);
      });
    }
  }
}

BOOST_AUTO_TEST_CASE(a_model_matrix_may_be_a_projection) {
  // With w = 2 + x, the square's sides come to x = −1 and x = ⅓, and its right side to y = ±⅓: an area of 16/9.
  const matrix keystone{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 2};
  with_each_rasterizer(90, 90, [&](rasterizer_3d& rasterizer) {
    rasterizer.draw(panel(-1, -1, 1, 1), keystone, plain(red));
    BOOST_TEST(std::abs(count_pixels(rasterizer.target(), red) - 45 * 45 * 16 / 9) < 20);
  });
}

BOOST_AUTO_TEST_CASE(calls_that_are_gathered_into_instances_keep_their_places_and_ids) {
  const mesh dot = panel(0, 0, 1, 1);
  const std::array paints{red, green, blue};
  with_each_rasterizer(32, 32, [&](rasterizer_3d& rasterizer) {
    rasterizer.keep_ids(true);
    use_pixel_coordinates(rasterizer);
    const auto number_of = [](pixel p) { return static_cast<std::uint32_t>(32 * p.y + p.x); };
    for_each_pixel(rasterizer.bounds(), [&](pixel p) {
      rasterizer.draw(dot, translation({1.0 * p.x, 1.0 * p.y, 0}), plain(paints[number_of(p) % 3]), number_of(p));
    });
    BOOST_TEST(count_pixels(rasterizer.target(), [&](pixel p, color found) {
                 return found != paints[number_of(p) % 3] || rasterizer.id_at(p) != number_of(p);
               }) == 0);
  });
}

BOOST_AUTO_TEST_CASE(rasterizers_on_several_threads_share_the_context) {
  const auto right_pixels = [](color paint) {
    int count = 0;
    drawn(make_opengl_rasterizer_3d(), 8, 8, [&](rasterizer_3d& rasterizer) {
      for (int frame = 0; frame < 20; ++frame) {
        rasterizer.clear();
        rasterizer.draw(panel(-1, -1, 0, 1), {}, plain(paint));
        count += count_pixels(rasterizer.target(), paint);
      }
    });
    return count;
  };
  std::future<int> other = std::async(std::launch::async, right_pixels, green);
  BOOST_TEST(right_pixels(red) == 20 * 32);
  BOOST_TEST(other.get() == 20 * 32);
}

BOOST_AUTO_TEST_SUITE_END()
