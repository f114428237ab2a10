// Other sizes, features and interfaces than those of the five scenes.

#include "tools/l3d-bench/rows/app_frames.h"
#include "tools/l3d-bench/rows/rows.h"
#include "tools/l3d-bench/scenes/five_scenes.h"
#include "tools/l3d-bench/scenes/other_apps.h"
#include "tools/l3d-bench/scenes/other_scenes.h"
#include "tools/l3d-bench/scenes/worlds.h"

namespace l3d::bench {
namespace {

constexpr double width_target = 2;

scene_maker model_at(picture_size size, int samples) {
  return [size, samples](dice& random) {
    scene made = model_scene(random);
    made.size = size;
    made.samples = samples;
    return made;
  };
}

group feature_rows(const settings& chosen) {
  group features{.name = "features"};
  const auto add = [&](const std::string& name, const scene_maker& make_scene) {
    features.rows.push_back(beside_llvmpipe(name, showing(make_scene, chosen), chosen, width_target));
  };
  add("320x200", model_at({320, 200}, 1));
  add("3840x2160", model_at({3840, 2160}, 1));
  add("cube", cube_scene);
  add("eight-lamps", lamps_scene);
  add("four-samples", model_at(full_hd, 4));
  add("foliage", foliage_scene);
  add("wireframe", wireframe_scene);
  add("points", points_scene);
  add("changing-mesh", waves_scene);
  add("shader", shader_scene);
  add("orthographic", orthographic_scene);
  return features;
}

row seeded(const std::string& name, auto make_app, const settings& chosen, double target,
           const std::string& peer = "llvmpipe") {
  const auto app = [make_app, seed = chosen.seed](const factory_manager& factories) {
    return make_app(factories, seed);
  };
  return beside_llvmpipe(name, app, chosen, target, peer);
}

group interface_rows(const settings& chosen) {
  return {"interfaces",
          {seeded("world", make_swarm_app, chosen, width_target),
           seeded("immediate", make_immediate_app, chosen, width_target),
           seeded("layers", make_layers_app, chosen, 4, "llvmpipe-unsorted")}};
}

group pass_rows(const settings& chosen) {
  return {"passes",
          {seeded("sunlit", make_sunlit_app, chosen, 5), seeded("lamplit", make_lamplit_app, chosen, 5),
           seeded("mirror", make_mirror_app, chosen, 5)}};
}

group model_rows(const settings& chosen) {
  group models{.name = "models"};
  for (const std::filesystem::path& file : chosen.models) {
    const auto make_app = [file](const factory_manager& factories) { return make_model_app(factories, file); };
    models.rows.push_back(beside_llvmpipe(file.filename(), make_app, chosen, width_target));
  }
  return models;
}

}  // namespace

void add_width_rows(std::vector<group>& groups, const settings& chosen) {
  groups.insert(groups.end(), {model_rows(chosen), feature_rows(chosen), interface_rows(chosen), pass_rows(chosen)});
}

}  // namespace l3d::bench
