// Three ways to hide what is behind, on a scene that tells them apart.

#include <l3d/l3d.h>

#include <array>
#include <string>
#include <utility>

class surfaces : public l3d::pipeline_world {
 public:
  explicit surfaces(const l3d::factory_manager& factories)
      : pipeline_world{factories, {.title = "surfaces", .width = 800, .height = 500}} {
    // Each beam lies over the next, so no order of drawing is right.
    const std::array<l3d::color, 3> paints{{{240, 110, 90}, {110, 210, 140}, {100, 160, 250}}};
    for (int i = 0; i < 3; ++i) {
      const l3d::matrix beam =
          l3d::translation({0, -0.55, 0}) * l3d::rotation_y(13_deg) * l3d::scaling({3.2, 0.35, 0.2});
      world().add_transform(l3d::rotation_z(120_deg * i) * beam).add(l3d::cube(), {.diffuse = paints[i]});
    }
    world()
        .add_transform(l3d::translation({3.1, 0.1, 0}) * l3d::rotation({1, 0, -0.4}, 35_deg) * l3d::scaling(2.4))
        .add(l3d::torus(0.3, 24), {.diffuse = l3d::color{250, 200, 90}});
    orbit_from({1.6, 0.6, 6}, {1.1, 0.1, 0});

    on_key('m', "next method", [this] { method_ = (method_ + 1) % methods.size(); });
    on_key('s', "next style", [this] { style_ = (style_ + 1) % styles.size(); });
    on_key('b', "cull back faces", [this] { cull_ = !cull_; });
    on_key('z', "show the depth buffer", [this] { show_depth_ = !show_depth_; });
    show_help();
  }

  void draw_event() override {
    // [options]
    world().options().hidden_surfaces = methods[method_].first;
    world().options().style = styles[style_].first;
    world().options().cull = cull_ ? l3d::culling::back : l3d::culling::none;
    // [/options]
    world().options().shading = style_ == 0 ? l3d::shading::phong : l3d::shading::unlit;
    world().camera().fit_depth_range(world().bounds());
    draw_world();
    if (show_depth_) draw_depth();
    set_status(std::string{methods[method_].second} + ", " + styles[style_].second +
               (cull_ ? ", back faces culled" : ", back faces drawn"));
    draw_overlay();
  }

 private:
  static constexpr std::array methods{std::pair{l3d::hidden_surfaces::depth_buffer, "depth buffer"},
                                      std::pair{l3d::hidden_surfaces::painter, "painter's order"},
                                      std::pair{l3d::hidden_surfaces::culling_only, "no sorting"}};
  static constexpr std::array styles{
      std::pair{l3d::surface_style::solid, "solid"}, std::pair{l3d::surface_style::hidden_line, "hidden line"},
      std::pair{l3d::surface_style::wireframe, "wireframe"}, std::pair{l3d::surface_style::points, "points"}};

  // [depth]
  void draw_depth() {
    for (int y = 0; y < height(); ++y) {
      for (int x = 0; x < width(); ++x) {
        const int nearness = static_cast<int>(255 * (1 - rasterizer_3d().depth_at({x, y})));
        rasterizer_2d().draw_point({x, y}, l3d::color{nearness, nearness, nearness});
      }
    }
  }
  // [/depth]

  std::size_t method_ = 0, style_ = 0;
  bool cull_ = true, show_depth_ = false;
};

int main(int argc, char** argv) { return l3d::run<surfaces>(argc, argv); }
