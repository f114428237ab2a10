#include "tools/l3d-render/reports.h"

#include <l3d/printable.h>
#include <l3d/raster/physical_maps.h>
#include <l3d/scene/paths.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>
#include <set>

namespace l3d::render {
namespace {

using report = nlohmann::ordered_json;

report bounds_report(const box& bounds) {
  if (bounds.empty()) return nullptr;
  return {{"min", {bounds.min.x, bounds.min.y, bounds.min.z}}, {"max", {bounds.max.x, bounds.max.y, bounds.max.z}}};
}

report clips_report(const model& loaded) {
  report all = report::array();
  const auto* character = dynamic_cast<const actor*>(loaded.root.get());
  for (const clip& each : character ? character->player().clips() : std::span<const clip>{}) {
    all.push_back(
        {{"name", printable(each.name())}, {"start", each.start().count()}, {"duration", each.duration().count()}});
  }
  return all;
}

}  // namespace

std::string info_report(const std::string& file, const model& loaded) {
  std::set<const void*> meshes, textures;
  std::size_t vertices = 0;
  for_each_node(*loaded.root, [&](const node& each) {
    if (each.kind() != node_kind::object) return;
    const auto& drawn = static_cast<const object_node&>(each);
    const mesh& form = drawn.shape().standard_mesh().rest();
    if (meshes.insert(form.identity().get()).second) vertices += form.data().positions.size();
    const material& look = drawn.material();
    if (look.texture) textures.insert(look.texture.identity().get());
    for (const auto map : physical_maps) {
      if (look.physical && ((*look.physical).*map).texture)
        textures.insert(((*look.physical).*map).texture.identity().get());
    }
  });
  std::vector<light> lights;
  collect_lights(*loaded.root, lights);
  std::erase_if(lights, [](const light& each) { return std::holds_alternative<ambient_light>(each); });

  report variants = report::array();
  for (const material_variant& each : loaded.variants) variants.push_back(each.name);
  const node_counts& counts = loaded.root->counts();
  return report({{"file", printable(file)},
                 {"objects", counts.objects},
                 {"triangles", counts.triangles},
                 {"lines", counts.lines},
                 {"points", counts.points},
                 {"meshes", meshes.size()},
                 {"vertices", vertices},
                 {"textures", textures.size()},
                 {"lights", lights.size() + loaded.lights.size()},
                 {"cameras", counts.cameras},
                 {"variants", variants},
                 {"animations", clips_report(loaded)},
                 {"bounds", bounds_report(tight_bounds(*loaded.root))},
                 {"warnings", loaded.warnings}})
      .dump();
}

std::string benchmark_report(const std::string& file, const request& asked, std::vector<double> milliseconds) {
  std::ranges::sort(milliseconds);
  const std::size_t count = milliseconds.size();
  return report({{"file", printable(file)},
                 {"rasterizer", asked.rasterizer},
                 {"width", asked.size.width},
                 {"height", asked.size.height},
                 {"samples", asked.samples},
                 {"frames", count},
                 {"median_ms", (milliseconds[count / 2] + milliseconds[(count - 1) / 2]) / 2},
                 {"mean_ms", std::reduce(milliseconds.begin(), milliseconds.end()) / static_cast<double>(count)},
                 {"min_ms", milliseconds.front()},
                 {"max_ms", milliseconds.back()}})
      .dump();
}

}  // namespace l3d::render
