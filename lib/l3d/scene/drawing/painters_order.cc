#include <l3d/scene/drawing/painters_order.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <tuple>

namespace l3d {

void painters_order::sort(std::span<const instance> instances, const sight& view,
                          const std::function<void(const mesh&, std::size_t)>& draw) {
  // [painter]
  pieces_.clear();
  for (std::uint32_t i = 0; i < instances.size(); ++i) {
    const mesh_data& data = instances[i].geometry->data();
    const auto corners = static_cast<std::uint32_t>(data.kind);
    for (std::uint32_t first = 0; first < data.indices.size(); first += corners) {
      vector sum;
      for (std::size_t k = 0; k < corners; ++k) sum += data.positions[data.indices[first + k]].as_vector();
      const double depth = view.depth_of(instances[i].model * (point{} + sum / corners));
      if (!std::isnan(depth)) pieces_.push_back({depth, i, first});
    }
  }
  std::ranges::sort(pieces_, {}, [](const piece& p) { return std::tuple{-p.depth, p.instance, p.first_index}; });
  // [/painter]

  const auto belong_together = [](const piece& a, const piece& b) { return a.instance == b.instance; };
  for (const auto run : pieces_ | std::views::chunk_by(belong_together)) {
    const mesh_data& data = instances[run.front().instance].geometry->data();
    run_.clear();
    run_.kind = data.kind;
    const auto copy_corners = [&](auto& to, const auto& from) {
      if (from.empty()) return;
      for (const piece& next : run) {
        for (int k = 0; k < static_cast<int>(data.kind); ++k) to.push_back(from[data.indices[next.first_index + k]]);
      }
    };
    for_each_array(copy_corners, run_, data);
    draw(runs_.copy_of(run_), run.front().instance);
  }
}

}  // namespace l3d
