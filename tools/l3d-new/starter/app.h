#pragma once

#include <l3d/l3d.h>

/// A turning cube. Space stops and starts it, ? lists the keys, and q quits.
class app : public l3d::pipeline_world {
 public:
  explicit app(const l3d::factory_manager& factories) : pipeline_world{factories, {.title = "starter"}} {
    cube_.add(l3d::cube(), {.diffuse = l3d::orange});
    world().camera().look_at({1.5, 1.5, 2.5}, {0, 0, 0});
    on_key(' ', "stop or start", [this] { turning_ = !turning_; });
  }

  void update_event(l3d::seconds elapsed) override {
    if (turning_) cube_.apply(l3d::rotation_y(45_deg * elapsed.count()));
  }

 private:
  l3d::transform_node& cube_ = world().add_transform();
  bool turning_ = true;
};
