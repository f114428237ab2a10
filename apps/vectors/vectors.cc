// Two vectors, their dot and cross products, and what the fourth coordinate w is for.

#include <l3d/l3d.h>

#include <cmath>
#include <format>

class vectors : public l3d::pipeline_world {
 public:
  explicit vectors(const l3d::factory_manager& factories)
      : pipeline_world{factories, {.title = "vectors", .width = 800, .height = 500}} {
    world().add(l3d::grid(5), {.diffuse = l3d::color{52, 60, 78}});
    orbit_from({3, 4.2, 6}, {0.6, 1, 0});
    on_key('j', "turn b left", [this] { b_ = l3d::rotation_y(10_deg) * b_; });
    on_key('k', "turn b right", [this] { b_ = l3d::rotation_y(-10_deg) * b_; });
    on_key('l', "lengthen b", [this] { b_ *= 1.1; });
    on_key('s', "shorten b", [this] { b_ *= 1 / 1.1; });
    on_key('w', "double w", [this] { w_ = w_ == 0 ? 0.25 : w_ * 2; });
    on_key('W', "halve w", [this] { w_ = w_ <= 0.25 ? 0 : w_ / 2; });
    show_help();
  }

  void draw_event() override {
    // [products]
    const double along = dot(a_, b_);
    const l3d::vector across = cross(a_, b_);
    const l3d::angle between = l3d::radians(std::atan2(length(across), along));
    const l3d::vector shadow = a_ * (along / dot(a_, a_));  // The part of b that lies along a.
    const l3d::homogeneous h{-1, 1, 1, w_};
    // [/products]

    draw_world();
    draw_arrow(a_, coral);
    draw_arrow(b_, mint);
    draw_arrow(across, sky);
    draw_arrow(shadow, gold, 0.075);
    const l3d::mesh parallelogram{{.positions = {l3d::vector{}, a_, a_ + b_, b_}, .indices = {0, 1, 2, 0, 2, 3}}};
    rasterizer_3d().draw(parallelogram, {}, {.diffuse = sky, .opacity = 0.35, .cull = l3d::culling::none});
    if (h.w == 0) {
      draw_arrow({h.x, h.y, h.z}, l3d::white);
    } else {
      rasterizer_3d().draw(l3d::sphere(), l3d::translation(divided(h) - origin) * l3d::scaling(0.2));
    }

    draw_label(origin + a_ + normalized(a_) * 0.3, "a", coral);
    draw_label(origin + b_ + normalized(b_) * 0.3, "b", mint);
    draw_label(origin + across + normalized(across) * 0.3, "a × b", sky);
    draw_label((h.w == 0 ? l3d::point{h.x, h.y, h.z} : divided(h)) + l3d::vector{0, 0.35, 0}, "h");
    set_status(std::format("a = {}    b = {}    angle {:.0f}\n", to_string(a_), to_string(b_), between) +
               std::format("a · b = {}    a × b = {}\n", l3d::to_string(along), to_string(across)) +
               std::format("h = {:.2f} is {}", h, h.w == 0 ? "a direction" : "the point " + to_string(divided(h))));
    draw_overlay();
  }

 private:
  static constexpr l3d::point origin{};
  static constexpr l3d::color coral{255, 120, 100}, mint{110, 230, 150}, sky{110, 170, 255}, gold{255, 210, 90};

  void draw_arrow(const l3d::vector& v, l3d::color paint, double thickness = 0.06) {
    rasterizer_3d().draw(l3d::arrow(origin, origin + v, thickness), {},
                         {.diffuse = paint, .emission = 0.25 * l3d::rgb{paint}});
  }

  l3d::vector a_{3, 0, 0}, b_{1, 0, -1};
  double w_ = 1;
};

int main(int argc, char** argv) { return l3d::run<vectors>(argc, argv); }
