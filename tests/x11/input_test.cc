#include <boost/test/unit_test.hpp>

#include "tests/x11/windowed_app.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

struct app_on_a_server {
  xvfb display;
  windowed_app app{{.width = 100, .height = 60, .scale = 2}};
};

// The server's number for the key that is W on a US keyboard.
constexpr const char* w_place = "25";

}  // namespace

BOOST_FIXTURE_TEST_SUITE(input, app_on_a_server)

BOOST_AUTO_TEST_CASE(keys_come_with_their_character_place_and_modifiers) {
  app.send({"key", "shift+a", "ctrl+alt+s", "Return", "F5"});
  BOOST_REQUIRE_EQUAL(app.presses.size(), 7U);
  BOOST_CHECK(app.presses[0] == (key{0, key_code::left_shift}));
  BOOST_CHECK(app.presses[1] == (key{U'A', key_code::a, {.shift = true}}));
  BOOST_CHECK(app.presses[4] == (key{U's', key_code::s, {.control = true, .alt = true}}));
  BOOST_CHECK(app.presses[5] == (key{U'\n', key_code::enter}));
  BOOST_CHECK(app.presses[6] == (key{0, key_code::f5}));
  BOOST_TEST(app.releases.size() == 7U);
}

BOOST_AUTO_TEST_CASE(a_layout_changes_the_character_and_not_the_place) {
  app.send({"key", w_place});
  BOOST_CHECK(app.presses.back() == (key{U'w', key_code::w}));
  for (const auto& [layout, character] : {std::pair{"fr", U'z'}, std::pair{"ru", U'ц'}}) {
    output_of({"setxkbmap", layout});
    app.send({"key", w_place});
    BOOST_CHECK_MESSAGE(app.presses.back() == (key{character, key_code::w}), layout);
  }
}

BOOST_AUTO_TEST_CASE(a_held_key_repeats_without_being_released) {
  app.send({"keydown", "x"});
  BOOST_REQUIRE(app.step_until([&] { return app.presses.size() >= 3; }));
  BOOST_TEST((!app.presses[0].repeat && app.presses[1].repeat && app.presses[2].repeat));
  BOOST_TEST((app.releases.empty() && app.is_down(key_code::x)));
  app.send({"keyup", "x"});
  BOOST_TEST((app.releases.size() == 1 && !app.is_down(key_code::x)));
}

BOOST_AUTO_TEST_CASE(held_keys_are_right_after_the_focus_goes_and_comes) {
  app.send({"keydown", "a"});
  BOOST_TEST(app.is_down(key_code::a));
  const windowed_app other{{.title = "other"}};
  app.send({"windowfocus", other.window});
  BOOST_TEST(!app.is_down(key_code::a));

  app.send({"keyup", "a", "keydown", "Shift_L", "windowfocus", app.window});
  BOOST_TEST((app.is_down(key_code::left_shift) && !app.is_down(key_code::a)));
  app.send({"keyup", "Shift_L"});
  BOOST_TEST(!app.is_down(key_code::left_shift));
}

BOOST_AUTO_TEST_CASE(the_mouse_is_in_the_pictures_pixels) {
  app.send({"mousemove", "21", "41", "mousedown", "3", "mousemove", "301", "31"});
  BOOST_CHECK(app.clicks.at(0).position == (pixel{10, 20}) && app.clicks[0].button == mouse_button::right);
  BOOST_CHECK(app.moves.back().position == (pixel{150, 15}) && app.moves.back().movement == vector_2d(140, -5));
  BOOST_TEST(app.is_down(mouse_button::right));

  app.send({"mouseup", "3", "mousemove", "5", "5", "click", "4", "click", "4", "click", "5"});
  BOOST_TEST(!app.is_down(mouse_button::right));
  BOOST_TEST(app.wheel == 1);
  BOOST_TEST(app.clicks.size() == 1U);
}

BOOST_AUTO_TEST_CASE(minimising_the_window_ends_a_drag) {
  display.start_window_manager();
  app.send({"windowactivate", "--sync", app.window, "mousemove", "--window", app.window, "20", "20", "mousedown", "1"});
  BOOST_REQUIRE(app.step_until([&] { return app.is_down(mouse_button::left); }));
  app.send({"windowminimize", "--sync", app.window});
  BOOST_TEST(app.step_until([&] { return !app.is_down(mouse_button::left); }));
}

BOOST_AUTO_TEST_CASE(a_button_that_came_up_elsewhere_is_up_when_the_pointer_returns) {
  app.screen().capture_pointer(true);
  BOOST_REQUIRE(app.step_until([] { return xdotool({"getmouselocation"}).starts_with("x:100 y:60 "); }));
  app.send({"mousedown", "1"});
  app.screen().capture_pointer(false);
  app.step();
  BOOST_TEST(app.is_down(mouse_button::left));
  app.send({"mousemove", "700", "500", "mouseup", "1", "mousemove", "5", "5"});
  BOOST_TEST(!app.is_down(mouse_button::left));
}

BOOST_AUTO_TEST_CASE(a_captured_pointer_moves_without_end_until_the_focus_goes) {
  app.screen().capture_pointer(true);
  BOOST_REQUIRE(app.step_until([] { return xdotool({"getmouselocation"}).starts_with("x:100 y:60 "); }));
  app.moves.clear();
  for (int i = 0; i < 5; ++i) app.send({"mousemove_relative", "80", "10"});
  vector_2d total;
  for (const mouse& move : app.moves) total += move.movement;
  BOOST_TEST(total.x == 200);
  BOOST_TEST(total.y == 25);

  const windowed_app other{{.title = "other"}};
  app.send({"windowfocus", other.window});
  BOOST_TEST(xdotool({"mousemove", "700", "500", "getmouselocation"}).starts_with("x:700 y:500 "));
}

BOOST_AUTO_TEST_SUITE_END()
