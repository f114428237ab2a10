#include <l3d/geometry/deforming/deformation.h>
#include <l3d/parallel.h>
#include <l3d/raster/tiled/mesh_store.h>

#include <algorithm>
#include <utility>

namespace l3d::tiled {
namespace {

prepared_mesh take_last(std::vector<prepared_mesh>& spares) {
  prepared_mesh last = std::move(spares.back());
  spares.pop_back();
  return last;
}

prepared_mesh with_room_for_poses(prepared_mesh shared, const rig_layout& layout) {
  const std::size_t floats = 4 * block_size * layout.block_count();
  shared.positions_and_u.make_room(floats);
  shared.normals_and_v.make_room(floats);
  if (layout.has_tangents()) shared.tangents.make_room(floats);
  return shared;
}

}  // namespace

const prepared_mesh& mesh_store::operator[](const mesh& shape) {
  const deformation* posed = deformation::of(shape);
  if (posed == nullptr) return still(shape);
  auto& [known, rest] = poses_[shape];
  if (rest) return known;

  std::vector<prepared_mesh>& spares = spare_poses_[shape.rest()];
  known = spares.empty() ? with_room_for_poses(still(shape.rest()), posed->layout()) : take_last(spares);
  known.take_bounds(shape);
  for (std::size_t first = 0; first < posed->layout().block_count(); first += blocks_per_task) {
    tasks_.push_back({shape, &known, first});
  }
  rest = shape.rest();
  return known;
}

void mesh_store::deform_new_poses() {
  parallel_for_each(tasks_.size(), 1 + tasks_.size() / 256, [this](std::size_t i) {
    const auto& [shape, to, first] = tasks_[i];
    const deformation* posed = deformation::of(shape);
    const std::size_t start = 4 * block_size * first;
    posed->write(first, std::min(first + blocks_per_task, posed->layout().block_count()), to->origin,
                 {&to->positions_and_u[start], &to->normals_and_v[start],
                  posed->layout().has_tangents() ? &to->tangents[start] : nullptr});
  });
  tasks_.clear();
}

const prepared_mesh& mesh_store::still(const mesh& shape) {
  prepared_mesh& known = meshes_[shape];
  if (known.triangle_count > 0) return known;
  if (!spare_meshes_.empty()) known = take_last(spare_meshes_);
  known.prepare(shape);
  return known;
}

void mesh_store::forget_dead() {
  poses_.forget_dead([this](prepared_pose& dead) {
    if (dead.rest) spare_poses_[*dead.rest].push_back(std::move(dead.prepared));
  });
  spare_poses_.forget_dead();
  spare_meshes_.clear();
  meshes_.forget_dead([this](prepared_mesh& dead) { spare_meshes_.push_back(std::move(dead)); });
}

}  // namespace l3d::tiled
