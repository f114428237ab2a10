// A matrix as a coordinate system, and one corner of a box traced from there to the window.

#include <l3d/l3d.h>

#include <array>
#include <format>
#include <string>

class frames : public l3d::pipeline_world {
 public:
  explicit frames(const l3d::factory_manager& factories)
      : pipeline_world{factories, {.title = "frames", .width = 800, .height = 560}} {
    world().add(l3d::grid(5), {.diffuse = l3d::color{52, 60, 78}});
    use_hand(l3d::handedness::right);
    on_key('r', "rotate", [this] { turn_ += 10_deg; });
    on_key('R', "rotate back", [this] { turn_ -= 10_deg; });
    on_key('a', "next axis", [this] { axis_ = (axis_ + 1) % axes.size(); });
    on_key('h', "other hand", [this] { use_hand(right_handed() ? l3d::handedness::left : l3d::handedness::right); });
    show_help();
  }

  void draw_event() override {
    // [frame]
    const l3d::matrix m = l3d::translation({2, 1, 0}) * l3d::rotation(axes[axis_], turn_);
    const l3d::point_stages corner = world().camera().trace({0.9, 0.5, 0}, m, picture().bounds());
    const l3d::point lamp{1, 0, 1};
    const l3d::point lamp_in_frame = inverse(m).value() * lamp;
    // [/frame]

    draw_world();
    const l3d::vector pole = normalized(axes[axis_]) * 1.7;
    rasterizer_3d().draw(l3d::arrow(origin(m) - pole, origin(m) + pole, 0.02), {}, {.emission = l3d::gray});
    draw_ball(corner.world, l3d::yellow);
    draw_ball(lamp, l3d::magenta);
    rasterizer_3d().draw(axes_, l3d::scaling(1.2));
    rasterizer_3d().draw(axes_, m * l3d::scaling(1.2));
    const l3d::matrix box = m * l3d::scaling({0.9, 0.5, 0.6}) * l3d::translation({0.5, 0.5, 0.5});
    rasterizer_3d().draw(l3d::cube(), box, {.diffuse = l3d::color{190, 210, 255}, .opacity = 0.55});

    label_axes({}, "");
    label_axes(m, "′");
    draw_label(corner.world + l3d::vector{0, 0.25, 0}, "P", l3d::yellow);
    draw_label(lamp + l3d::vector{0, 0.25, 0}, "Q", l3d::magenta);
    set_status(
        std::format("M turns {} about {:.0f}, {}-handed\n"
                    "P:  local {}   world, M·P {}   view {}\n"
                    "P:  canonical {}   window {:.1f}\n"
                    "Q:  world {}   local, M⁻¹·Q {}",
                    to_string(turn_), axes[axis_], right_handed() ? "right" : "left", to_string(corner.local),
                    to_string(corner.world), to_string(corner.view), to_string(corner.canonical), corner.window,
                    to_string(lamp), to_string(lamp_in_frame)));
    draw_overlay();
  }

 private:
  static constexpr std::array<l3d::vector, 4> axes{{{1, 1, 1}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

  bool right_handed() const { return world().camera().hand() == l3d::handedness::right; }

  void use_hand(l3d::handedness hand) {
    world().camera() = l3d::camera{hand};
    orbit_from({2.4, 2.6, right_handed() ? 5.0 : -5.0}, {0.6, 0.6, 0});
  }

  void draw_ball(const l3d::point& at, l3d::color paint) {
    rasterizer_3d().draw(l3d::sphere(), l3d::translation(at - l3d::point{}) * l3d::scaling(0.14), {.diffuse = paint});
  }

  void label_axes(const l3d::matrix& m, const std::string& mark) {
    draw_label(m * l3d::point{1.35, 0, 0}, "x" + mark);
    draw_label(m * l3d::point{0, 1.35, 0}, "y" + mark);
    draw_label(m * l3d::point{0, 0, 1.35}, "z" + mark);
  }

  const l3d::mesh axes_ = l3d::axes();
  std::size_t axis_ = 0;
  l3d::angle turn_ = 30_deg;
};

int main(int argc, char** argv) { return l3d::run<frames>(argc, argv); }
