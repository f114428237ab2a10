// Keyframes drive two morphs: one between flat outlines, and one between solids.

#include <l3d/l3d.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <vector>

namespace {

// Outlines about (0, 0), with y down, that fit in a circle of radius 1.

l3d::outline star() {
  l3d::outline made;
  for (int i = 0; i < 10; ++i) {
    const double radius = i % 2 == 0 ? 1 : 0.42;
    made.add({radius * sin(36_deg * i), -radius * cos(36_deg * i)});
  }
  made.end_contour();
  return made;
}

l3d::outline heart() {
  l3d::path edge;
  edge.move_to({0, 0.85}).cubic_to({-1.7, -0.3}, {-0.45, -1.3}, {0, -0.4});
  edge.cubic_to({0.45, -1.3}, {1.7, -0.3}, {0, 0.85}).close();
  return edge.flattened({.tolerance = 0.004});
}

l3d::outline nut() {
  std::vector<l3d::point_2d> hole = l3d::regular_polygon({}, 0.45, 32);
  std::ranges::reverse(hole);
  return l3d::path{}.add_polygon(l3d::regular_polygon({}, 0.95, 6)).add_polygon(hole).flattened();
}

// [targets]
/// A ball whose surface lies `radius(direction)` from its centre. All such balls have the same vertices, in order.
l3d::mesh ball(double (*radius)(const l3d::vector&)) {
  const auto place = [radius](const l3d::vector& v) { return l3d::point{} + normalized(v) * radius(normalized(v)); };
  l3d::mesh_data data = l3d::sphere(96).data();
  for (std::size_t i = 0; i < data.positions.size(); ++i) {
    const l3d::vector out = data.normals[i].as_vector(), step = perpendicular(out) * 1e-4;
    data.positions[i] = place(out);
    data.normals[i] = normalized(cross(place(out + step) - place(out), place(out + cross(out, step)) - place(out)));
  }
  return l3d::mesh{data};
}

l3d::rig changing_ball() {
  const l3d::mesh round = ball([](const l3d::vector&) { return 1.0; });
  const l3d::mesh die = ball([](const l3d::vector& v) {
    return 0.85 / std::pow(std::pow(v.x, 12) + std::pow(v.y, 12) + std::pow(v.z, 12), 1.0 / 12);
  });
  const l3d::mesh jack = ball(
      [](const l3d::vector& v) { return 0.55 + 0.8 * (std::pow(v.x, 16) + std::pow(v.y, 16) + std::pow(v.z, 16)); });
  return {round, {.targets = {morph_toward(round, die, "die"), morph_toward(round, jack, "jack")}}};
}
// [/targets]

}  // namespace

class morph : public l3d::pipeline_world {
 public:
  explicit morph(const l3d::factory_manager& factories)
      : pipeline_world{factories, {.title = "morph", .width = 800, .height = 500}} {
    solid_.add(changing_ball(), {.diffuse = {0.35, 0.65, 0.95}, .specular = {0.5, 0.5, 0.5}});
    solid_.set_transform(l3d::translation({1.7, 0.35, 0}) * l3d::rotation_x(25_deg) * l3d::rotation_y(-45_deg));
    orbit_from({0, 0, 5.5});

    on_key('1', "step", [this] { stage_.interpolation = l3d::interpolation::step; });
    on_key('2', "linear", [this] { stage_.interpolation = l3d::interpolation::linear; });
    on_key('3', "cubic", [this] { stage_.interpolation = l3d::interpolation::cubic; });
    on_key('w', "show the ways that points go", [this] { show_ways_ = !show_ways_; });
    on_key('p', "pause", [this] { paused_ = !paused_; });
    set_status("1 step, 2 linear, 3 cubic; w shows the ways that points go; p pauses");
  }

  // [update]
  void update_event(l3d::seconds elapsed) override {
    if (!paused_) clock_ = std::fmod(clock_ + elapsed.count(), period);
    const double stage = stage_.at(clock_);
    solid_.set_weight("die", 1 - std::abs(stage - 1));
    solid_.set_weight("jack", std::max(stage - 1, 0.0));
  }
  // [/update]

  void draw_event() override {
    draw_world();
    draw_outline();
    draw_track();
    draw_overlay();
  }

 private:
  static constexpr double period = 8;

  void draw_outline() {
    const double stage = stage_.at(clock_);
    const l3d::outline_morph& change = changes_[stage < 1 ? 0 : 1];
    const l3d::matrix_2d to_screen =
        l3d::translation({0.27 * width(), 0.42 * height()}) * l3d::scaling({0.27 * height(), 0.27 * height()});

    change.at(stage < 1 ? stage : stage - 1, between_);
    l3d::path shape;
    for (std::size_t i = 0; i < between_.size(); ++i) shape.add_polygon(between_[i].points);
    rasterizer_2d().fill_path(to_screen * shape, l3d::color{240, 120, 100});
    if (!show_ways_) return;

    const l3d::outline from = change.at(0), to = change.at(1);
    for (std::size_t i = 0; i < from.points().size(); ++i) {
      rasterizer_2d().stroke_line(to_screen * from.points()[i], to_screen * to.points()[i], l3d::white.with_alpha(130));
      rasterizer_2d().fill_disc(to_screen * between_.points()[i], 2, l3d::white);
    }
  }

  void draw_track() {
    const auto place = [this](double time) {
      return l3d::point_2d{width() * (0.05 + 0.9 * time / period), height() * (0.9 - 0.065 * stage_.at(time))};
    };
    std::array<l3d::point_2d, 401> graph;
    for (std::size_t i = 0; i < graph.size(); ++i)
      graph[i] = place(period * static_cast<double>(i) / (graph.size() - 1));
    rasterizer_2d().stroke_polyline(graph, l3d::gray, {.width = 2});
    for (const l3d::keyframe<double>& key : stage_.keys) rasterizer_2d().fill_disc(place(key.time), 4, l3d::white);
    rasterizer_2d().fill_disc(place(clock_), 6, l3d::orange);
  }

  // [track]
  /// At 0 the shapes are a star and a ball, at 1 a heart and a die, and at 2 a nut and a jack.
  l3d::track<double> stage_{{{0, 0}, {0.5, 0}, {2, 1}, {2.5, 1}, {4, 2}, {5, 2}, {7.5, 0}, {period, 0}}};
  // [/track]
  std::array<l3d::outline_morph, 2> changes_{{{star(), heart()}, {heart(), nut()}}};
  l3d::outline between_;
  l3d::deforming_node& solid_ = world().add(std::make_shared<l3d::deforming_node>());
  double clock_ = 0;
  bool paused_ = false, show_ways_ = false;
};

int main(int argc, char** argv) { return l3d::run<morph>(argc, argv); }
