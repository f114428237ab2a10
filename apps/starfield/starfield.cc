// Perspective from scratch: divide by depth. The field of view says by how much to magnify the result.

#include <l3d/l3d.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <random>
#include <ranges>
#include <vector>

class starfield : public l3d::pipeline {
 public:
  explicit starfield(const l3d::factory_manager& factories)
      : pipeline{factories, {.title = "starfield", .width = 800, .height = 500, .resizable = true}} {
    for (l3d::point& star : stars_) star = {across_(engine_), across_(engine_), -ahead_(engine_)};
  }

  void key_event(const l3d::key& key) override {
    if (key.character == U'q') quit();
    if (key.character == U'w') field_of_view_ = std::min(field_of_view_ + 10_deg, 170_deg);
    if (key.character == U'n') field_of_view_ = std::max(field_of_view_ - 10_deg, 10_deg);
    if (key.character == U'f') speed_ = std::min(speed_ + 10, 100.0);
    if (key.character == U's') speed_ = std::max(speed_ - 10, 0.0);
  }

  void update_event(l3d::seconds elapsed) override {
    for (l3d::point& star : stars_) {
      star.z += speed_ * elapsed.count();
      if (star.z > -near) star = {across_(engine_), across_(engine_), -far};
    }
  }

  void draw_event() override {
    rasterizer_2d().clear({4, 5, 14});
    for (const auto& [i, star] : std::views::enumerate(stars_)) {
      const l3d::point a_moment_ago = star - l3d::vector{0, 0, speed_ / 15};
      const double brightness = std::min(1.0, 1.5 * (1 + star.z / far));
      rasterizer_2d().draw_line(project(a_moment_ago), project(star), to_color(tints[i % tints.size()] * brightness));
    }
    const auto help =
        std::format("field of view {:.0f}    w, n: wider, narrower    f, s: faster, slower", field_of_view_);
    rasterizer_2d().draw_text({10, height() - 26}, help, l3d::white);
  }

 private:
  static constexpr double near = 0.5, far = 100;
  static constexpr std::array<l3d::rgb, 3> tints{{{1.0, 1.0, 1.0}, {0.6, 0.75, 1.0}, {1.0, 0.8, 0.55}}};

  // [project]
  l3d::pixel project(const l3d::point& p) const {
    const double focal_length = height() / 2.0 / tan(field_of_view_ / 2);
    const double depth = -p.z;
    return {static_cast<int>(std::floor(width() / 2.0 + focal_length * p.x / depth)),
            static_cast<int>(std::floor(height() / 2.0 - focal_length * p.y / depth))};
  }
  // [/project]

  std::mt19937 engine_{1};
  std::uniform_real_distribution<double> across_{-60, 60}, ahead_{near, far};
  std::vector<l3d::point> stars_{3000};
  l3d::angle field_of_view_ = 60_deg;
  double speed_ = 30;
};

int main(int argc, char** argv) { return l3d::run<starfield>(argc, argv); }
