// Three ways to choose a line's pixels, on a magnified grid, with a table of each step.
// Drag an end, or move the second one with the arrows. 1, 2 and 3 choose the method, and q quits.

#include <l3d/l3d.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

class lines : public l3d::pipeline {
 public:
  explicit lines(const l3d::factory_manager& factories)
      : pipeline{factories, {.title = "lines", .width = columns * cell + 180, .height = rows * cell + 28}} {
    redraw_on_demand();
  }

  void key_event(const l3d::key& key) override {
    if (key.character >= U'1' && key.character <= U'3') method_ = key.character - U'1';
    if (key.code == l3d::key_code::left) to_ = on_grid(to_.x - 1, to_.y);
    if (key.code == l3d::key_code::right) to_ = on_grid(to_.x + 1, to_.y);
    if (key.code == l3d::key_code::up) to_ = on_grid(to_.x, to_.y - 1);
    if (key.code == l3d::key_code::down) to_ = on_grid(to_.x, to_.y + 1);
    if (key.character == U'q') quit();
  }

  void mouse_press_event(const l3d::mouse& mouse) override {
    const l3d::point_2d at = mouse.position.center();
    dragged_ = distance(at, middle_of(from_)) < distance(at, middle_of(to_)) ? &from_ : &to_;
    mouse_move_event(mouse);
  }

  void mouse_move_event(const l3d::mouse& mouse) override {
    if (is_down(l3d::mouse_button::left)) *dragged_ = on_grid(mouse.position.x / cell, mouse.position.y / cell);
  }

  void draw_event() override {
    const std::vector<l3d::scan_step> steps = scan();
    rasterizer_2d().clear();
    draw_grid(steps);
    draw_table(steps);
    rasterizer_2d().draw_text({6, rows * cell + 6}, "1 slope-intercept    2 DDA    3 Bresenham    drag an end",
                              l3d::gray);
  }

 private:
  static constexpr int columns = 34, rows = 30, cell = 16;
  static constexpr std::array names{"Slope-intercept", "DDA", "Bresenham"};

  static l3d::pixel on_grid(int x, int y) { return {std::clamp(x, 0, columns - 1), std::clamp(y, 0, rows - 1)}; }
  static l3d::rectangle square_of(l3d::pixel p) { return {p.x * cell + 1, p.y * cell + 1, cell - 1, cell - 1}; }
  static l3d::point_2d middle_of(l3d::pixel p) { return box_of(square_of(p)).center(); }

  // [scan]
  std::vector<l3d::scan_step> scan() const {
    std::vector<l3d::scan_step> steps;
    const auto record = [&](l3d::scan_step step) { steps.push_back(step); };
    if (method_ == 0) l3d::slope_intercept_line(from_, to_, record);
    if (method_ == 1) l3d::dda_line(from_, to_, record);
    if (method_ == 2) l3d::bresenham_line(from_, to_, record);
    return steps;
  }
  // [/scan]

  void draw_grid(const std::vector<l3d::scan_step>& steps) {
    l3d::rasterizer_2d& draw = rasterizer_2d();
    for (int i = 0; i < columns * rows; ++i) draw.fill_rectangle(square_of({i % columns, i / columns}), {34, 38, 46});
    for (const l3d::scan_step& step : steps) draw.fill_rectangle(square_of(step.at), {0, 170, 100});
    draw.stroke_line(middle_of(from_), middle_of(to_), l3d::white, {.width = 1.5});
    for (const l3d::pixel end : {from_, to_}) draw.fill_disc(middle_of(end), 5, l3d::orange);
  }

  void draw_table(const std::vector<l3d::scan_step>& steps) {
    int y = 4;
    const auto add_row = [&](const std::array<std::string, 3>& entries, l3d::color shade) {
      for (int i = 0; i < 3; ++i) {
        rasterizer_2d().draw_text({columns * cell + std::array{40, 80, 160}[i], y}, entries[i], shade,
                                  {.anchor = {1, 0}});
      }
      y += 13;
    };
    const bool decides = method_ == 2;
    add_row({"", "", names[method_]}, l3d::orange);
    y += 5;
    add_row({"x", "y", decides ? "p" : "exact"}, l3d::gray);
    y += 5;
    for (const auto& [at, decision] : steps) {
      add_row({std::to_string(at.x), std::to_string(at.y), l3d::to_string(decision, decides ? 0 : 2)}, l3d::white);
    }
  }

  l3d::pixel from_{20, 10}, to_{30, 18};
  l3d::pixel* dragged_ = &to_;
  unsigned method_ = 2;
};

int main(int argc, char** argv) { return l3d::run<lines>(argc, argv); }
