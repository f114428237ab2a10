// The five scenes, and how their times change with the SIMD level, the threads and the size of the job.

#include <array>

#include "tools/l3d-bench/harness/table.h"
#include "tools/l3d-bench/rows/app_frames.h"
#include "tools/l3d-bench/rows/rows.h"
#include "tools/l3d-bench/scenes/five_scenes.h"

namespace l3d::bench {
namespace {

constexpr std::array<std::pair<const char*, scene (*)(dice&)>, 5> five_scenes{{{"model", model_scene},
                                                                               {"dense", dense_scene},
                                                                               {"interior", interior_scene},
                                                                               {"crowd", crowd_scene},
                                                                               {"smoke", smoke_scene}}};

/// Each run shows the scene's mesh to a new rasterizer, whose shaders and texture have been warmed on a small one.
class first_frames final : public app_frames {
 public:
  using app_frames::app_frames;

  void prepare(int number) override {
    restart();
    dice random{0};
    mesh& shown = static_cast<scene_app&>(app()).shown().parts.front().shape;
    const mesh unseen = std::exchange(shown, mesh{boulder(random, 12, 6)});
    run(number);
    shown = unseen;
  }
};

class ten_frames final : public app_frames {
 public:
  using app_frames::app_frames;

  void run(int number) override {
    for (int i = 0; i < 10; ++i) app_frames::run(number);
  }
  std::optional<image> picture() override { return std::nullopt; }
};

row ten_times_the_triangles(const settings& chosen) {
  const app_maker ten_million = showing([](dice& random) { return boulder_scene(random, 3125, 1601); }, chosen);
  return {.name = "ten-million-triangles",
          .ours = enter<app_frames>("l3d", "tiled", chosen.threads, ten_million),
          .peers = {enter<ten_frames>("10 of dense", "tiled", chosen.threads, showing(dense_scene, chosen))},
          .target = 1};
}

}  // namespace

void add_scene_rows(std::vector<group>& groups, const settings& chosen) {
  group scenes{.name = "scenes", .mean_target = 5}, avx2{.name = "avx2"};
  for (const auto& [name, make_scene] : five_scenes) {
    scenes.rows.push_back(beside_llvmpipe(name, showing(make_scene, chosen), chosen, 3));
    avx2.rows.push_back(beside_llvmpipe(name, showing(make_scene, chosen), chosen, 2));
    avx2.rows.back().held_to_avx2 = true;
  }
  groups.insert(groups.end(), {scenes, avx2});
}

void add_scaling_rows(std::vector<group>& groups, const settings& chosen) {
  group threads{.name = "threads"};
  for (const auto& [name, make_scene] : five_scenes) {
    const app_maker app = showing(make_scene, chosen);
    threads.rows.push_back({.name = name,
                            .ours = enter<app_frames>("l3d", "tiled", chosen.threads, app),
                            .peers = {enter<app_frames>(one_thread, "tiled", 1, app)},
                            .target = 0.9 * chosen.threads,
                            .least_psnr = psnr_of_equal_pictures});
  }
  if (chosen.threads > 1) groups.push_back(threads);
  groups.push_back({"size",
                    {beside_llvmpipe<first_frames>("first-picture", showing(dense_scene, chosen), chosen, 1),
                     ten_times_the_triangles(chosen)}});
}

}  // namespace l3d::bench
