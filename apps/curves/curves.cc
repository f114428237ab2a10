// Smooth curves from a few control points. Drag one, click to add one, or right-click to remove one.
// 1 to 3 choose the curve, c closes it, + and - change the tolerance, j changes joins and caps, and q quits.

#include <l3d/l3d.h>

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <vector>

class curves : public l3d::pipeline {
 public:
  explicit curves(const l3d::factory_manager& factories)
      : pipeline{factories, {.title = "curves", .width = 560, .height = 420}} {
    redraw_on_demand();
  }

  void key_event(const l3d::key& key) override {
    if (key.character >= U'1' && key.character <= U'3') kind_ = static_cast<kind>(key.character - U'1');
    if (key.character == U'c') closed_ = !closed_;
    if (key.character == U'+' || key.character == U'=') tolerance_ = std::min(tolerance_ * 2, 64.0);
    if (key.character == U'-') tolerance_ = std::max(tolerance_ / 2, 1.0 / 16);
    if (key.character == U'j') pen_ = (pen_ + 1) % pens.size();
    if (key.character == U'q') quit();
  }

  void mouse_press_event(const l3d::mouse& mouse) override { controls_.press(mouse); }
  void mouse_move_event(const l3d::mouse& mouse) override { controls_.move(mouse); }
  void mouse_release_event(const l3d::mouse& /*mouse*/) override { controls_.release(); }

  void draw_event() override {
    l3d::rasterizer_2d& draw = rasterizer_2d();
    draw.clear();
    draw.stroke_polyline(controls_.points(), l3d::gray);

    // `stroke_path` would flatten the curve finely by itself. This shows the pieces.
    const l3d::outline pieces = curve().flattened({.tolerance = tolerance_});
    draw.stroke_path(l3d::path{}.add_polygon(pieces.points(), ends()), {0, 220, 130, 200}, pens[pen_]);
    for (const l3d::point_2d& corner : pieces.points()) draw.fill_disc(corner, 1.5, l3d::white);

    controls_.draw(draw, l3d::orange);
    const std::string count = std::to_string(pieces.points().size()) + " points within " + l3d::to_string(tolerance_);
    draw.draw_text({8, 6}, std::string{names[kind_]} + ", " + count + " pixels", l3d::white);
    draw.draw_text({8, height() - 22}, "1 2 3 curve    c close    + - tolerance    j joins and caps", l3d::gray);
  }

 private:
  enum kind { bezier, b_spline, catmull_rom };
  static constexpr std::array names{"Bézier", "B-spline", "Catmull-Rom"};
  static constexpr std::array<l3d::stroke_style, 3> pens{{{14, l3d::line_cap::round, l3d::line_join::round},
                                                          {14, l3d::line_cap::butt, l3d::line_join::miter},
                                                          {14, l3d::line_cap::square, l3d::line_join::bevel}}};

  l3d::closure ends() const { return closed_ ? l3d::closure::closed : l3d::closure::open; }

  // [curve]
  l3d::path curve() const {
    const std::span<const l3d::point_2d> points = controls_.points();
    l3d::path track;
    if (kind_ == bezier && !points.empty()) track.move_to(points[0]).bezier_to(points.subspan(1));
    if (kind_ == b_spline) track.add_spline(l3d::spline::b_spline, points, ends());
    if (kind_ == catmull_rom) track.add_spline(l3d::spline::catmull_rom, points, ends());
    return track;
  }
  // [/curve]

  l3d::drag_handles controls_{{{50, 340}, {110, 80}, {260, 60}, {300, 330}, {450, 350}, {510, 110}}};
  kind kind_ = bezier;
  bool closed_ = false;
  double tolerance_ = 0.25;
  std::size_t pen_ = 0;
};

int main(int argc, char** argv) { return l3d::run<curves>(argc, argv); }
