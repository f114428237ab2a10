#include "apps/dungeon/game.h"

#include <l3d/geometry/shapes.h>
#include <l3d/scene/picking.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace rules {
namespace {

using mood = slime::mood;

constexpr double swing_time = 0.5, blow_falls_at = 0.12, mercy_time = 1.2;
constexpr double leap_from = 3, crouch_time = 0.5, leap_time = 0.4, leap_speed = 9, daze_time = 0.45;
constexpr int slain_for_a_heart = 5, steps_of_scent = 6;

l3d::vector level_part(const l3d::vector& v) { return {v.x, 0, v.z}; }

void change_mood(slime& beast, mood next) {
  beast.now = next;
  beast.since = 0;
}

}  // namespace

game::game(std::uint32_t seed) : seed_{seed} { descend(); }

int game::gems_left() const { return static_cast<int>(std::ranges::count(gems_, false, &gem::taken)); }

void game::descend() {
  ++depth_;
  std::mt19937 random{seed_ * last_depth + depth_};
  plan_ = l3d::floor_plan::generated(depth_ == last_depth ? 4 : 3, depth_ == 1 ? 2 : 3, random());
  level_ = build_rooms(plan_);
  slimes_.clear();
  gems_.clear();

  const std::vector<std::vector<l3d::pixel>> rooms = plan_.rooms();
  const l3d::pixel start{3, 3};
  std::size_t longest_way = 0;
  for (std::size_t i = 0; i < rooms.size(); ++i) {
    const std::vector<l3d::pixel>& squares = rooms[i];
    if (plan_.at(squares[0]) == l3d::floor_plan::passage || std::ranges::contains(squares, start)) continue;
    // A pillar stands where four squares meet, so the way from the middle of one square to the next is always clear.
    const l3d::vector corner =
        plan_.center_of(squares[0] + l3d::pixel{2, 2}) - l3d::point{1, -plan_.room_height / 2, 1};
    auto& room = static_cast<l3d::group_node&>(*level_->children()[i]);
    room.add_transform(l3d::translation(corner) * l3d::scaling({0.7, plan_.room_height, 0.7})).add(l3d::cylinder(12));

    std::vector<l3d::pixel> free = squares;
    const auto somewhere = [&] {
      std::swap(free.back(), free[random() % free.size()]);
      const l3d::point place = plan_.center_of(free.back());
      free.pop_back();
      return place;
    };
    if (random() % 4 != 0 || gems_.empty()) gems_.push_back({somewhere()});
    for (auto count = 1 + random() % (depth_ + 1); count > 0; --count) slimes_.push_back({.body = {somewhere(), 0.45}});
    if (const std::size_t way = plan_.route(start, squares[0]).size(); way > longest_way) {
      longest_way = way;
      way_down_ = somewhere();
    }
  }
  const std::vector<l3d::pixel> way_out = plan_.route(start, plan_.square_at(way_down_));
  const l3d::vector onward = plan_.center_of(way_out.at(3)) - plan_.center_of(start);
  hero_ = {.heading = l3d::radians(std::atan2(-onward.x, -onward.z)),
           .hearts = std::min(hero_.hearts + 2, hero::full_hearts)};
  hero_.legs.body.foot = plan_.center_of(start) + l3d::vector{0.4, 0, 0.4};
}

// [advance]
void game::advance(const controls& input, l3d::seconds elapsed) {
  if (is_won() || is_lost()) return;
  const double time = std::min(elapsed.count(), 0.1);  // After a pause, nothing should happen all at once.
  time_ += time;
  move_hero(input, time);
  for (slime& beast : slimes_) move_slime(beast, time);
  for (gem& each : gems_) each.taken = each.taken || distance(each.place, hero_.place()) < 1.1;
  if (gems_left() > 0 || distance(way_down_, hero_.place()) > 1) return;
  won_ = depth_ == last_depth;
  if (!won_) descend();
}
// [/advance]

void game::move_hero(const controls& input, double time) {
  hero_.heading += 170_deg * (input.left * time);
  hero_.running = input.forward != 0;
  const double pace = hero::speed * input.forward * (input.forward < 0 ? 0.7 : 1);
  hero_.legs.walk(hero_.ahead() * pace + hero_.knock, l3d::seconds{time}, *level_);
  hero_.knock *= std::exp(-6 * time);
  hero_.since_hurt += time;

  if (input.swing && hero_.since_swing >= swing_time) hero_.since_swing = 0;
  if (hero_.since_swing < blow_falls_at && hero_.since_swing + time >= blow_falls_at) strike();
  hero_.since_swing += time;
}

void game::strike() {
  for (slime& beast : slimes_) {
    const l3d::vector to_it = level_part(beast.body.foot - hero_.place());
    if (beast.now == mood::dead || length(to_it) > hero::sword_reach) continue;
    if (dot(to_it, hero_.ahead()) < length(to_it) * cos(75_deg) - beast.body.radius / 2) continue;
    beast.heading = -normalized(to_it);
    change_mood(beast, --beast.health > 0 ? mood::dazed : mood::dead);
    if (beast.now == mood::dead && ++slain_ % slain_for_a_heart == 0)
      hero_.hearts = std::min(hero_.hearts + 1, hero::full_hearts);
  }
}

// [chase]
/// Straight there if nothing is in the way, or else by the squares of the plan. It is zero if the hero is too far off.
l3d::vector game::way_to_hero(const slime& beast) const {
  const l3d::vector straight = level_part(hero_.place() - beast.body.foot);
  if (length(straight) > steps_of_scent * plan_.square_size) return {};
  if (!sweep(beast.body.moved({0, 0.1, 0}), straight, *level_)) return normalized(straight);
  const std::vector<l3d::pixel> route =
      plan_.route(plan_.square_at(beast.body.foot), plan_.square_at(hero_.place()), steps_of_scent);
  return route.size() > 1 ? normalized(level_part(plan_.center_of(route[1]) - beast.body.foot)) : l3d::vector{};
}
// [/chase]

void game::move_slime(slime& beast, double time) {
  beast.since += time;
  const l3d::vector to_hero = level_part(hero_.place() - beast.body.foot);
  l3d::vector velocity;
  switch (beast.now) {
    case mood::creeping:
      velocity = way_to_hero(beast) * (1.6 + 0.4 * depth_);
      if (velocity != l3d::vector{}) beast.heading = normalized(velocity);
      if (length(to_hero) < leap_from && beast.since > crouch_time &&
          !hits_any(*level_, {beast.body.bounds().center(), to_hero}, 1)) {
        change_mood(beast, mood::crouching);
      }
      break;
    case mood::crouching:
      if (beast.since < crouch_time / 2) beast.heading = normalized(to_hero);  // After that, it can be dodged.
      if (beast.since > crouch_time) change_mood(beast, mood::leaping);
      break;
    case mood::leaping:
      velocity = beast.heading * leap_speed;
      if (beast.since > leap_time) change_mood(beast, mood::creeping);
      if (hero_.since_hurt > mercy_time && overlaps(beast.body, hero_.legs.body)) {
        --hero_.hearts;
        hero_.since_hurt = 0;
        hero_.knock = velocity;
        change_mood(beast, mood::dazed);
      }
      break;
    case mood::dazed:
      velocity = beast.heading * (-8 * std::max(1 - beast.since / daze_time, 0.0));
      if (beast.since > daze_time) change_mood(beast, mood::creeping);
      break;
    case mood::dead:
      return;
  }
  for (const slime& other : slimes_) {
    if (other.now != mood::dead && overlaps(beast.body, other.body))
      velocity += normalized(level_part(beast.body.foot - other.body.foot)) * 2;
  }
  if (velocity != l3d::vector{}) beast.body = slide(beast.body, velocity * time, *level_, 0_deg);
}

}  // namespace rules
