#include <l3d/error.h>
#include <l3d/geometry/deforming/deformation.h>
#include <l3d/geometry/rig.h>

#include <format>
#include <ranges>

namespace l3d {

morph_target morph_toward(const mesh& rest, const mesh& other, std::string name) {
  const mesh_data &from = rest.data(), &to = other.data();
  if (from.positions.size() != to.positions.size()) {
    throw error{std::format("rig: the morph target \"{}\" has {} vertices, but its mesh has {}", name,
                            to.positions.size(), from.positions.size())};
  }
  const auto differences = [](const auto& before, const auto& after) {
    const auto difference = [](const float3& a, const float3& b) { return float3{b.as_vector() - a.as_vector()}; };
    return std::views::zip_transform(difference, before, after) | std::ranges::to<std::vector>();
  };
  const auto directions = std::views::transform(&tangent::direction);
  return {std::move(name), differences(from.positions, to.positions), differences(from.normals, to.normals),
          differences(from.tangents | directions, to.tangents | directions)};
}

rig::rig(mesh rest, const rig_data& data) : layout_{std::make_shared<rig_layout>(std::move(rest), data)} {}

const mesh& rig::rest() const { return layout_->rest; }

std::span<const std::string> rig::target_names() const { return layout_->target_names; }

std::span<const std::uint32_t> rig::joints() const { return layout_->joints; }

mesh rig::posed(std::span<const matrix> joints, std::span<const double> weights) const {
  return deformation::make(layout_, joints, weights);
}

}  // namespace l3d
