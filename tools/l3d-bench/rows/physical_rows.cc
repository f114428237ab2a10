// Artists' models with physical materials, in the studio.

#include <array>
#include <filesystem>

#include "tools/l3d-bench/rows/app_frames.h"
#include "tools/l3d-bench/rows/rows.h"
#include "tools/l3d-bench/scenes/other_apps.h"

namespace l3d::bench {

void add_physical_rows(std::vector<group>& groups, const settings& chosen) {
  constexpr std::array<std::pair<const char*, const char*>, 4> files{
      {{"water-bottle", "models/WaterBottle/glTF/WaterBottle.gltf"},
       {"chair", "models/SheenChair/glTF/SheenChair.gltf"},
       {"toy-car", "models/ToyCar/glTF/ToyCar.gltf"},
       {"hotel-room", "artists/hotel-room.glb"}}};
  group physical{.name = "physical"};
  for (const auto& [name, place] : files) {
    const std::filesystem::path file = chosen.data / "gltf" / place;
    const auto make_app = [file](const factory_manager& factories) { return make_model_app(factories, file); };
    if (exists(file)) physical.rows.push_back(beside_llvmpipe(name, make_app, chosen, 5));
  }
  groups.push_back(physical);
}

}  // namespace l3d::bench
