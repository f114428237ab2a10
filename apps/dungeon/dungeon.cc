#include "apps/dungeon/dungeon.h"

#include <l3d/geometry/polyhedra.h>
#include <l3d/geometry/shapes.h>
#include <l3d/scene/paths.h>
#include <l3d/scene/sight.h>

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

#include "apps/dungeon/scenery.h"

namespace {

constexpr l3d::rgb gem_color{0.2, 0.85, 1.0}, slime_color{0.3, 0.9, 0.3}, beacon_color{0.9, 0.35, 1.0};

l3d::matrix standing_at(const l3d::point& place, const l3d::vector& ahead) {
  return l3d::translation(place - l3d::point{}) * l3d::rotation_y(l3d::radians(std::atan2(-ahead.x, -ahead.z)));
}

}  // namespace

dungeon::dungeon(const l3d::factory_manager& factories)
    : pipeline_world{factories, {.title = "dungeon", .width = 960, .height = 600}} {
  steering().enabled = false;
  set_background(l3d::black);
  world().camera().set_perspective(62_deg);
  on_key('n', "a new game", [this] {
    game_ = rules::game{++seed_};
    set_scene();
  });
  set_scene();
}

void dungeon::set_scene() {
  world().clear();
  world().add(game_.level());
  furnish(game_, world().add_group());
  world().add(knight_);
  world().add(l3d::ambient_light{{0.13, 0.13, 0.18}});
  torch_ = &world().add(l3d::point_light{});
  flame_ = &add_glow(world(), flame_at(game_.player().place()));
  flame_->settings().lifetime = l3d::seconds{0.25};  // A longer trail would reach the camera.
  beacon_ = &add_glow(world(), {.lifetime = l3d::seconds{2},
                                .source = game_.way_down(),
                                .source_radii = {0.9, 0, 0.9},
                                .size{{{0, 0.25}}},
                                .color{{{0, beacon_color}}}});
  world()
      .add_transform(l3d::translation(game_.way_down() - l3d::point{}) * l3d::scaling(2))
      .add(l3d::torus(0.1), {.emission = beacon_color * 0.5});

  slimes_.clear();
  gems_.clear();
  while (slimes_.size() < game_.slimes().size()) {
    l3d::transform_node& place = world().add_transform();
    slimes_.push_back({&place, &add_slime(place)});
  }
  while (gems_.size() < game_.gems().size()) {
    gems_.emplace_back(&world().add_transform())
        ->add(l3d::octahedron(), {.diffuse = gem_color, .specular = l3d::white, .emission = gem_color * 0.55});
  }
  chart_.forget();
}

void dungeon::key_event(const l3d::key& key) { swing_asked_ = swing_asked_ || key.code == l3d::key_code::space; }

// [update]
void dungeon::update_event(l3d::seconds elapsed) {
  using enum l3d::key_code;
  const auto held = [this](l3d::key_code one, l3d::key_code other) {
    return is_down(one) || is_down(other) ? 1.0 : 0.0;
  };
  const int depth = game_.depth();
  game_.advance({held(up, w) - held(down, s), held(left, a) - held(right, d),
                 std::exchange(swing_asked_, false) || is_down(space)},
                elapsed);
  if (game_.depth() != depth) set_scene();
  show_knight();
  show_slimes();
  show_treasure();
  follow_knight(elapsed);
}
// [/update]

void dungeon::show_knight() {
  const rules::hero& hero = game_.player();
  knight_->set_transform(standing_at(hero.place(), hero.ahead()));
  const auto play = [this](std::string_view name, bool loop, double fade) {
    const l3d::clip* current = knight_->player().current();
    if (current == nullptr || current->name() != name) knight_->play(name, {.loop = loop, .fade = l3d::seconds{fade}});
  };
  if (game_.is_lost()) {
    play("fall", false, 0.1);
  } else if (hero.since_swing < 0.39 && !game_.is_won()) {
    play("swing", false, 0.04);
  } else {
    play(hero.running && !game_.is_won() ? "run" : "stand", true, 0.15);
  }

  // The light keeps above the knight's head and inside its capsule, so it is never in a wall.
  const double now = time().count(), flicker = 1 + 0.05 * std::sin(11 * now) + 0.04 * std::sin(23 * now);
  flame_->settings().source = origin(composite(find_path(*knight_, knight_->joint("flame"))));
  torch_->light() = l3d::point_light{
      knight_->transform() * l3d::point{-0.36, 2.3, 0.2}, l3d::rgb{0.8, 0.7, 0.52} * flicker, {0.9, 0, 0.06}, true};
}

void dungeon::show_slimes() {
  using enum rules::slime::mood;
  for (const auto& [beast, figure] : std::views::zip(game_.slimes(), slimes_)) {
    if (beast.now == dead) vanish(*figure.place, slime_color);
    const double stretch = beast.now == crouching ? 1 - 0.8 * beast.since : 1 + 0.13 * std::sin(9 * beast.since);
    const double hop = beast.now == leaping ? std::max(0.7 * std::sin(7.8 * beast.since), 0.0) : 0,
                 girth = 1 / std::sqrt(stretch);
    figure.place->set_transform(standing_at(beast.body.foot + l3d::vector{0, hop, 0}, beast.heading) *
                                l3d::scaling({girth, stretch, girth}));
    const bool is_angry = beast.now == crouching || beast.now == leaping;
    const l3d::rgb paint = beast.now == dazed ? l3d::white : is_angry ? l3d::rgb{1.0, 0.25, 0.15} : slime_color;
    figure.body->material().diffuse = paint;
    figure.body->material().emission = paint * 0.2;
  }
}

void dungeon::show_treasure() {
  const l3d::angle turn = 120_deg * time().count();
  for (const auto& [gem, figure] : std::views::zip(game_.gems(), gems_)) {
    if (gem.taken) vanish(*figure, gem_color);
    const l3d::vector place = gem.place - l3d::point{0, -1 - 0.1 * sin(turn), 0};
    figure->set_transform(l3d::translation(place) * l3d::rotation_y(turn) * l3d::scaling({0.55, 0.8, 0.55}));
  }
  beacon_->settings().rate = game_.gems_left() == 0 ? 90 : 0;
}

void dungeon::vanish(l3d::transform_node& figure, const l3d::rgb& paint) {
  if (!figure.is_visible()) return;
  figure.set_visible(false);
  add_glow(world(), {.rate = 0,
                     .lifetime = l3d::seconds{0.7},
                     .source = figure.bounds().center(),
                     .velocity = {0, 2.5, 0},
                     .spread = 3.5,
                     .gravity = {0, -8, 0},
                     .size{{{0, 0.2}}},
                     .color{{{0, paint}}}})
      .burst(60);
}

// [camera]
/// A wall pushes the camera in at once, and it eases out again.
void dungeon::follow_knight(l3d::seconds elapsed) {
  const rules::hero& hero = game_.player();
  const l3d::point head = hero.place() + l3d::vector{0, 2, 0};
  const l3d::vector boom = hero.ahead() * -3.6 + l3d::vector{0, 0.28, 0};  // It clears a lintel.
  const auto touch = sweep(l3d::ball(head, 0.2), boom, *game_.level());
  camera_share_ = std::min(camera_share_ + 1.5 * elapsed.count(), touch ? touch->time : 1);
  world().camera().look_at(head + boom * camera_share_, head + hero.ahead() * 3 - l3d::vector{0, 1.2, 0});
}
// [/camera]

void dungeon::draw_event() {
  draw_world();
  const l3d::sight view{l3d::outlook::of(world().camera(), picture().bounds()), world().options()};
  for (const l3d::sector_group::glimpse& each : game_.level()->glimpses(view)) chart_.note(*each.sector);
  if (const double pain = 1 - 2 * game_.player().since_hurt; pain > 0) {
    rasterizer_2d().fill_rectangle(picture().bounds(), to_color(l3d::red, 0.35 * pain));
  }
  chart_.draw(game_, world().camera(), rasterizer_2d());
  draw_score();
  set_status(game_.time() < 12 ? "arrows: run and turn    space: swing    A red slime is about to leap." : "");
  draw_overlay();
}

void dungeon::draw_score() {
  l3d::rasterizer_2d& pen = rasterizer_2d();
  const l3d::font usual = pen.font();
  pen.set_font(large_);
  for (int i = 0; i < rules::hero::full_hearts; ++i) {
    pen.draw_text({14 + 26 * i, 8}, "♥", i < game_.player().hearts ? l3d::color{245, 70, 80} : l3d::color{70, 60, 60});
  }
  const int seconds = static_cast<int>(game_.time());
  const std::string clock = std::format("{}:{:02}", seconds / 60, seconds % 60);
  if (game_.is_won() || game_.is_lost()) {
    const std::string verdict = game_.is_won() ? "You are out, in " + clock + "!" : "The slimes got you.";
    pen.draw_text({width() / 2, height() / 3}, verdict + "  Press n for a new game.", l3d::yellow,
                  {.anchor = {0.5, 0.5}});
  }
  pen.set_font(usual);
  const std::string task =
      game_.gems_left() > 0 ? std::format("gems to find: {}", game_.gems_left()) : "find the violet ring";
  pen.draw_text({16, 42},
                std::format("floor {} of {}    {}    {}", game_.depth(), rules::game::last_depth, task, clock),
                l3d::white);
}
