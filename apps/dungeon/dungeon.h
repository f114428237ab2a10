#pragma once

#include <l3d/app/pipeline_world.h>
#include <l3d/scene/emitter.h>

#include <vector>

#include "apps/dungeon/chart.h"
#include "apps/dungeon/figures.h"
#include "apps/dungeon/game.h"

/// Joins the rules to the keys and the picture.
class dungeon : public l3d::pipeline_world {
 public:
  explicit dungeon(const l3d::factory_manager& factories);

  const rules::game& state() const { return game_; }

  void key_event(const l3d::key& key) override;
  void update_event(l3d::seconds elapsed) override;
  void draw_event() override;

 private:
  struct slime_figure {
    l3d::transform_node* place;
    l3d::object_node* body;
  };

  void set_scene();
  void show_knight();
  void show_slimes();
  void show_treasure();
  void follow_knight(l3d::seconds elapsed);
  void vanish(l3d::transform_node& figure, const l3d::rgb& paint);
  void draw_score();

  std::uint32_t seed_ = 1;
  rules::game game_{seed_};
  bool swing_asked_ = false;  ///< A tap between two frames counts too.
  double camera_share_ = 1;   ///< Of its full distance from the knight.

  std::shared_ptr<l3d::actor> knight_ = make_knight();
  l3d::light_node* torch_ = nullptr;
  l3d::emitter *flame_ = nullptr, *beacon_ = nullptr;
  std::vector<slime_figure> slimes_;
  std::vector<l3d::transform_node*> gems_;
  chart chart_;
  l3d::font large_{"sans-serif", {.size = 24}};
};
