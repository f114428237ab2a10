#include <l3d/app/pipeline_world.h>
#include <l3d/geometry/shapes.h>
#include <l3d/platform/offscreen.h>

#include <boost/test/unit_test.hpp>
#include <numbers>

#include "tests/support/near.h"
#include "tests/support/stage.h"

using namespace l3d;
using testing::near;

namespace {

/// Its callbacks do not call those of the base class, and nothing may depend on that.
class forgetful_world final : public pipeline_world {
 public:
  forgetful_world() : pipeline_world{choose_factories({.screen = "offscreen"}), {.width = 160, .height = 120}} {}
  void key_event(const key&) override {}
  void update_event(seconds) override {}

  const camera& eye() { return world().camera(); }

  void hold(std::u32string_view keys, double duration, int frames) {
    for (const char32_t character : keys) deliver(key_press{key_for(character)});
    for (int i = 0; i < frames; ++i) run_frame(seconds{duration / frames});
    for (const char32_t character : keys) deliver(key_release{key_for(character)});
  }
};

}  // namespace

BOOST_AUTO_TEST_SUITE(world_pipelines)

BOOST_AUTO_TEST_CASE(a_world_follows_its_window_unless_it_says_not_to) {
  const factory_manager factories = choose_factories({.screen = "offscreen"});
  BOOST_TEST(pipeline_world(factories).screen().is_resizable());
  BOOST_TEST(pipeline_world(factories, {.title = "named"}).screen().is_resizable());
  BOOST_TEST(!pipeline_world(factories, {.resizable = false}).screen().is_resizable());
  BOOST_TEST(!pipeline(factories, {.title = "flat"}).screen().is_resizable());
}

BOOST_AUTO_TEST_CASE(flight_is_the_same_at_any_frame_rate) {
  for (const int frames : {10, 60, 144}) {
    forgetful_world app;
    app.hold(U"w", 1, frames);
    BOOST_TEST(near(app.eye().position(), {0, 0, 0}));

    // A quarter of a circle that is 5 long.
    app.hold(U"w←", 1, frames);
    const double radius = 10 / std::numbers::pi;
    BOOST_TEST(near(app.eye().position(), {-radius, 0, -radius}, 0.01));
    BOOST_TEST(near(app.eye().forward(), {-1, 0, 0}));
    BOOST_CHECK_CLOSE(app.time().count(), 2, 1e-9);
  }
}

BOOST_AUTO_TEST_CASE(steering_means_the_same_in_either_hand_and_never_tips_over) {
  for (const handedness hand : {handedness::right, handedness::left}) {
    forgetful_world app;
    app.world().camera() = camera{hand};
    app.hold(U"→", 1, 1);
    BOOST_TEST(near(app.eye().forward(), {1, 0, 0}));
    app.hold(U"↑", 3, 5);
    BOOST_TEST(near(app.eye().forward(), {cos(89_deg), sin(89_deg), 0}));
  }
}

BOOST_AUTO_TEST_CASE(the_mouse_goes_round_the_centre_and_zooms) {
  forgetful_world app;
  app.orbit_from({1, 0, 4}, {1, 0, 0});
  app.deliver(mouse_move{{.movement = {50, 50}}});
  app.deliver(mouse_press{{.button = mouse_button::left}});
  app.deliver(mouse_move{{.movement = {225, 0}}});
  BOOST_TEST(near(app.eye().position(), {-3, 0, 0}));
  app.deliver(wheel_turn{{.wheel = 1}});
  BOOST_TEST(near(app.eye().position(), {1 - 4 / 1.12, 0, 0}));
}

BOOST_AUTO_TEST_CASE(keys_act_show_help_and_quit) {
  forgetful_world app;
  int calls = 0;
  app.on_key('x', "count", [&] { ++calls; });
  app.world().add(cube(), testing::plain(red));
  app.hold(U"x", 0, 1);
  BOOST_TEST(calls == 1);
  BOOST_CHECK(app.picture().color_at({80, 60}) == red);
  BOOST_TEST(app.pick({80, 60}).has_value());

  const image bare = app.picture();
  app.hold(U"?", 0, 1);
  BOOST_TEST(testing::count_differences(app.picture(), bare) > 500);
  app.hold(U"?", 0, 1);
  BOOST_TEST(testing::count_differences(app.picture(), bare) == 0);
  app.set_status("hello");
  app.hold(U"", 0, 1);
  BOOST_TEST(testing::count_differences(app.picture(), bare) > 100);

  app.deliver(key_press{{U'q', key_code::a}});  // As on a French keyboard.
  BOOST_TEST(!app.has_quit());
  app.hold(U"q", 0, 0);
  BOOST_TEST(app.has_quit());
}

BOOST_AUTO_TEST_CASE(a_command_is_the_same_with_caps_lock_and_in_another_alphabet) {
  BOOST_CHECK(command_of({U'T', key_code::t}) == U't');
  BOOST_CHECK(command_of({U't', key_code::t, {.shift = true}}) == U'T');
  BOOST_CHECK(command_of({U'й', key_code::q}) == U'q');
  BOOST_CHECK(command_of({U'Й', key_code::q, {.shift = true}}) == U'Q');
  BOOST_CHECK(command_of({U'a', key_code::q}) == U'a');
  BOOST_CHECK(command_of({U'é', key_code::digit_2}) == U'é');
}

BOOST_AUTO_TEST_CASE(a_cube_stays_square_when_the_picture_is_resized) {
  forgetful_world app;
  app.world().add(cube(), testing::plain(red));
  for (const size_change size : {size_change{400, 100}, {90, 240}}) {
    app.deliver(size);
    app.hold(U"", 0, 1);
    const pixel middle{size.width / 2, size.height / 2};
    const auto is_red = [&](pixel p) { return app.picture().color_at(p).r > 128; };
    const int across =
        testing::count_pixels(app.picture(), [&](pixel p, color) { return p.y == middle.y && is_red(p); });
    const int down = testing::count_pixels(app.picture(), [&](pixel p, color) { return p.x == middle.x && is_red(p); });

    // The front face is 4.5 away, and the height of the picture spans 45°.
    const double side = size.height / (2 * 4.5 * tan(22.5_deg));
    BOOST_TEST(std::abs(across - side) <= 1.5);
    BOOST_TEST(std::abs(down - side) <= 1.5);
    BOOST_TEST(app.pick(middle + pixel{across / 2 - 2, 0}).has_value());
    BOOST_TEST(!app.pick(middle - pixel{across / 2 + 3, 0}).has_value());
  }
}

BOOST_AUTO_TEST_SUITE_END()
