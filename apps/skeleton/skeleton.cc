// Two tentacles on the same bones, skinned in two ways; and three ways to go from one attitude to another.

#include <l3d/l3d.h>

#include <array>
#include <string>

#include "apps/skeleton/tentacle.h"
#include "apps/skeleton/three_turns.h"

class skeleton : public l3d::pipeline_world {
 public:
  explicit skeleton(const l3d::factory_manager& factories)
      : pipeline_world{factories, {.title = "skeleton", .width = 800, .height = 500}} {
    world().add(l3d::ambient_light{{0.35, 0.35, 0.4}});
    world().add(l3d::directional_light{.direction = {-0.5, -0.7, -0.8}, .color = {0.8, 0.78, 0.7}});
    orbit_from({0, 2.3, 6.5}, {0, 1.7, 0});
    tentacles_[0]->set_transform(l3d::translation({-1.2, 0, 0}));
    tentacles_[1]->set_transform(l3d::translation({1.6, 0, 0}));
    show_turns(false);

    // [play]
    const auto play = [this](const char* name, bool loop) {
      for (const auto& each : tentacles_) each->play(name, {.loop = loop, .fade = l3d::seconds{0.4}});
    };
    on_key('1', "sway", [=] { play("sway", true); });
    on_key('2', "curl", [=] { play("curl", true); });
    on_key('3', "wring", [=] { play("wring", true); });
    on_key('4', "whip, once", [=] { play("whip", false); });
    tentacles_[1]->player().on_end([=](const l3d::clip&) { play("sway", true); });
    play("sway", true);
    // [/play]
    on_key('b', "show the bones", [this] { bones_shown_ = !bones_shown_; });
    on_key('t', "three ways to turn", [this] { show_turns(!turns_shown_); });
    show_help();
  }

  void draw_event() override {
    draw_world();
    if (turns_shown_) {
      for (std::size_t i = 0; i < three_turns::names.size(); ++i) {
        draw_label(three_turns::place_of(i) - l3d::vector{0, 1.4, 0}, three_turns::names[i]);
      }
    } else {
      draw_label(origin(tentacles_[0]->transform()) - l3d::vector{0, 0.35, 0}, "matrices");
      draw_label(origin(tentacles_[1]->transform()) - l3d::vector{0, 0.35, 0}, "dual quaternions");
      for (const auto& each : tentacles_) draw_bones(*each);
    }
    draw_overlay();
  }

 private:
  void show_turns(bool shown) {
    turns_shown_ = shown;
    stage_.clear();
    if (shown) {
      stage_.add(std::make_shared<three_turns>());
    } else {
      for (const auto& each : tentacles_) stage_.add(each);
    }
  }

  void draw_bones(l3d::actor& tentacle) {
    if (!bones_shown_) return;
    l3d::matrix to_world = tentacle.transform();
    for (int joint = 0; joint < tentacle_joints; ++joint) {
      to_world = to_world * tentacle.joint(std::to_string(joint)).transform();
      rasterizer_3d().draw(bone_, to_world, {.diffuse = l3d::cyan, .depth_test = false});
    }
  }

  std::array<std::shared_ptr<l3d::actor>, 2> tentacles_{make_tentacle(l3d::skinning::linear),
                                                        make_tentacle(l3d::skinning::dual_quaternion)};
  l3d::group_node& stage_ = world().add_group();
  l3d::mesh bone_ = l3d::arrow({}, {0, bone_length, 0}, 0.05);
  bool bones_shown_ = false, turns_shown_ = false;
};

int main(int argc, char** argv) { return l3d::run<skeleton>(argc, argv); }
