// A mirror, a polished floor, a monitor that shows a second camera's view, and a solid that is cut open.

#include <l3d/l3d.h>

#include <algorithm>
#include <utility>

namespace {

l3d::texture dusk() {
  l3d::image panorama{2, 64};
  l3d::for_each_pixel(panorama.bounds(), [&](l3d::pixel p) {
    const double height = std::max(0.0, 1 - p.center().y / 32);
    panorama.true_pixels()[p] =
        to_color(lerp(l3d::rgb{0.9, 0.62, 0.5}, {0.12, 0.2, 0.45}, std::min(3 * height, 1.0))).packed();
  });
  return l3d::texture{std::move(panorama)};
}

}  // namespace

class mirrors : public l3d::pipeline_world {
 public:
  explicit mirrors(const l3d::factory_manager& factories)
      : pipeline_world{factories, {.title = "mirrors", .width = 800, .height = 500}} {
    // [mirrors]
    world()
        .add_transform(l3d::scaling(12))
        .add(l3d::square(), {.diffuse = {0.4, 0.42, 0.5}, .reflectance = {0.3, 0.3, 0.3}});
    add_panel({-2.2, 1.6, -2.4}, 25_deg, {3.6, 2.8}, {.diffuse = l3d::black, .reflectance = {0.85, 0.92, 0.9}});
    add_panel({2.8, 1.6, -2}, -25_deg, {3, 2}, {.texture = monitor_.texture(), .shading = l3d::shading::unlit});
    // [/mirrors]
    toy_.add_transform(l3d::rotation_x(70_deg) * l3d::scaling(2))
        .add(l3d::torus(), {.diffuse = l3d::orange, .specular = l3d::gray});
    toy_.add_transform(l3d::translation({1.5, -0.6, 0}) * l3d::scaling(0.8))
        .add(l3d::cube(), {.diffuse = {0.3, 0.6, 0.95}});
    toy_.add_transform(l3d::translation({-1.5, -0.5, 0}))
        .add(l3d::sphere(), {.diffuse = {0.3, 0.9, 0.5}, .opacity = 0.6, .cull = l3d::culling::none});

    // [layers]
    // Only the second camera sees the arrow that stands for you.
    constexpr l3d::layer_set watched = 0b10;
    you_.add_transform(l3d::rotation_x(-90_deg) * l3d::scaling({0.6, 1.2, 0.6}))
        .add(l3d::cone(), {.diffuse = l3d::red});
    you_.set_layers(watched);
    watcher_.set_layers(watched);
    // [/layers]
    watcher_.look_at({-8, 7, -1}, {0, 1, 2});

    world().add(l3d::ambient_light{{0.4, 0.4, 0.45}});
    world().add(l3d::directional_light{.direction = {0.5, -1, -0.6}, .color = {0.7, 0.65, 0.6}, .casts_shadows = true});
    world().options().sky = dusk();
    world().options().cap_material = l3d::material{.diffuse = {0.9, 0.15, 0.2}};
    orbit_from({0.5, 2.8, 6.8}, {0, 1, 0});

    on_key('x', "cut", [this] { is_cut_ = !is_cut_; });
    on_key('r', "mirrors in mirrors",
           [this] { world().options().mirror_depth = (world().options().mirror_depth + 1) % 4; });
    show_help();
  }

  void update_event(l3d::seconds /*elapsed*/) override {
    toy_.set_transform(l3d::translation({0, 1.01, 0.6}) * l3d::rotation_y(20_deg * (time().count() + 1)));
    you_.set_transform(world().camera().to_world());
    // [cut]
    world().options().clip_planes.clear();
    if (is_cut_) world().options().clip_planes.emplace_back(l3d::point{0, 0, 0.7}, l3d::vector{0, 0, -1});
    // [/cut]
  }

  // [draw]
  void draw_event() override {
    world().draw(rasterizer_3d(), watcher_, monitor_);
    pipeline_world::draw_event();
  }
  // [/draw]

 private:
  /// An upright square in a frame.
  void add_panel(const l3d::vector& place, l3d::angle turn, l3d::vector_2d size, const l3d::material& face) {
    l3d::transform_node& site = world().add_transform(l3d::translation(place) * l3d::rotation_y(turn));
    site.add_transform(l3d::rotation_x(90_deg) * l3d::scaling({size.x, 1, size.y})).add(l3d::square(), face);
    site.add_transform(l3d::translation({0, 0, -0.06}) * l3d::scaling({size.x + 0.2, size.y + 0.2, 0.1}))
        .add(l3d::cube(), {.diffuse = {0.25, 0.18, 0.14}});
  }

  l3d::render_target monitor_{384, 256, l3d::black, 4};
  l3d::camera watcher_;
  l3d::transform_node& toy_ = world().add_transform();
  l3d::transform_node& you_ = world().add_transform();
  bool is_cut_ = false;
};

int main(int argc, char** argv) { return l3d::run<mirrors>(argc, argv); }
