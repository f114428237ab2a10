// A room whose light is worked out once and kept in a texture: with hard shadows, with soft ones, and with a bounce.

#include <l3d/l3d.h>
#include <l3d/scene/floor_plan.h>
#include <l3d/scene/light_maps.h>
#include <l3d/scene/overhead_map.h>

class lightmap : public l3d::pipeline_world {
 public:
  explicit lightmap(const l3d::factory_manager& factories)
      : pipeline_world{factories, {.title = "lightmap", .width = 800, .height = 500}} {
    world().camera().look_at({1.2, 1.65, 7.4}, {5.5, 1.3, 2});
    world().camera().set_perspective(60_deg);
    steering().ground = &level_;
    steering().speed = 3;
    on_key('1', "no light map", [this] { build(); });
    on_key('2', "hard shadows", [this] { bake({.shadow_rays = 1, .bounce_rays = 0}); });
    on_key('3', "soft shadows", [this] { bake({.light_radius = 0.3, .bounce_rays = 0}); });
    on_key('4', "and a bounce", [this] { bake({.light_radius = 0.3}); });
    on_key('m', "the room from above, or the texture", [this] { texture_shown_ = !texture_shown_; });
    bake({.light_radius = 0.3});
  }

  void draw_event() override {
    draw_world();
    const l3d::overhead_map map{level_.bounds(), l3d::overhead_map::corner_of(picture().bounds(), 0.38)};
    rasterizer_2d().fill_rectangle(map.area(), l3d::black);
    if (texture_shown_ && light_map_) {
      rasterizer_2d().draw_scaled_image(light_map_.levels().front(), map.area());
    } else {
      map.draw(world(), rasterizer_3d());
      map.draw_viewer(rasterizer_2d(), world().camera(), picture().bounds().aspect(), 2);
    }
    set_status("1: no light map  2: hard  3: soft  4: bounce  m: the texture  ?: keys");
    draw_overlay();
  }

 private:
  void add(const l3d::shape& form, const l3d::vector& place, const l3d::vector& size, l3d::rgb paint,
           l3d::angle turn = {}) {
    level_.add_transform(l3d::translation(place) * l3d::rotation_y(turn) * l3d::scaling(size))
        .add(form, {.diffuse = paint});
  }

  void build() {
    const l3d::material plaster{.diffuse = l3d::rgb{0.78, 0.76, 0.72}};
    light_map_ = {};
    level_.clear();
    level_.add(l3d::build_rooms({{"....#", "....+", "....#", "....#"}}, {plaster, plaster, plaster}));
    add(l3d::cube(), {3, 1.5, 0.1}, {4, 3, 0.2}, {0.9, 0.15, 0.1});
    add(l3d::cube(), {7.9, 1.5, 6}, {0.2, 3, 3}, {0.15, 0.75, 0.25});
    add(l3d::cube(), {2.6, 0.6, 2}, {1.2, 1.2, 1.2}, plaster.diffuse, 25_deg);
    add(l3d::sphere(), {5.4, 0.7, 5.2}, {1.4, 1.4, 1.4}, plaster.diffuse);
    add(l3d::cylinder(), {5.8, 1.75, 2}, {0.5, 3.5, 0.5}, plaster.diffuse);
    level_.add(l3d::ambient_light{{0.08, 0.08, 0.1}});
    level_.add(l3d::point_light{.position = {4, 2.6, 3.8}, .color = {0.75, 0.72, 0.63}, .attenuation = {0.8, 0, 0.02}});
    level_.add(l3d::point_light{.position = {9.4, 1.8, 3}, .color = {0.12, 0.25, 0.7}, .attenuation = {1, 0, 0.1}});
  }

  // [bake]
  void bake(l3d::bake_settings settings) {
    build();
    settings.texel_size = 0.07;
    settings.progress = [this](double share) {
      rasterizer_2d().fill_rectangle({0, height() - 6, static_cast<int>(share * width()), 6}, l3d::orange);
      screen().blit_screen();
    };
    light_map_ = bake_light_map(level_, settings);
  }
  // [/bake]

  l3d::group_node& level_ = world().add_group();
  l3d::texture light_map_;
  bool texture_shown_ = false;
};

int main(int argc, char** argv) { return l3d::run<lightmap>(argc, argv); }
