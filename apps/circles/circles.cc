// Four ways to choose the pixels of a round shape, magnified. Bright pixels are computed, and dim ones are mirrored.
// 1 to 4 choose the method, dragging or the arrows set the radii, f fills, and q quits.

#include <l3d/l3d.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>
#include <vector>

class circles : public l3d::pipeline {
 public:
  explicit circles(const l3d::factory_manager& factories)
      : pipeline{factories, {.title = "circles", .width = side + 190, .height = side + 28}} {
    redraw_on_demand();
  }

  void key_event(const l3d::key& key) override {
    if (key.character >= U'1' && key.character <= U'4') method_ = static_cast<method>(key.character - U'1');
    if (key.code == l3d::key_code::left) set_radii(radius_ - 1, radius_y_);
    if (key.code == l3d::key_code::right) set_radii(radius_ + 1, radius_y_);
    if (key.code == l3d::key_code::down) set_radii(radius_, radius_y_ - 1);
    if (key.code == l3d::key_code::up) set_radii(radius_, radius_y_ + 1);
    if (key.character == U'f') filled_ = !filled_;
    if (key.character == U'q') quit();
  }

  void mouse_press_event(const l3d::mouse& mouse) override { mouse_move_event(mouse); }
  void mouse_move_event(const l3d::mouse& mouse) override {
    if (!is_down(l3d::mouse_button::left)) return;
    const l3d::vector_2d reach = (mouse.position.center() - l3d::point_2d{side / 2.0, side / 2.0}) / cell;
    const l3d::pixel radii = l3d::rounded(method_ == ellipse ? std::abs(reach.x) : length(reach), std::abs(reach.y));
    set_radii(radii.x, radii.y);
  }

  void draw_event() override {
    const std::vector<l3d::scan_step> steps = scan();
    rasterizer_2d().clear();
    draw_grid(steps);
    draw_table(steps);
    rasterizer_2d().draw_text({6, side + 6}, "1 equation    2 polyline    3 midpoint    4 ellipse    f fill",
                              l3d::gray);
  }

 private:
  enum method { equation, polyline, midpoint, ellipse };
  static constexpr std::array names{"Equation", "Polyline", "Midpoint", "Ellipse"};
  static constexpr int largest = 15, cell = 16, side = (2 * largest + 1) * cell;

  void set_radii(int x, int y) {
    radius_ = std::clamp(x, 0, largest);
    radius_y_ = std::clamp(y, 0, largest);
  }

  std::vector<l3d::scan_step> scan() const {
    std::vector<l3d::scan_step> steps;
    const auto record = [&](l3d::scan_step step) { steps.push_back(step); };
    if (method_ == equation) l3d::equation_circle(radius_, record);
    if (method_ == polyline) l3d::polyline_circle(radius_, 8, record);
    if (method_ == midpoint) l3d::midpoint_circle(radius_, record);
    if (method_ == ellipse) l3d::midpoint_ellipse(radius_, radius_y_, record);
    return steps;
  }

  /// (0, 0) is in the middle of the grid, and y is up.
  void light(l3d::pixel p, l3d::color shade) {
    rasterizer_2d().fill_rectangle({(largest + p.x) * cell + 1, (largest - p.y) * cell + 1, cell - 1, cell - 1}, shade);
  }

  void draw_grid(const std::vector<l3d::scan_step>& steps) {
    for (int y = -largest; y <= largest; ++y) {
      for (int x = -largest; x <= largest; ++x) light({x, y}, {34, 38, 46});
    }
    const auto light_mirrored = [&](l3d::pixel p) {
      for (int x = filled_ ? -std::abs(p.x) : p.x; x <= (filled_ ? std::abs(p.x) : p.x); ++x)
        light({x, p.y}, {0, 102, 68});
    };
    for (const l3d::scan_step& step : steps) {
      if (method_ == midpoint) l3d::mirror_eight_ways(step.at, light_mirrored);
      if (method_ != midpoint) l3d::mirror_four_ways(step.at, light_mirrored);
    }
    for (const l3d::scan_step& step : steps) light(step.at, {0, 220, 130});

    const l3d::point_2d center{side / 2.0 + 0.5, side / 2.0 + 0.5};
    const int radius_y = method_ == ellipse ? radius_y_ : radius_;
    rasterizer_2d().stroke_path(l3d::path{}.add_ellipse(center, radius_ * cell, radius_y * cell), l3d::white);
  }

  void draw_table(const std::vector<l3d::scan_step>& steps) {
    std::string pixels = "\n\n", decisions = "\n\n";
    for (const auto& [at, decision] : steps) {
      pixels += "(" + std::to_string(at.x) + ", " + std::to_string(at.y) + ")\n";
      decisions += l3d::to_string(decision, method_ == equation || method_ == ellipse ? 2 : 0) + "\n";
    }
    rasterizer_2d().draw_text({side + 14, 4}, names[method_], l3d::orange);
    if (method_ == polyline) return;
    rasterizer_2d().draw_text({side + 14, 4}, pixels, l3d::white);
    rasterizer_2d().draw_text({side + 100, 4}, decisions, l3d::white);
  }

  method method_ = midpoint;
  int radius_ = 10, radius_y_ = 6;
  bool filled_ = false;
};

int main(int argc, char** argv) { return l3d::run<circles>(argc, argv); }
