#include <l3d/app/pipeline.h>
#include <l3d/image/image_file.h>
#include <l3d/platform/offscreen.h>
#include <l3d/platform/placement.h>

#include <boost/test/unit_test.hpp>
#include <random>

#include "tests/support/recording_pipeline.h"
#include "tests/support/scratch_folder.h"

using namespace l3d;

namespace {

struct offscreen_app {
  testing::recording_pipeline app{choose_factories({.screen = "offscreen"}), {.width = 8, .height = 4}};
  batch_dispatcher batch;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(pipelines, offscreen_app)

BOOST_AUTO_TEST_CASE(a_frame_is_events_then_update_then_draw) {
  batch.post(key_press{key_for(U'a')});
  batch.post(key_release{key_for(U'a')});
  batch.run_frames(app, 2);
  BOOST_TEST(app.calls == "+-udud");
  BOOST_TEST(app.updates[0].count() == 1.0 / 60);
}

BOOST_AUTO_TEST_CASE(typed_keys_are_held_for_one_frame_each) {
  std::string held;
  app.draw = [&] { held += app.is_down(key_code::w) ? 'w' : '.'; };
  batch_dispatcher{{.frames = 4, .keys = U"wWx"}}.start(app);
  BOOST_TEST(app.calls == "+ud-+ud-+ud-ud");
  BOOST_TEST(held == "ww..");
}

BOOST_AUTO_TEST_CASE(characters_have_their_place_on_a_us_keyboard) {
  BOOST_CHECK(key_for(U'/') == (key{U'/', key_code::slash}));
  BOOST_CHECK(key_for(U'+') == (key{U'+', key_code::equal, {.shift = true}}));
  BOOST_CHECK(key_for(U'?').code == key_code::slash);
  BOOST_CHECK(key_for(U'\x1b').code == key_code::escape);
  BOOST_CHECK(key_for(U'↓') == (key{0, key_code::down}));
  BOOST_CHECK(key_for(U'ж') == (key{U'ж', key_code::none}));
}

BOOST_AUTO_TEST_CASE(closing_quits_before_the_next_event_or_frame) {
  batch.post(close_request{});
  batch.post(key_press{key_for(U'a')});
  batch.start(app);
  BOOST_TEST(app.calls == "");
}

BOOST_AUTO_TEST_CASE(the_keyboard_state_releases_keys_but_types_none) {
  batch.post(key_press{key_for(U'a')});
  batch.post(keyboard_state{{key_code::b}});
  batch.run_frames(app, 1);
  BOOST_TEST(app.calls == "+-ud");
  BOOST_CHECK(app.releases.at(0).character == U'a');
  BOOST_TEST((app.is_down(key_code::b) && !app.is_down(key_code::a)));
}

BOOST_AUTO_TEST_CASE(a_new_size_reaches_the_picture_and_the_rasterizer) {
  app.draw = [&] { app.rasterizer_2d().draw_point({19, 9}, red); };
  batch.post(size_change{20, 10});
  batch.post(size_change{20, 10});
  batch.run_frames(app, 1);
  BOOST_CHECK(app.sizes == (std::vector<rectangle>{{0, 0, 20, 10}}));
  BOOST_CHECK(app.picture().color_at({19, 9}) == red);
}

BOOST_AUTO_TEST_CASE(on_demand_a_drag_wants_a_frame_and_a_hover_does_not) {
  app.redraw_on_demand();
  batch.run_frames(app, 1);
  app.deliver(mouse_move{});
  BOOST_TEST(!app.wants_frame());
  batch.post(mouse_press{{.button = mouse_button::left}});
  batch.run_frames(app, 1);
  app.deliver(mouse_move{});
  BOOST_TEST(app.wants_frame());

  batch.start(app);
  BOOST_TEST(app.updates.size() == 3U);
}

BOOST_AUTO_TEST_CASE(the_timer_keeps_the_frames_time) {
  app.set_timer(seconds{0.05});
  batch.run_frames(app, 6);
  BOOST_TEST(app.calls == "ududtudududtud");
  BOOST_CHECK_THROW(app.set_timer(seconds{0}), error);
}

BOOST_AUTO_TEST_CASE(every_frame_is_recorded_and_the_last_is_the_screenshot) {
  const testing::scratch_folder folder;
  app.draw = [&] { app.rasterizer_2d().clear(color{static_cast<int>(app.updates.size()), 0, 0}); };
  batch_dispatcher{{.frames = 10, .screenshot = folder / "new/last.png", .record = folder / "#/%s#.png"}}.start(app);
  BOOST_TEST(load_image(folder / "#/%s1.png").color_at({0, 0}).r == 1);
  BOOST_TEST(load_image(folder / "#/%s10.png").color_at({0, 0}).r == 10);
  BOOST_TEST(load_image(folder / "new/last.png").color_at({0, 0}).r == 10);

  batch_dispatcher{{.frames = 1, .record = folder / "####.png"}}.start(app);
  BOOST_TEST(exists(folder / "0001.png"));
  BOOST_CHECK_THROW(batch_dispatcher({.record = "frame.png"}), error);
  BOOST_CHECK_THROW(batch_dispatcher({.screenshot = "last.bmp"}), error);
}

BOOST_AUTO_TEST_CASE(a_picture_is_magnified_by_a_whole_number_or_shrunk) {
  const placement magnified{{0, 0, 320, 200}, {0, 0, 700, 650}};
  BOOST_CHECK(magnified.area() == (rectangle{30, 125, 640, 400}));
  BOOST_CHECK(magnified.to_picture({33, 125}) == (pixel{1, 0}));
  BOOST_CHECK(magnified.to_picture({29, 525}) == (pixel{-1, 200}));
  BOOST_CHECK(placement({0, 0, 320, 200}, {0, 0, 160, 160}).area() == (rectangle{0, 30, 160, 100}));
}

BOOST_AUTO_TEST_CASE(any_picture_fits_any_window) {
  std::mt19937 random{1};
  std::uniform_int_distribution side{1, 3000};
  for (int trial = 0; trial < 2000; ++trial) {
    const rectangle picture{0, 0, side(random), side(random)}, window{0, 0, side(random), side(random)};
    const placement place{picture, window};
    const rectangle& area = place.area();
    BOOST_REQUIRE(intersection(area, window) == area);
    BOOST_REQUIRE(picture.contains(place.to_picture({area.x, area.y})));
    BOOST_REQUIRE(picture.contains(place.to_picture({area.x + area.width - 1, area.y + area.height - 1})));
  }
}

BOOST_AUTO_TEST_SUITE_END()
