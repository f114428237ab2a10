#include <l3d/geometry/deforming/deformation.h>
#include <l3d/math/pose.h>
#include <l3d/parallel.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>

namespace l3d {
namespace {

joint_numbers narrowed(std::convertible_to<double> auto... values) { return {static_cast<float>(values)...}; }

joint_numbers numbers_of(const matrix& m, skinning mixing) {
  if (mixing == skinning::linear) {
    return narrowed(m(0, 0), m(0, 1), m(0, 2), m(0, 3), m(1, 0), m(1, 1), m(1, 2), m(1, 3), m(2, 0), m(2, 1), m(2, 2),
                    m(2, 3));
  }
  const auto [offset, real, scale] = pose::of(m);
  const quaternion dual = quaternion{0, offset.x / 2, offset.y / 2, offset.z / 2} * real;
  return narrowed(real.w, real.x, real.y, real.z, dual.w, dual.x, dual.y, dual.z, scale.x, scale.y, scale.z);
}

/// Holds every sum of a point of `a` and a point of `b`.
box box_of_sums(const box& a, const box& b) { return {a.min + (b.min - point{}), a.max + (b.max - point{})}; }

box scaled_box(const box& b, double factor) {
  const point p = lerp(point{}, b.min, factor), q = lerp(point{}, b.max, factor);
  return factor < 0 ? box{q, p} : box{p, q};
}

/// Makes up for the kernel's floats.
box with_room_for_rounding(const box& b) {
  if (b.empty()) return b;
  const double room = 1e-6 * (distance({}, b.min) + distance({}, b.max));
  return box_of_sums(b, {{-room, -room, -room}, {room, room, room}});
}

}  // namespace

mesh deformation::make(const std::shared_ptr<rig_layout>& layout, std::span<const matrix> joints,
                       std::span<const double> weights) {
  const sharing_allocator<deformation> memory{{layout, &layout->spare}};
  return mesh{std::shared_ptr<mesh::contents>{std::allocate_shared<deformation>(memory, *layout, joints, weights)}};
}

deformation::deformation(rig_layout& layout, std::span<const matrix> joints, std::span<const double> weights)
    : contents{{}},
      layout_{layout},
      slots_(layout.slot_bounds.size(), &layout.spare),
      weights_(layout.target_bounds.size(), &layout.spare) {
  rest = &layout.rest;

  box offsets{{}, {}};
  for (std::size_t target = 0; target < std::min(weights.size(), weights_.size()); ++target) {
    weights_[target] = static_cast<float>(weights[target]);
    offsets = box_of_sums(offsets, scaled_box(layout.target_bounds[target], weights[target]));
  }

  // A vertex is an average of the places that its joints carry it to, so it stays in the box around all of those.
  box reach;
  constexpr matrix still;
  for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
    const bool is_given = slot < layout.joints.size() && layout.joints[slot] < joints.size();
    const matrix& moved = is_given ? joints[layout.joints[slot]] : still;
    slots_[slot] = numbers_of(moved, layout.skinning);
    reach.include(moved * box_of_sums(layout.slot_bounds[slot], offsets));
  }
  bounds = layout.skinning == skinning::linear ? with_room_for_rounding(reach) : finite_bounds(arrays().positions);
}

deformation::~deformation() {
  if (!data.positions.empty()) layout_.spare.keep(std::move(data));
}

const mesh_data& deformation::arrays() const {
  // Isolated, or else this thread could take up a task that wants these same arrays, and wait for itself.
  std::call_once(filled_, [this] { tbb::this_task_arena::isolate([this] { fill_arrays(); }); });
  return data;
}

void deformation::fill_arrays() const {
  std::optional<mesh_data> used = layout_.spare.take();
  data = used ? std::move(*used) : mesh_data{layout_.rest.data()};

  parallel_for_each(layout_.block_count(), blocks_per_task, [this](std::size_t block) {
    std::array<float, 4 * block_size> positions{}, normals{}, tangents{};
    write(block, block + 1, {}, {positions.data(), normals.data(), tangents.data()});
    const std::size_t first = block * block_size;
    for (std::size_t i = 0; i < std::min(block_size, data.positions.size() - first); ++i) {
      const auto xyz = [i](const auto& quads) { return float3{quads[4 * i], quads[4 * i + 1], quads[4 * i + 2]}; };
      data.positions[first + i] = xyz(positions);
      if (!data.normals.empty()) data.normals[first + i] = xyz(normals);
      if (!data.tangents.empty()) data.tangents[first + i].direction = xyz(tangents);
    }
  });
}

const mesh_data& mesh::deformed_data() const { return deformation::of(*this)->arrays(); }

}  // namespace l3d
