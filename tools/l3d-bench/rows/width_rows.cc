// Other sizes, features and interfaces than those of the five scenes.

#include "tools/l3d-bench/rows/app_frames.h"
#include "tools/l3d-bench/rows/rows.h"
#include "tools/l3d-bench/scenes/five_scenes.h"
#include "tools/l3d-bench/scenes/other_scenes.h"

namespace l3d::bench {
namespace {

constexpr double width_target = 2;

stage_maker model_at(picture_size size, int samples) {
  return [size, samples](dice& random) {
    stage scene = model_stage(random);
    scene.size = size;
    scene.samples = samples;
    return scene;
  };
}

}  // namespace

void add_width_rows(std::vector<group>& groups, const settings& chosen) {
  group features{.name = "features"};
  const auto add = [&](const std::string& name, const stage_maker& make_stage) -> row& {
    return features.rows.emplace_back(beside_llvmpipe(name, showing(make_stage, chosen), chosen, width_target));
  };
  add("320x200", model_at({320, 200}, 1));
  add("3840x2160", model_at({3840, 2160}, 1));
  add("cube", cube_stage);
  add("eight-lamps", lamps_stage);
  add("four-samples", model_at({1920, 1080}, 4));
  add("foliage", foliage_stage);
  add("wireframe", wireframe_stage);
  add("points", points_stage);
  add("changing-mesh", waves_stage);
  add("shader", shader_stage);
  add("orthographic", orthographic_stage);
  groups.push_back(features);
}

}  // namespace l3d::bench
