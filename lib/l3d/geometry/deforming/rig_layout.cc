#include <l3d/error.h>
#include <l3d/geometry/deforming/rig_layout.h>

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

namespace l3d {
namespace {

void require_valid(const influence& pull, std::size_t vertices) {
  if (pull.vertex >= vertices) {
    throw error{std::format("rig: joint {} moves vertex {}, but there are {}", pull.joint, pull.vertex, vertices)};
  }
  if (!std::isfinite(pull.weight) || pull.weight < 0) {
    throw error{std::format("rig: vertex {} has the weight {}", pull.vertex, pull.weight)};
  }
}

void require_valid(const morph_target& target, std::size_t vertices) {
  for (const std::vector<float3>* offsets : {&target.positions, &target.normals, &target.tangents}) {
    if (!offsets->empty() && offsets->size() != vertices) {
      throw error{std::format("rig: the morph target \"{}\" has {} offsets for {} vertices", target.name,
                              offsets->size(), vertices)};
    }
    if (!std::ranges::all_of(*offsets, [](const float3& offset) { return is_finite(offset.as_point()); })) {
      throw error{std::format("rig: the morph target \"{}\" has an offset that is not finite", target.name)};
    }
  }
}

template <class Value>
Value value_or_default(const std::vector<Value>& values, std::size_t i) {
  return i < values.size() ? values[i] : Value{};
}

void set_lane(std::span<block_row> rows, std::size_t lane, std::span<const float> values) {
  for (auto&& [row, value] : std::views::zip(rows, values)) row[lane] = value;
}

void lay_out_vertices(rig_layout& layout) {
  const mesh_data& data = layout.rest.data();
  const std::size_t rows_per_block = 4 * layout.quads;
  layout.rows.resize(layout.block_count() * rows_per_block);
  for (std::size_t i = 0; i < data.positions.size(); ++i) {
    const float3 p = data.positions[i], n = value_or_default(data.normals, i);
    const auto [u, v] = value_or_default(data.texture_coordinates, i);
    const auto [t, hand] = value_or_default(data.tangents, i);
    set_lane(std::span{layout.rows}.subspan(i / block_size * rows_per_block, rows_per_block), i % block_size,
             std::array{p.x, p.y, p.z, u, n.x, n.y, n.z, v, t.x, t.y, t.z, hand});
  }
}

void lay_out_targets(rig_layout& layout, std::span<const morph_target> targets) {
  std::vector<block_row> entry(3 * layout.quads);
  for (std::size_t block = 0; block < layout.block_count(); ++block) {
    for (const auto& [number, target] : std::views::enumerate(targets)) {
      for (std::size_t lane = 0; lane < block_size; ++lane) {
        const std::size_t i = block * block_size + lane;
        const float3 p = value_or_default(target.positions, i), n = value_or_default(target.normals, i);
        const float3 t = value_or_default(target.tangents, i);
        set_lane(entry, lane, std::array{p.x, p.y, p.z, n.x, n.y, n.z, t.x, t.y, t.z});
        layout.target_bounds[number].include(p.as_point());
      }
      if (std::ranges::all_of(entry, [](const block_row& row) { return row == block_row{}; })) continue;
      layout.offsets.owners.push_back(static_cast<std::uint32_t>(number));
      layout.offsets.rows.append_range(entry);
    }
    layout.offsets.starts.push_back(layout.offsets.owners.size());
  }
}

/// The same influences with slots for joints, and with weights that add up to 1 for every vertex.
std::vector<influence> shares_of_slots(const rig_layout& layout, std::vector<influence> pulls) {
  std::vector<double> totals(layout.rest.data().positions.size());
  for (const influence& pull : pulls) totals[pull.vertex] += pull.weight;
  for (influence& pull : pulls) {
    pull.joint =
        static_cast<std::uint32_t>(std::ranges::lower_bound(layout.joints, pull.joint) - layout.joints.begin());
    pull.weight = static_cast<float>(pull.weight / totals[pull.vertex]);
  }
  const auto still = static_cast<std::uint32_t>(layout.joints.size());
  for (std::uint32_t vertex = 0; vertex < totals.size(); ++vertex) {
    if (totals[vertex] == 0) pulls.push_back({vertex, still, 1});
  }
  return pulls;
}

void lay_out_weights(rig_layout& layout, std::vector<influence> shares) {
  const auto block_of = [](const influence& share) { return share.vertex / block_size; };
  std::ranges::sort(shares, {}, [&](const influence& share) { return std::pair{block_of(share), share.joint}; });

  sparse_rows& weights = layout.weights;
  for (const auto block : shares | std::views::chunk_by([&](auto a, auto b) { return block_of(a) == block_of(b); })) {
    for (const auto slot : block | std::views::chunk_by([](auto a, auto b) { return a.joint == b.joint; })) {
      weights.owners.push_back(slot.front().joint);
      block_row& row = weights.rows.emplace_back();
      for (const influence& share : slot) {
        row[share.vertex % block_size] += share.weight;
        const point place = layout.rest.data().positions[share.vertex].as_point();
        if (is_finite(place)) layout.slot_bounds[share.joint].include(place);
      }
    }
    weights.starts.push_back(weights.owners.size());
  }
}

}  // namespace

rig_layout::rig_layout(mesh unposed, const rig_data& data)
    : rest{unposed.rest() == unposed ? std::move(unposed) : mesh{unposed.data()}},
      skinning{data.skinning},
      quads{rest.data().tangents.empty() ? 2U : 3U},
      target_bounds(data.targets.size()) {
  for (const influence& pull : data.influences) require_valid(pull, rest.data().positions.size());
  for (const morph_target& target : data.targets) {
    require_valid(target, rest.data().positions.size());
    target_names.push_back(target.name);
  }
  std::vector<influence> pulls = data.influences;
  std::erase_if(pulls, [](const influence& pull) { return pull.weight == 0; });
  joints.assign_range(pulls | std::views::transform(&influence::joint));
  std::ranges::sort(joints);
  joints.erase(std::ranges::unique(joints).begin(), joints.end());
  joints.shrink_to_fit();
  slot_bounds.resize(joints.size() + 1);

  lay_out_vertices(*this);
  lay_out_targets(*this, data.targets);
  lay_out_weights(*this, shares_of_slots(*this, std::move(pulls)));
}

}  // namespace l3d
