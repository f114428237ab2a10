// Four kinds of light, and four places to work out the lighting formula.

#include <l3d/l3d.h>

#include <array>
#include <utility>
#include <vector>

class lighting : public l3d::pipeline_world {
 public:
  explicit lighting(const l3d::factory_manager& factories)
      : pipeline_world{factories, {.title = "lighting", .width = 800, .height = 500}} {
    world().add_transform(l3d::scaling(60)).add(l3d::square(), {.diffuse = {0.55, 0.55, 0.58}});
    // [balls]
    for (int i = 0; i < 4; ++i) {
      const l3d::material look{.diffuse = {0.85, 0.35, 0.25}, .specular = l3d::white, .shading = methods[i].first};
      balls_[i] =
          &world().add_transform(l3d::translation(ball_place(i)) * l3d::scaling(1.6)).add(l3d::sphere(16), look);
    }
    // [/balls]
    bulb_.add(l3d::sphere(), {.diffuse = l3d::black, .emission = {1.0, 0.9, 0.6}});
    orbit_from({0, 3.4, 7}, {0, 1, 0});
    set_background(haze);

    on_key('1', "ambient light", [this] { on_[0] = !on_[0]; });
    on_key('2', "directional light", [this] { on_[1] = !on_[1]; });
    on_key('3', "point light", [this] { on_[2] = !on_[2]; });
    on_key('4', "spot light", [this] { on_[3] = !on_[3]; });
    on_key('s', "shininess", [this] { shininess_ = shininess_ < 200 ? shininess_ * 2 : 2; });
    on_key('f', "fog", [this] { foggy_ = !foggy_; });
    show_help();
  }

  void update_event(l3d::seconds /*elapsed*/) override {
    const l3d::angle phase = 40_deg * time().count();
    const l3d::point bulb{4.2 * cos(phase), 1.5, 2.2 * sin(phase)};
    bulb_.set_transform(l3d::translation(bulb - l3d::point{}) * l3d::scaling(on_[2] ? 0.18 : 0));

    // [lights]
    std::vector<l3d::light> lights{l3d::ambient_light{on_[0] ? l3d::rgb{0.17, 0.17, 0.22} : l3d::rgb{}}};
    if (on_[1]) lights.emplace_back(l3d::directional_light{.direction = {1, -0.7, -1.2}, .color = {0.5, 0.5, 0.55}});
    if (on_[2]) lights.emplace_back(l3d::point_light{bulb, {1.0, 0.85, 0.55}, {.quadratic = 0.12}});
    if (on_[3]) {
      const l3d::vector aim{0.45 * sin(phase * -0.7), -1, -0.45};
      lights.emplace_back(l3d::spot_light{{0, 6, 3}, aim, 17_deg, 4_deg, {0.3, 0.55, 0.9}});
    }
    world().options().lights = lights;
    // [/lights]
    world().options().fog = foggy_ ? l3d::fog{haze, 4, 12} : l3d::fog{haze, 10, 28};
    for (l3d::object_node* ball : balls_) ball->material().shininess = shininess_;
    set_status("shininess " + l3d::to_string(shininess_, 0));
  }

  void draw_event() override {
    draw_world();
    for (int i = 0; i < 4; ++i) draw_label(l3d::point{0, -0.8, 1.3} + ball_place(i), methods[i].second);
    draw_overlay();
  }

 private:
  static constexpr l3d::color haze{16, 18, 28};
  static constexpr std::array methods{std::pair{l3d::shading::unlit, "unlit"}, std::pair{l3d::shading::flat, "flat"},
                                      std::pair{l3d::shading::gouraud, "Gouraud"},
                                      std::pair{l3d::shading::phong, "Phong"}};

  static l3d::vector ball_place(int index) { return {2.0 * index - 3, 0.8, 0}; }

  std::array<l3d::object_node*, 4> balls_{};
  l3d::transform_node& bulb_ = world().add_transform();
  std::array<bool, 4> on_{true, true, true, true};
  float shininess_ = 32;
  bool foggy_ = false;
};

int main(int argc, char** argv) { return l3d::run<lighting>(argc, argv); }
