#include <l3d/io/finish/rigs.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <map>
#include <ranges>

namespace l3d::io {
namespace {

bool move_alike(const mesh_entry& source, index a, index b) {
  const auto agree = [a, b](const auto& values) { return values.empty() || values[a] == values[b]; };
  const auto target_agrees = [&](const morph_target& each) {
    return agree(each.positions) && agree(each.normals) && agree(each.tangents);
  };
  return a == b ||
         (std::ranges::all_of(source.influences, agree) && std::ranges::all_of(source.targets, target_agrees));
}

/// Finds the entry's vertex for each of `data`, and parts again those that look alike but move apart, as closed lips
/// do.
index_list trace_vertices(const mesh_entry& source, mesh_data& data) {
  index_list origins(data.positions.size(), none);
  std::map<std::pair<index, index>, index> parted;
  for (auto&& [vertex, origin] : std::views::zip(data.indices, source.indices)) {
    if (origins[vertex] == none) origins[vertex] = origin;
    if (move_alike(source, origins[vertex], origin)) continue;
    const auto [twin, is_new] = parted.try_emplace({vertex, origin}, origins.size());
    if (is_new) {
      origins.push_back(origin);
      for_each_array(
          [&](auto& array) {
            if (!array.empty()) array.push_back(auto{array[vertex]});
          },
          data);
    }
    vertex = twin->second;
  }
  return origins;
}

std::vector<float3> picked(const std::vector<float3>& offsets, const index_list& origins) {
  const auto offset_of = [&](index origin) {
    return origin != none && is_finite(offsets[origin].as_point()) ? offsets[origin] : float3{};
  };
  if (offsets.empty()) return {};
  return origins | std::views::transform(offset_of) | std::ranges::to<std::vector>();
}

/// Works out what a target does to the normals, for a file that does not say: each turns as the faces around it do.
class normal_turner {
 public:
  explicit normal_turner(const mesh_data& rest) : rest_{rest}, places_(rest.positions.size()) {
    const std::array<meshopt_Stream, 2> streams{{{rest.positions.data(), sizeof(float3), sizeof(float3)},
                                                 {rest.normals.data(), sizeof(float3), sizeof(float3)}}};
    meshopt_generateVertexRemapMulti(places_.data(), nullptr, places_.size(), places_.size(), streams.data(), 2);
    before_ = facing(std::vector<float3>(places_.size()));
  }

  std::vector<float3> offsets_for(const std::vector<float3>& moves) const {
    const std::vector<vector> after = facing(moves);
    std::vector<float3> offsets(places_.size());
    for (std::size_t i = 0; i < offsets.size(); ++i) {
      const vector &from = before_[places_[i]], &to = after[places_[i]], normal = rest_.normals[i].as_vector();
      if (from == to || !std::isnormal(dot(from, from) * dot(to, to))) continue;
      const vector change = quaternion::between(from, to) * normal - normal;
      if (is_finite(point{} + change)) offsets[i] = change;
    }
    return offsets;
  }

 private:
  std::vector<vector> facing(const std::vector<float3>& moves) const {
    const auto place = [&](index i) { return rest_.positions[i].as_point() + moves[i].as_vector(); };
    std::vector<vector> sums(places_.size());
    for (const auto corners : rest_.indices | std::views::chunk(3)) {
      const vector area = cross(place(corners[1]) - place(corners[0]), place(corners[2]) - place(corners[0]));
      for (const index corner : corners) sums[places_[corner]] += area;
    }
    return sums;
  }

  const mesh_data& rest_;
  index_list places_;  ///< The same for vertices that only a texture's seam parts.
  std::vector<vector> before_;
};

}  // namespace

rig finish_rig(const mesh_entry& source, const mesh& finished) {
  mesh_data data = finished.data();
  const index_list origins = trace_vertices(source, data);
  for (float3& position : data.positions) position = position.as_point() + source.origin;

  rig_data made{.skinning = source.skinning};
  for (index vertex = 0; vertex < origins.size(); ++vertex) {
    if (origins[vertex] == none) continue;
    for (const std::vector<influence>& layer : source.influences) {
      const auto [joint, weight] = layer[origins[vertex]];
      if (weight > 0 && std::isfinite(weight)) made.influences.push_back({vertex, joint, weight});
    }
  }

  // In glTF, whose meshes are flat, a target without normals leaves them as they are.
  std::optional<normal_turner> turner;
  const bool turns_normals = !source.is_flat && !data.normals.empty() && data.kind == primitive::triangles;
  for (const auto& [name, positions, normals, tangents] : source.targets) {
    l3d::morph_target added{name, picked(positions, origins), picked(normals, origins), picked(tangents, origins)};
    if (turns_normals && normals.empty() && !positions.empty()) {
      if (!turner) turner.emplace(data);
      added.normals = turner->offsets_for(added.positions);
    }
    made.targets.push_back(std::move(added));
  }
  return {mesh{std::move(data)}, made};
}

}  // namespace l3d::io
