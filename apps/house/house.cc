// One house, drawn where it was modelled and again after a transform. The order of the steps matters.
// The arrows move it, a and d turn it, + and - scale it, m mirrors it and k skews it. o swaps the order of moving and
// the rest, a click sets the pivot, r resets, and q quits.

#include <l3d/l3d.h>

#include <string>

class house : public l3d::pipeline {
 public:
  explicit house(const l3d::factory_manager& factories)
      : pipeline{factories, {.title = "house", .width = 560, .height = 420}} {
    redraw_on_demand();
    world_.set_edges(l3d::edges::smooth);
  }

  void key_event(const l3d::key& key) override {
    if (key.code == l3d::key_code::left) pose_.offset.x -= 1;
    if (key.code == l3d::key_code::right) pose_.offset.x += 1;
    if (key.code == l3d::key_code::down) pose_.offset.y -= 1;
    if (key.code == l3d::key_code::up) pose_.offset.y += 1;
    if (key.character == U'a') pose_.turn += 15_deg;
    if (key.character == U'd') pose_.turn -= 15_deg;
    if (key.character == U'+' || key.character == U'=') pose_.size *= 1.25;
    if (key.character == U'-') pose_.size /= 1.25;
    if (key.character == U'm') pose_.mirrored = !pose_.mirrored;
    if (key.character == U'k') pose_.skewed = !pose_.skewed;
    if (key.character == U'o') pose_.moves_first = !pose_.moves_first;
    if (key.character == U'r') pose_ = {};
    if (key.character == U'q') quit();
  }

  void mouse_press_event(const l3d::mouse& mouse) override {
    pose_.pivot = world_.viewport().to_world(mouse.position.center());
  }

  void draw_event() override {
    rasterizer_2d().clear();
    draw_grid();
    // [two-houses]
    draw_house(70);
    world_.transforms().push();
    world_.transforms().multiply(transform());
    draw_house(255);
    world_.transforms().pop();
    // [/two-houses]
    world_.set_color(l3d::orange);
    world_.fill_path(l3d::path{}.add_circle(pose_.pivot, 0.15));
    draw_labels();
  }

 private:
  struct pose {
    l3d::vector_2d offset{6, 0};
    l3d::angle turn = 45_deg;
    double size = 1;
    l3d::point_2d pivot;
    bool mirrored = false, skewed = false, moves_first = false;
  };

  // [transform]
  l3d::matrix_2d transform() const {
    l3d::matrix_2d shape = l3d::scaling({pose_.size, pose_.size});
    if (pose_.skewed) shape = l3d::shear(0.5, 0) * shape;
    if (pose_.mirrored) shape = l3d::reflection({0, 1}) * shape;
    const l3d::matrix_2d turn = l3d::about(pose_.pivot, l3d::rotation(pose_.turn) * shape);
    const l3d::matrix_2d move = l3d::translation(pose_.offset);
    return pose_.moves_first ? turn * move : move * turn;
  }
  // [/transform]

  // [house]
  void draw_house(int opacity) {
    world_.set_color({240, 220, 170, opacity});
    world_.begin(l3d::immediate_mode::polygon);
    for (const l3d::point_2d p : {l3d::point_2d{0, 0}, {3, 0}, {3, 2}, {0, 2}}) world_.vertex(p);
    world_.end();

    world_.set_color({210, 70, 50, opacity});
    world_.begin(l3d::immediate_mode::triangles);
    world_.vertex(-0.3, 2);
    world_.vertex(3.3, 2);
    world_.vertex(1.5, 3.4);
    world_.end();

    world_.set_color({50, 90, 170, opacity});
    world_.draw(l3d::immediate_mode::quads, l3d::box_2d{{0.4, 0}, {1.1, 1.4}}.corners());
    world_.draw(l3d::immediate_mode::line_loop, l3d::box_2d{{1.7, 0.7}, {2.6, 1.4}}.corners());
  }
  // [/house]

  void draw_grid() {
    world_.begin(l3d::immediate_mode::lines);
    for (int i = -6; i <= 10; ++i) {
      world_.set_color(i == 0 ? l3d::white : l3d::color{51, 51, 51});
      world_.vertex(i, -3);
      world_.vertex(i, 9);
      world_.vertex(-6, i);
      world_.vertex(10, i);
    }
    world_.end();
  }

  void draw_labels() {
    rasterizer_2d().draw_text({8, 6}, pose_.moves_first ? "move, then turn: R · T" : "turn, then move: T · R",
                              l3d::white);
    const l3d::matrix_2d m = transform();
    for (int i = 0; i < 9; ++i) {
      const l3d::pixel place{52 + i % 3 * 50, 28 + i / 3 * 17};
      rasterizer_2d().draw_text(place, l3d::to_string(m(i / 3, i % 3)), l3d::white, {.anchor = {1, 0}});
    }
    rasterizer_2d().draw_text({8, height() - 22},
                              "arrows move    a d turn    + - scale    m k    o order    click: pivot", l3d::gray);
  }

  // The part of the world that is shown: x from −6 to 10, and y from −3 up to 9.
  l3d::immediate_2d world_{rasterizer_2d(), {{-6, 10, -3, 9}, picture().bounds(), l3d::aspect::keep}};
  pose pose_;
};

int main(int argc, char** argv) { return l3d::run<house>(argc, argv); }
