#include "apps/bricks/bricks.h"

#include <l3d/platform/offscreen.h>

#include <boost/test/unit_test.hpp>
#include <random>

namespace {

// [test]
struct bricks_offscreen {
  bricks app{l3d::choose_factories({.screen = "offscreen"})};
  l3d::batch_dispatcher batch;
};
// [/test]

}  // namespace

BOOST_FIXTURE_TEST_SUITE(bricks_game, bricks_offscreen)

// [cases]
BOOST_AUTO_TEST_CASE(a_held_key_moves_the_paddle_until_it_is_released) {
  batch.post(l3d::key_press{{.code = l3d::key_code::left}});
  batch.run_frames(app, 15);  // A quarter of a second, at 240 pixels a second.
  batch.post(l3d::key_release{{.code = l3d::key_code::left}});
  batch.run_frames(app, 15);
  BOOST_CHECK_CLOSE(app.state().paddle_x(), 160 - 60, 1e-6);
  BOOST_CHECK(app.picture().color_at({100, 228}) == l3d::white);
}

BOOST_AUTO_TEST_CASE(the_serve_breaks_a_brick_within_a_second) {
  batch.post(l3d::key_press{l3d::key_for(U' ')});
  batch.run_frames(app, 57);
  BOOST_TEST(app.state().score() == 0);
  batch.run_frames(app, 1);
  BOOST_TEST(app.state().score() == 10);
}
// [/cases]

BOOST_AUTO_TEST_CASE(three_lost_balls_end_the_game) {
  for (int lives = 3; lives > 0; --lives) {
    BOOST_REQUIRE_EQUAL(app.state().lives(), lives);
    batch.post(l3d::mouse_move{{.position = {160, 0}}});
    batch.post(l3d::mouse_press{{.button = l3d::mouse_button::left}});
    batch.post(l3d::mouse_move{{.position = {0, 0}}});
    batch.run_frames(app, 180);
  }
  BOOST_TEST(app.state().is_over());
  batch.post(l3d::key_press{l3d::key_for(U' ')});
  batch.run_frames(app, 1);
  BOOST_TEST((app.state().lives() == 3 && app.state().score() == 0));
}

BOOST_AUTO_TEST_CASE(at_any_frame_rate_a_good_player_clears_the_wall) {
  constexpr int whole_wall = 10 * (10 + 20 + 30 + 40 + 50);
  std::mt19937 random{3};
  game played;
  for (int frame = 0; frame < 50'000 && played.score() < whole_wall; ++frame) {
    played.serve();
    played.move_paddle_to(played.ball().x + std::uniform_real_distribution{-8.0, 12.0}(random));
    played.advance(l3d::seconds{std::uniform_real_distribution{0.0, 0.08}(random)});
    BOOST_REQUIRE(l3d::intersection(played.ball(), game::field) == played.ball());
  }
  BOOST_TEST(played.score() == whole_wall);
  BOOST_TEST(played.bricks().size() == 50U);
}

BOOST_AUTO_TEST_SUITE_END()
