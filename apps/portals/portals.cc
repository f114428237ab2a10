// A maze in which only the rooms that show through doorways are drawn. Each has a frame around the pixels it may fill.

#include <l3d/l3d.h>
#include <l3d/scene/floor_plan.h>
#include <l3d/scene/overhead_map.h>
#include <l3d/scene/sight.h>

#include <cmath>
#include <format>
#include <map>

class portals : public l3d::pipeline_world {
 public:
  explicit portals(const l3d::factory_manager& factories)
      : pipeline_world{factories, {.title = "portals", .width = 800, .height = 500}} {
    for (const auto& room : rooms_->children()) furnish(static_cast<l3d::group_node&>(*room));
    use_portals(true);
    world().add(l3d::ambient_light{{0.5, 0.5, 0.55}});
    world().add(l3d::directional_light{.direction = {0.5, -0.6, 0.3}, .color = {0.55, 0.52, 0.45}});
    world().camera().look_at({45, 1.65, 69}, {50, 1.65, 60.3});
    world().camera().set_perspective(60_deg);
    steering().ground = rooms_.get();
    on_key('p', "portals on or off", [this] { use_portals(!portals_used_); });
  }

  void draw_event() override {
    const l3d::draw_statistics drawn = draw_world();
    const l3d::sight view{l3d::outlook::of(world().camera(), picture().bounds()), world().options()};
    std::map<const l3d::node*, l3d::box_2d> windows;
    for (const auto& [sector, window] : rooms_->glimpses(view)) windows[sector] = window;
    for (const auto& [sector, window] : windows) {
      if (portals_used_) rasterizer_2d().stroke_polygon(window.corners(), l3d::white, {.width = 1.5});
    }

    const l3d::overhead_map map{grown(rooms_->bounds(), 2), l3d::overhead_map::corner_of(picture().bounds())};
    rasterizer_2d().fill_rectangle(map.area(), l3d::color{18, 21, 30});
    for (const auto& [sector, paint] : colors_) {
      const bool is_drawn = portals_used_ ? windows.contains(sector) : view.may_see(sector->bounds());
      rasterizer_2d().fill_box(map.place_of(sector->bounds()), is_drawn ? paint : l3d::color{52, 58, 74});
    }
    map.draw_viewer(rasterizer_2d(), world().camera(), picture().bounds().aspect(), 12);
    set_status(std::format("{} of {} objects drawn.  p: portals are {}  ?: keys", drawn.objects,
                           rooms_->counts().objects, portals_used_ ? "on" : "off"));
    draw_overlay();
  }

 private:
  void furnish(l3d::group_node& room) {
    const auto tint = [turn = 2.4 * static_cast<double>(colors_.size())](int k) {
      return 0.7 + 0.28 * std::cos(turn + 2.1 * k);
    };
    const l3d::rgb paint{tint(0), tint(1), tint(2)};
    colors_[&room] = to_color(paint);
    for (const auto& surface : room.children()) static_cast<l3d::object_node&>(*surface).material().diffuse = paint;
    const l3d::box space = room.bounds();
    if (space.max.y < plan_.room_height) return;
    const l3d::vector middle{space.center().x + 1, 0.5, space.center().z + 1};
    room.add_transform(l3d::translation(middle)).add(l3d::sphere(), {.diffuse = l3d::white, .specular = l3d::gray});
  }

  /// Without portals, the same rooms are the children of an ordinary group.
  void use_portals(bool used) {
    portals_used_ = used;
    level_.clear();
    if (used) level_.add(rooms_);
    for (const auto& room : rooms_->children()) {
      if (!used) level_.add(room);
    }
  }

  l3d::floor_plan plan_ = l3d::floor_plan::generated(6, 6, 4);
  std::shared_ptr<l3d::sector_group> rooms_ = build_rooms(plan_);
  l3d::group_node& level_ = world().add_group();
  std::map<const l3d::node*, l3d::color> colors_;
  bool portals_used_ = true;
};

int main(int argc, char** argv) { return l3d::run<portals>(argc, argv); }
