// A world to fly through: islands at sunset. The camera tours by itself until you take over.

#include <l3d/l3d.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "landscape.h"
#include "scenery.h"

class flythrough : public l3d::pipeline_world {
 public:
  explicit flythrough(const l3d::factory_manager& factories)
      : pipeline_world{factories, {.title = "flythrough", .width = 960, .height = 540}} {
    // [world]
    world().add(terrain());
    add_scenery(world());
    sea_.add(l3d::square(), {.texture = ripples(),
                             .sampler = {.repeat_u = 400, .repeat_v = 400},
                             .shading = l3d::shading::unlit,
                             .reflectance = {0.58, 0.58, 0.58},
                             .casts_shadows = false});
    world().add(l3d::ambient_light{skylight * 1.2});
    world().add(l3d::directional_light{.direction = -to_sun, .color = sunlight, .casts_shadows = true});
    world().options().sky = sky();
    world().options().fog = l3d::fog{haze, 40, 420};
    // [/world]

    world().camera().set_perspective(50_deg);
    world().camera().look_at(route[0], {0, 11, 0});
    steering().speed = 18;
    on_key('t', "tour again", [this] { touring_ = true; });
  }

  void key_event(const l3d::key& pressed) override {
    if (command_of(pressed) != U't') take_over();
  }
  void mouse_press_event(const l3d::mouse& /*pointer*/) override { take_over(); }

  // [update]
  void update_event(l3d::seconds /*elapsed*/) override {
    l3d::camera& eye = world().camera();
    if (touring_) {
      const double lap = std::fmod(time().count() / 80, 1);
      const l3d::point place = spline_at(l3d::spline::catmull_rom, route, lap, l3d::closure::closed).position;
      eye.look_at(place, {-0.15 * place.z, 11, 0.15 * place.x});
    }
    const l3d::point at = eye.position();
    eye.move_to({at.x, std::max({at.y, ground_height(at.x, at.z) + 2, 1.0}), at.z});
    sea_.set_transform(l3d::translation({0.4 * time().count(), 0, 0}) * l3d::scaling(9000));
    set_status(touring_ ? "Press any key to fly." : "");
  }
  // [/update]

 private:
  static constexpr std::array<l3d::point, 10> route{{{-10, 7, 104},
                                                     {50, 9, 104},
                                                     {104, 16, 52},
                                                     {122, 28, -30},
                                                     {76, 20, -98},
                                                     {14, 7, -104},
                                                     {-50, 36, -126},
                                                     {-104, 18, -62},
                                                     {-102, 6, 18},
                                                     {-74, 10, 84}}};

  void take_over() {
    if (std::exchange(touring_, false)) show_help();
  }

  l3d::transform_node& sea_ = world().add_transform();
  bool touring_ = true;
};

int main(int argc, char** argv) { return l3d::run<flythrough>(argc, argv); }
