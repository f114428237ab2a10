#pragma once

#include <l3d/app/pipeline.h>

#include <array>
#include <string>

#include "game.h"

/// Joins the game to the keys, the mouse and the picture. It is in a header so that a test can make one.
class bricks : public l3d::pipeline {
 public:
  explicit bricks(const l3d::factory_manager& factories)
      : pipeline{factories, {.title = "bricks", .width = 320, .height = 240}} {}

  const game& state() const { return game_; }

  // [input]
  void key_event(const l3d::key& key) override {
    if (key.character == U' ' && !key.repeat) game_.serve();
    if (key.character == U'q') quit();
  }
  void mouse_move_event(const l3d::mouse& mouse) override { game_.move_paddle_to(mouse.position.x); }
  void mouse_press_event(const l3d::mouse& /*mouse*/) override { game_.serve(); }

  void update_event(l3d::seconds elapsed) override {
    const double reach = 240 * elapsed.count();
    if (is_down(l3d::key_code::left)) game_.move_paddle_to(game_.paddle_x() - reach);
    if (is_down(l3d::key_code::right)) game_.move_paddle_to(game_.paddle_x() + reach);
    game_.advance(elapsed);
  }
  // [/input]

  void draw_event() override {
    constexpr std::array<l3d::color, game::rows> row_colors{
        {{70, 130, 240}, {60, 190, 110}, {245, 210, 60}, {245, 140, 50}, {230, 70, 70}}};
    l3d::rasterizer_2d& out = rasterizer_2d();
    out.clear({45, 50, 70});
    out.fill_rectangle(game::field, {15, 18, 30});
    for (const game::brick& each : game_.bricks()) out.fill_rectangle(each.area, row_colors[each.row]);
    out.fill_rectangle(game_.paddle(), l3d::white);
    if (!game_.is_over()) out.fill_rectangle(game_.ball(), l3d::white);

    out.draw_text({6, 1}, "score " + std::to_string(game_.score()), l3d::white);
    out.draw_text({width() - 6, 1}, "lives " + std::to_string(game_.lives()), l3d::white, {.anchor = {1, 0}});
    if (game_.is_waiting()) {
      const std::string prompt = game_.is_over() ? "game over: space starts again" : "space serves";
      out.draw_text({width() / 2, 150}, prompt, l3d::yellow, {.anchor = {0.5, 0}});
    }
  }

 private:
  game game_;
};
