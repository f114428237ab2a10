#pragma once

#include <l3d/raster/rasterizer_2d.h>
#include <l3d/scene/overhead_map.h>

#include <set>

#include "apps/dungeon/game.h"

/// The map in the corner. It shows the rooms that have been seen, and what is in them.
class chart {
 public:
  void forget() { seen_.clear(); }
  void note(const l3d::node& room) { seen_.insert(&room); }

  void draw(const rules::game& state, const l3d::camera& viewer, l3d::rasterizer_2d& pen) const {
    const l3d::rectangle picture = pen.target().bounds();
    const l3d::overhead_map map{grown(state.level()->bounds(), 2), l3d::overhead_map::corner_of(picture, 0.32)};
    pen.fill_rectangle(map.area(), l3d::black.with_alpha(215));
    for (const l3d::node* room : seen_)
      pen.fill_box(map.place_of(room->bounds()), l3d::color{105, 100, 110}, l3d::edges::sharp);

    const auto mark = [&](const l3d::point& place, double radius, l3d::color paint) {
      const auto holds = [&](const l3d::node* room) { return room->bounds().contains(place + l3d::vector{0, 1, 0}); };
      if (std::ranges::any_of(seen_, holds)) pen.fill_disc(map.place_of(place), radius, paint);
    };
    for (const rules::gem& each : state.gems()) {
      if (!each.taken) mark(each.place, 3, l3d::cyan);
    }
    for (const rules::slime& each : state.slimes()) {
      if (each.now != rules::slime::mood::dead) mark(each.body.foot, 2, l3d::green);
    }
    if (state.gems_left() == 0) pen.fill_disc(map.place_of(state.way_down()), 4.5, l3d::magenta);
    map.draw_viewer(pen, viewer, picture.aspect(), 8);
  }

 private:
  std::set<const l3d::node*> seen_;
};
