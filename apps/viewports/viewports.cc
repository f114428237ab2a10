// One world in two viewports. The map on the left shows the right one's window, and what clipping keeps.
// Drag or use the arrows to pan, turn the wheel or press + and - to zoom. a and d turn the window, s stretches it
// over the viewport, r resets, and q quits.

#include <l3d/l3d.h>

#include <array>
#include <cmath>
#include <vector>

class viewports : public l3d::pipeline {
 public:
  explicit viewports(const l3d::factory_manager& factories)
      : pipeline{factories, {.title = "viewports", .width = 690, .height = 374}} {
    redraw_on_demand();
    for (l3d::immediate_2d* each : {&map_, &detail_}) each->set_edges(l3d::edges::smooth);
  }

  void key_event(const l3d::key& key) override {
    l3d::viewport_2d& view = detail_.viewport();
    if (key.code == l3d::key_code::left) view.pan({30, 0});
    if (key.code == l3d::key_code::right) view.pan({-30, 0});
    if (key.code == l3d::key_code::up) view.pan({0, 30});
    if (key.code == l3d::key_code::down) view.pan({0, -30});
    if (key.character == U'+' || key.character == U'=') view.zoom(1.25, box_of(right).center());
    if (key.character == U'-') view.zoom(0.8, box_of(right).center());
    if (key.character == U'a') view.turn(10_deg);
    if (key.character == U'd') view.turn(-10_deg);
    if (key.character == U's')
      view = {view.window(), right, view.area() == right ? l3d::aspect::keep : l3d::aspect::stretch};
    if (key.character == U'r') view = first_view();
    if (key.character == U'q') quit();
  }

  // [mouse]
  void mouse_move_event(const l3d::mouse& mouse) override {
    if (is_down(l3d::mouse_button::left)) detail_.viewport().pan(mouse.movement);
  }

  void wheel_event(const l3d::mouse& mouse) override {
    detail_.viewport().zoom(std::pow(1.25, mouse.wheel), mouse.position.center());
  }
  // [/mouse]

  void draw_event() override {
    rasterizer_2d().clear();
    draw_world(map_, 70);
    draw_what_is_kept();
    draw_world(detail_, 255);
    for (l3d::immediate_2d* each : {&map_, &detail_}) {
      each->set_color(l3d::white);
      each->draw_text({3.9, -1}, "Harbour");
    }
    rasterizer_2d().draw_rectangle(right, l3d::gray);
    rasterizer_2d().draw_text({10, 350}, "drag to pan    wheel or + - to zoom    a d turn    s stretch", l3d::gray);
  }

 private:
  static constexpr l3d::rectangle left{10, 10, 330, 330}, right{350, 10, 330, 330};
  static constexpr l3d::color land{0, 200, 120}, road{255, 255, 255};
  static constexpr std::array<l3d::point_2d, 8> island{
      {{-8, -6}, {-1, -2}, {5, -8}, {8, 1}, {3, 2}, {4, 8}, {-2, 3}, {-7, 6}}};
  static constexpr std::array<l3d::point_2d, 6> roads{{{-9, -1}, {9, 5}, {-4, -9}, {1, 1}, {6, 9}, {9, 6}}};

  static l3d::viewport_2d first_view() { return {{-5, 5, -3, 4}, right, l3d::aspect::keep}; }

  static void draw_world(l3d::immediate_2d& view, int opacity) {
    view.clear({20, 30, 60});
    view.set_color(land.with_alpha(opacity));
    view.draw(l3d::immediate_mode::polygon, island);
    view.set_color(road.with_alpha(opacity));
    view.draw(l3d::immediate_mode::lines, roads);
  }

  // [kept]
  void draw_what_is_kept() {
    const l3d::viewport_2d& view = detail_.viewport();
    const std::array<l3d::point_2d, 4> window = view.window().corners();
    map_.set_color(land);
    map_.draw(l3d::immediate_mode::polygon, l3d::clip_sutherland_hodgman(island, window));

    // However the window is turned, in device coordinates it is the upright unit square.
    const l3d::matrix_2d to_device = view.world_to_device();
    map_.set_color(road);
    map_.transforms().push();
    map_.transforms().multiply(view.device_to_world());
    for (std::size_t i = 0; i < roads.size(); i += 2) {
      const auto kept = l3d::clip_liang_barsky({to_device * roads[i], to_device * roads[i + 1]}, {{0, 0}, {1, 1}});
      if (kept) map_.draw(l3d::immediate_mode::lines, std::array{kept->from, kept->to});
    }
    map_.transforms().pop();

    map_.set_color(l3d::orange);
    map_.draw(l3d::immediate_mode::line_loop, window);
  }
  // [/kept]

  l3d::immediate_2d map_{rasterizer_2d(), {{-10, 10, -10, 10}, left}};
  l3d::immediate_2d detail_{rasterizer_2d(), first_view()};
};

int main(int argc, char** argv) { return l3d::run<viewports>(argc, argv); }
