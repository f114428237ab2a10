// What is inside a polygon? Drag a corner, click to add one, or right-click to remove one.
// r changes the fill rule, a the edges, h cuts a hole, t shows triangles, 1 to 3 load a shape, and q quits.

#include <l3d/l3d.h>

#include <array>
#include <string>
#include <vector>

class polygons : public l3d::pipeline {
 public:
  explicit polygons(const l3d::factory_manager& factories)
      : pipeline{factories, {.title = "polygons", .width = 560, .height = 420}} {
    redraw_on_demand();
  }

  void key_event(const l3d::key& key) override {
    if (key.character == U'1') corners_ = l3d::drag_handles{star()};
    if (key.character == U'2') corners_ = l3d::drag_handles{l3d::regular_polygon(center, 170, 7, -90_deg)};
    if (key.character == U'3') corners_ = l3d::drag_handles{crown()};
    if (key.character == U'r') even_odd_ = !even_odd_;
    if (key.character == U'a') smooth_ = !smooth_;
    if (key.character == U'h') has_hole_ = !has_hole_;
    if (key.character == U't') shows_triangles_ = !shows_triangles_;
    if (key.character == U'q') quit();
  }

  void mouse_press_event(const l3d::mouse& mouse) override { corners_.press(mouse); }
  void mouse_move_event(const l3d::mouse& mouse) override { corners_.move(mouse); }
  void mouse_release_event(const l3d::mouse& /*mouse*/) override { corners_.release(); }

  void draw_event() override {
    l3d::rasterizer_2d& draw = rasterizer_2d();
    draw.clear();
    draw.fill_rectangle({0, 150, width(), 40}, {60, 70, 130});  // Something to see through the shape.

    // [fill]
    l3d::path shape;
    shape.add_polygon(corners_.points());
    if (has_hole_) shape.add_polygon(l3d::regular_polygon(center, 40, 4));
    draw.fill_path(shape, l3d::color{0, 220, 130, 170},
                   {.rule = even_odd_ ? l3d::fill_rule::even_odd : l3d::fill_rule::non_zero,
                    .edges = smooth_ ? l3d::edges::smooth : l3d::edges::sharp});
    // [/fill]

    const bool simple = l3d::is_simple(corners_.points());
    if (shows_triangles_ && simple) draw_triangles();
    corners_.draw(draw, l3d::orange);
    const std::string kind = l3d::is_convex(corners_.points()) ? "convex" : simple ? "concave" : "not simple";
    draw.draw_text({8, 6}, kind + (even_odd_ ? ", even-odd" : ", non-zero"), l3d::white);
    draw.draw_text({8, height() - 22}, "1 2 3 shape    r rule    a edges    h hole    t triangles", l3d::gray);
  }

 private:
  static constexpr l3d::point_2d center{280, 215};

  static std::vector<l3d::point_2d> star() {
    const std::vector<l3d::point_2d> five = l3d::regular_polygon(center, 185, 5, -90_deg);
    return {five[0], five[2], five[4], five[1], five[3]};
  }

  static std::vector<l3d::point_2d> crown() {
    return {{90, 90}, {190, 200}, {280, 50}, {370, 200}, {470, 90}, {430, 360}, {280, 310}, {130, 360}};
  }

  void draw_triangles() {
    const std::vector<l3d::point_2d>& corners = corners_.points();
    const std::vector<std::uint32_t> indices = l3d::triangulate(corners);
    for (std::size_t i = 0; i < indices.size(); i += 3) {
      const std::array triangle{corners[indices[i]], corners[indices[i + 1]], corners[indices[i + 2]]};
      rasterizer_2d().stroke_polygon(triangle, l3d::white, {.join = l3d::line_join::bevel});
    }
  }

  l3d::drag_handles corners_{star()};
  bool even_odd_ = false, smooth_ = true, has_hole_ = false, shows_triangles_ = false;
};

int main(int argc, char** argv) { return l3d::run<polygons>(argc, argv); }
