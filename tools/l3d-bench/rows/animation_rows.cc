// A crowd that moves beside the same crowd standing still, and particles beside llvmpipe.

#include <l3d/geometry/shapes.h>
#include <l3d/io/load.h>
#include <l3d/math/transforms.h>
#include <l3d/scene/actor.h>
#include <l3d/scene/emitter.h>
#include <l3d/scene/paths.h>
#include <l3d/scene/world.h>

#include <random>

#include "tools/l3d-bench/rows/app_frames.h"
#include "tools/l3d-bench/rows/rows.h"

namespace l3d::bench {
namespace {

class moving_world final : public pipeline {
 public:
  moving_world(const factory_manager& factories, const circling& eye)
      : pipeline{factories, {.width = full_hd.width, .height = full_hd.height}}, eye_{eye} {
    for (const light& each : scene{}.lights) shown.add(each);
  }

  void update_event(seconds elapsed) override {
    time_ += elapsed;
    shown.update(elapsed);
  }
  void draw_event() override {
    rasterizer_3d().clear(backdrop);
    shown.draw(rasterizer_3d(), eye_.at(time_));
  }

  world shown;

 private:
  circling eye_;
  seconds time_{};
};

/// With about as many joints, skins and triangles as the knight: six limbs on seven joints each.
std::shared_ptr<actor> made_up_character() {
  constexpr int limbs = 6, joints = 7;
  auto body = std::make_shared<actor>();
  const mesh rest = sphere(36);
  rig_data weights;
  for (std::uint32_t vertex = 0; vertex < rest.data().positions.size(); ++vertex) {
    const double along = std::clamp((rest.data().positions[vertex].y + 0.5) * joints - 0.5, 0.0, joints - 1.001);
    const auto lower = static_cast<std::uint32_t>(along);
    const auto share = static_cast<float>(along - lower);
    weights.influences.insert(weights.influences.end(), {{vertex, lower, 1 - share}, {vertex, lower + 1, share}});
  }
  const rig form{rest, weights};

  std::vector<motion> motions;
  for (int limb = 0; limb < limbs; ++limb) {
    const matrix socket = rotation_y(60_deg * limb) * translation({0.4, 1.1, 0});
    skin bones;
    transform_node* parent = &body->add_transform(socket * translation({0, -1.1, 0}));
    for (int joint = 0; joint < joints; ++joint) {
      bones.joints.push_back(parent = &parent->add_transform(translation({0, 2.0 / joints, 0})));
      parent->set_name(std::to_string(motions.size()));
      motion& moved = motions.emplace_back(parent->name());
      for (int key = 0; key <= 32; ++key) {
        moved.rotation.keys.push_back({key / 30.0, quaternion::about({0, 0, 1}, 9_deg * sin(360_deg * key / 32))});
      }
    }
    deforming_node& skinned = body->add(std::make_shared<deforming_node>(socket * scaling({0.6, 2, 0.6})));
    skinned.add(form, {.diffuse = orange});
    body->bind(skinned, bones);
  }
  body->player().add({"Walking_A", motions});
  return body;
}

/// Those that stand still are all at rest.
app_maker knights(const settings& chosen, bool walking) {
  return [chosen, walking](const factory_manager& factories) {
    constexpr int across = 25, deep = 20;
    constexpr double spacing = 2.2;
    const std::filesystem::path file = chosen.data / "gltf/artists/knight.glb";
    const std::shared_ptr<actor> first =
        !chosen.data.empty() && exists(file) ? load(file).instance() : made_up_character();
    auto app = std::make_unique<moving_world>(factories, circling{.offset{0, 45, 62}});
    std::mt19937 random{chosen.seed};
    for (int i = 0; i < across * deep; ++i) {
      actor& knight = app->shown.add(actor::copy_of(*first));
      const int column = i % across - across / 2, row = i / across - deep / 2;
      knight.set_transform(translation(vector(column, 0, row) * spacing));
      if (!walking) continue;
      knight.play("Walking_A");
      knight.player().seek(seconds{std::uniform_real_distribution{0.0, 1.0}(random)});
    }
    return app;
  };
}

app_maker hundred_thousand_particles(const settings& chosen, alpha_mode mixing) {
  return [chosen, mixing](const factory_manager& factories) {
    const particle_settings fountain{.rate = 50'000,
                                     .lifetime = seconds{2},
                                     .velocity{0, 9, 0},
                                     .spread = 4,
                                     .gravity{0, -9, 0},
                                     .size{{{0, 0.04}, {1, 0.14}}},
                                     .color{{{0, white}, {1, {0.2, 0.4, 1.0}}}},
                                     .opacity{{{0, 0.6}, {1, 0}}},
                                     .seed = chosen.seed};
    auto app = std::make_unique<moving_world>(factories, circling{.target{0, 2, 0}, .offset{0, 3, 16}});
    app->shown.add(std::make_shared<emitter>(fountain, particle_material(mixing))).update(fountain.lifetime);
    return app;
  };
}

}  // namespace

void add_animation_rows(std::vector<group>& groups, const settings& chosen) {
  const row crowd{.name = "500-knights",
                  .ours = enter<app_frames>("l3d", "tiled", chosen.threads, knights(chosen, true)),
                  .peers = {enter<app_frames>("standing still", "tiled", chosen.threads, knights(chosen, false))},
                  .target = 1 / 1.5};
  groups.push_back({"animation",
                    {crowd, beside_llvmpipe("sparks", hundred_thousand_particles(chosen, alpha_mode::add), chosen, 4),
                     beside_llvmpipe("droplets", hundred_thousand_particles(chosen, alpha_mode::blend), chosen, 4)}});
}

}  // namespace l3d::bench
