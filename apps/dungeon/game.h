#pragma once

#include <l3d/math/transforms.h>
#include <l3d/scene/floor_plan.h>
#include <l3d/scene/walker.h>

#include <cstdint>
#include <memory>
#include <vector>

/// The rules of the dungeon. They know nothing of keys or pictures.
namespace rules {

// [controls]
struct controls {
  double forward = 0, left = 0;  ///< Each from −1 to 1: running, and turning.
  bool swing = false;
};
// [/controls]

struct hero {
  static constexpr int full_hearts = 5;
  static constexpr double speed = 5, sword_reach = 2.1;

  l3d::walker legs{.body{.radius = 0.45, .height = 1.8}};
  l3d::angle heading{};
  l3d::vector knock{};  ///< The velocity that a blow has left.
  int hearts = full_hearts;
  double since_swing = 9, since_hurt = 9;
  bool running = false;

  l3d::point place() const { return legs.body.foot; }
  l3d::vector ahead() const { return l3d::rotation_y(heading) * l3d::vector{0, 0, -1}; }
};

/// It creeps up, crouches as a warning, and leaps. Only the leap hurts.
struct slime {
  enum class mood { creeping, crouching, leaping, dazed, dead };

  l3d::capsule body;
  mood now = mood::creeping;
  double since = 0;  ///< For how long it has been in that mood.
  l3d::vector heading{0, 0, 1};
  int health = 2;
};

struct gem {
  l3d::point place;
  bool taken = false;
};

class game {
 public:
  static constexpr int last_depth = 3;

  explicit game(std::uint32_t seed);

  void advance(const controls& input, l3d::seconds elapsed);

  bool is_won() const { return won_; }
  bool is_lost() const { return hero_.hearts == 0; }
  int depth() const { return depth_; }
  double time() const { return time_; }
  int gems_left() const;

  const l3d::floor_plan& plan() const { return plan_; }

  /// Each room holds a floor, walls and a ceiling, and perhaps a pillar. They may be given other materials.
  const std::shared_ptr<l3d::sector_group>& level() const { return level_; }

  const hero& player() const { return hero_; }
  const std::vector<slime>& slimes() const { return slimes_; }
  const std::vector<gem>& gems() const { return gems_; }

  /// It leads down once every gem is taken.
  const l3d::point& way_down() const { return way_down_; }

 private:
  void descend();
  void move_hero(const controls& input, double time);
  void strike();
  void move_slime(slime& beast, double time);
  l3d::vector way_to_hero(const slime& beast) const;

  std::uint32_t seed_;
  int depth_ = 0, slain_ = 0;
  double time_ = 0;
  bool won_ = false;
  l3d::floor_plan plan_;
  std::shared_ptr<l3d::sector_group> level_;
  hero hero_;
  std::vector<slime> slimes_;
  std::vector<gem> gems_;
  l3d::point way_down_;
};

}  // namespace rules
