// A sun, a bulb and a spotlight, each of which casts shadows, and the scene as the spotlight sees it.

#include <l3d/l3d.h>

#include <array>
#include <vector>

namespace {

l3d::texture trellis() {
  constexpr int size = 64;
  l3d::image picture{size, size};
  l3d::for_each_pixel(picture.bounds(), [&](l3d::pixel p) {
    const bool is_hole = distance(p.center(), {size / 2.0, size / 2.0}) < 0.4 * size;
    picture.true_pixels()[p] = l3d::color{150, 110, 70}.with_alpha(is_hole ? 0 : 255).packed();
  });
  return l3d::texture{picture};
}

}  // namespace

class shadows : public l3d::pipeline_world {
 public:
  explicit shadows(const l3d::factory_manager& factories)
      : pipeline_world{factories, {.title = "shadows", .width = 800, .height = 500}} {
    // [scene]
    put({0, 0, 0}, {60, 1, 60}).add(l3d::square(), {.diffuse = {0.8, 0.78, 0.72}});
    for (int i = 0; i < 6; ++i) {
      put(l3d::rotation_y(60_deg * i) * l3d::vector{3.2, 1, 0}, {0.5, 2, 0.5}).add(l3d::cylinder());
    }
    world()
        .add_transform(l3d::translation({-4.5, 1.5, -3}) * l3d::rotation_x(90_deg) * l3d::scaling({4, 1, 3}))
        .add(l3d::square(), {.texture = trellis(),
                             .sampler = {.repeat_u = 8, .repeat_v = 6},
                             .alpha = l3d::alpha_mode::test,
                             .cull = l3d::culling::none});
    ring_.add(l3d::torus(), {.diffuse = {0.9, 0.35, 0.25}, .specular = l3d::gray});
    bulb_.add(l3d::sphere(), {.diffuse = l3d::black, .emission = {1.0, 0.9, 0.6}, .casts_shadows = false});
    // [/scene]
    world().options().fog = l3d::fog{night, 14, 30};
    set_background(night);
    orbit_from({2, 6, 11}, {0, 0.5, 0});

    on_key('1', "sun", [this] { on_[0] = !on_[0]; });
    on_key('2', "bulb", [this] { on_[1] = !on_[1]; });
    on_key('3', "spotlight", [this] { on_[2] = !on_[2]; });
    on_key('o', "shadows", [this] { casts_ = !casts_; });
    on_key('m', "the spotlight's map", [this] { shows_map_ = !shows_map_; });
    show_help();
  }

  void update_event(l3d::seconds /*elapsed*/) override {
    const l3d::angle phase = 30_deg * time().count();
    const l3d::point bulb{1.7 * cos(phase), 1.3, 1.7 * sin(phase)};
    bulb_.set_transform(l3d::translation(bulb - l3d::point{}) * l3d::scaling(0.2));
    bulb_.set_visible(on_[1]);
    ring_.set_transform(l3d::translation({0, 1.2, 0}) * l3d::rotation({1, 1, 0}, 60_deg + phase) * l3d::scaling(1.8));

    // [lights]
    std::vector<l3d::light> lights{l3d::ambient_light{{0.16, 0.17, 0.22}}};
    if (on_[0]) lights.emplace_back(l3d::directional_light{{0.7, -0.7, 0.8}, {0.4, 0.42, 0.5}, casts_});
    if (on_[1]) lights.emplace_back(l3d::point_light{bulb, {1.0, 0.75, 0.4}, {.quadratic = 0.04}, casts_});
    if (on_[2])
      lights.emplace_back(l3d::spot_light{spot, l3d::point{} - spot, cone, 4_deg, {0.2, 0.4, 0.3}, {}, casts_});
    world().options().lights = lights;
    // [/lights]
  }

  void draw_event() override {
    draw_world();
    if (shows_map_) draw_map();
    draw_overlay();
  }

 private:
  static constexpr l3d::color night{16, 18, 28};
  static constexpr l3d::point spot{6, 8, -2};
  static constexpr l3d::angle cone = 20_deg;

  l3d::transform_node& put(const l3d::vector& place, const l3d::vector& size) {
    return world().add_transform(l3d::translation(place) * l3d::scaling(size));
  }

  // [map]
  /// The depths that a camera in the spotlight's place sees, in a corner of the picture. Near is light.
  void draw_map() {
    const l3d::rectangle corner{picture().width() - 170, 10, 160, 160};
    l3d::camera lamp;
    lamp.look_at(spot, {});
    lamp.set_perspective(cone * 2);
    lamp.set_depth_range(7, 16);
    rasterizer_3d().clear_depth();
    rasterizer_3d().set_viewport(corner);
    world().draw(rasterizer_3d(), lamp);
    const l3d::pixel_array<double> depths = rasterizer_3d().depths();
    l3d::for_each_pixel(intersection(corner, picture().bounds()), [&](l3d::pixel p) {
      rasterizer_2d().draw_point(p, to_color(l3d::rgb{l3d::white} * (1 - depths[p])));
    });
  }
  // [/map]

  l3d::transform_node& ring_ = world().add_transform();
  l3d::transform_node& bulb_ = world().add_transform();
  std::array<bool, 3> on_{true, true, true};
  bool casts_ = true, shows_map_ = true;
};

int main(int argc, char** argv) { return l3d::run<shadows>(argc, argv); }
