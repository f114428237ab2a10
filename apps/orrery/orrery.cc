// A lit, animated scene: a sun, a planet and its moon.

#include <l3d/l3d.h>

class orrery : public l3d::pipeline_world {
 public:
  explicit orrery(const l3d::factory_manager& factories) : pipeline_world{factories, {.title = "orrery"}} {
    world().add(l3d::sphere(), {.emission = l3d::yellow});
    world().add(l3d::point_light{});
    world().add(l3d::ambient_light{});
    planet_.add(l3d::sphere(), {.diffuse = l3d::blue});
    planet_.add_transform(l3d::translation({0, 0, 1}) * l3d::scaling(0.3)).add(l3d::sphere());
    world().camera().look_at({0, 4, 8}, {0, 0, 0});
  }

  void update_event(l3d::seconds elapsed) override {
    orbit_.apply(l3d::rotation_y(30_deg * elapsed.count()));
    planet_.apply(l3d::rotation_y(120_deg * elapsed.count()));
  }

 private:
  l3d::transform_node& orbit_ = world().add_transform();
  l3d::transform_node& planet_ = orbit_.add_transform(l3d::translation({3, 0, 0})).add_transform();
};

int main(int argc, char** argv) { return l3d::run<orrery>(argc, argv); }
