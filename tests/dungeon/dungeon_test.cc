#include "apps/dungeon/dungeon.h"

#include <l3d/platform/offscreen.h>

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>

namespace {

constexpr l3d::seconds tick{1.0 / 20};

// [player]
/// Runs square by square to the next gem or the way down. If it is armed, it turns on any slime that comes close.
rules::controls next_move(const rules::game& state, bool armed) {
  const rules::hero& hero = state.player();
  const l3d::floor_plan& plan = state.plan();
  const auto gem = std::ranges::find(state.gems(), false, &rules::gem::taken);
  const l3d::point goal = gem != state.gems().end() ? gem->place : state.way_down();
  const std::vector<l3d::pixel> route = plan.route(plan.square_at(hero.place()), plan.square_at(goal));
  l3d::point target = route.size() > 1 ? plan.center_of(route[1]) : goal;

  double nearest = 3.2;
  for (const rules::slime& beast : state.slimes()) {
    const double away = distance(beast.body.foot, hero.place());
    if (!armed || beast.now == rules::slime::mood::dead || away > nearest) continue;
    nearest = away;
    target = beast.body.foot;
  }
  const l3d::vector way = target - hero.place();
  const double off_course = std::atan2(cross(hero.ahead(), way).y, dot(hero.ahead(), way));
  return {.forward = std::abs(off_course) < 0.5 && nearest > 1.5 ? 1.0 : 0.0,
          .left = std::clamp(6 * off_course, -1.0, 1.0),
          .swing = nearest < 2.5};
}
// [/player]

void play_out(rules::game& state, bool armed) {
  while (!state.is_won() && !state.is_lost() && state.time() < 900) {
    state.advance(next_move(state, armed), tick);
    if (!state.plan().is_open(state.plan().square_at(state.player().place()))) BOOST_FAIL("the knight is in the rock");
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(dungeon_game)

BOOST_AUTO_TEST_CASE(a_player_who_fights_gets_out) {
  for (const std::uint32_t seed : {1, 2}) {
    rules::game state{seed};
    play_out(state, true);
    BOOST_TEST(state.is_won());
    BOOST_TEST(state.depth() == rules::game::last_depth);
    BOOST_TEST(state.gems_left() == 0);
  }
}

BOOST_AUTO_TEST_CASE(one_who_does_not_is_caught) {
  rules::game state{1};
  play_out(state, false);
  BOOST_TEST(state.is_lost());
}

BOOST_AUTO_TEST_CASE(the_keys_move_the_knight_and_the_picture_shows_it) {
  dungeon app{l3d::choose_factories({.screen = "offscreen"})};
  l3d::batch_dispatcher batch;
  const l3d::point start = app.state().player().place();
  batch.post(l3d::key_press{{.code = l3d::key_code::up}});
  batch.post(l3d::key_press{{.code = l3d::key_code::space}});
  batch.run_frames(app, 3);
  BOOST_CHECK_CLOSE(distance(app.state().player().place(), start), rules::hero::speed * 3 / 60, 0.1);
  BOOST_CHECK_CLOSE(app.state().player().since_swing, 3.0 / 60, 0.1);

  const l3d::point back =
      app.world().camera().project(app.state().player().place() + l3d::vector{0, 1, 0}, app.picture().bounds()).value();
  const l3d::color cloak = app.picture().color_at({static_cast<int>(back.x), static_cast<int>(back.y)});
  BOOST_TEST(cloak.r > 3 * cloak.g);
}

BOOST_AUTO_TEST_SUITE_END()
