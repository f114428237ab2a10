// A turning cube, taken through every space from its own to the window's by matrices, and drawn with 2D lines.
// + and - zoom, w and s move the camera in and out, the arrows move it sideways, space pauses, and q quits.

#include <l3d/l3d.h>

#include <algorithm>
#include <cmath>

class wirecube : public l3d::pipeline {
 public:
  explicit wirecube(const l3d::factory_manager& factories)
      : pipeline{factories, {.title = "wirecube", .width = 480, .height = 360, .resizable = true}} {}

  void key_event(const l3d::key& key) override {
    constexpr double step = 0.25;
    if (key.character == U'+' || key.character == U'=') field_of_view_ = std::max(field_of_view_ - 5_deg, 10_deg);
    if (key.character == U'-') field_of_view_ = std::min(field_of_view_ + 5_deg, 150_deg);
    if (key.character == U'w') eye_.z -= step;
    if (key.character == U's') eye_.z += step;
    if (key.code == l3d::key_code::left) eye_.x -= step;
    if (key.code == l3d::key_code::right) eye_.x += step;
    if (key.code == l3d::key_code::up) eye_.y += step;
    if (key.code == l3d::key_code::down) eye_.y -= step;
    if (key.character == U' ') is_turning_ = !is_turning_;
    if (key.character == U'q') quit();
  }

  void update_event(l3d::seconds elapsed) override {
    if (is_turning_) turn_ += 40_deg * elapsed.count();
  }

  // [draw]
  void draw_event() override {
    const l3d::matrix model = l3d::rotation_x(turn_ / 2) * l3d::rotation_y(turn_);
    const l3d::matrix view = l3d::look_at(eye_, eye_ + l3d::vector{0, 0, -1});
    const l3d::matrix projection = l3d::perspective(field_of_view_, picture().bounds().aspect(), near, far);
    const l3d::matrix to_view = view * model;
    const l3d::matrix to_window = l3d::viewport(picture().bounds()) * projection;

    rasterizer_2d().clear(l3d::black);
    for (int from = 0; from < 8; ++from) {
      for (const int axis : {1, 2, 4}) {
        if ((from & axis) == 0) draw_edge(to_view * corner(from), to_view * corner(from | axis), to_window);
      }
    }
  }
  // [/draw]

 private:
  static constexpr double near = 0.1, far = 100;

  // [corner]
  // The three bits of a corner's number are its x, y and z, so an edge joins numbers that differ in one bit.
  static l3d::point corner(int number) {
    const auto side = [number](int bit) { return (number & bit) != 0 ? 1.0 : -1.0; };
    return {side(1), side(2), side(4)};
  }
  // [/corner]

  // [edge]
  void draw_edge(l3d::point a, l3d::point b, const l3d::matrix& to_window) {
    // Dividing by a depth behind the eye would mirror a point, so the edge is cut off at the near plane.
    if (a.z > b.z) std::swap(a, b);
    if (a.z > -near) return;
    if (b.z > -near) b = l3d::lerp(a, b, (-near - a.z) / (b.z - a.z));

    const auto pixel_of = [&](const l3d::point& in_view) {
      const l3d::point p = to_window * in_view;  // This divides by w.
      return l3d::pixel{static_cast<int>(std::floor(p.x)), static_cast<int>(std::floor(p.y))};
    };
    rasterizer_2d().draw_line(pixel_of(a), pixel_of(b), l3d::color{0, 255, 128});
  }
  // [/edge]

  l3d::point eye_{0, 0, 5};
  l3d::angle field_of_view_ = 60_deg;
  l3d::angle turn_;
  bool is_turning_ = true;
};

int main(int argc, char** argv) { return l3d::run<wirecube>(argc, argv); }
