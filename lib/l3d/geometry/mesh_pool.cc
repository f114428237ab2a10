#include <l3d/geometry/deforming/recycler.h>
#include <l3d/geometry/mesh_pool.h>

#include <utility>

namespace l3d {
namespace {

bool is_far_too_roomy(const mesh_data& arrays) {
  constexpr std::size_t slack = 1024;
  return arrays.positions.capacity() > 4 * arrays.positions.size() + slack;
}

}  // namespace

mesh_pool::mesh_pool() : memory_{std::make_shared<recycler>()} {}

mesh mesh_pool::copy_of(const mesh_data& data) {
  return make([&data](mesh_data& arrays) { arrays = data; });
}

mesh mesh_pool::make(const std::function<void(mesh_data&)>& fill) {
  // Once the latest mesh has been let go, a new frame has begun, and its meshes will be much like the last one's.
  if (next_ > 0 && made_[next_ - 1].use_count() == 1) next_ = 0;
  if (next_ == made_.size()) made_.emplace_back();
  std::shared_ptr<mesh::contents>& slot = made_[next_];

  mesh_data arrays;
  if (slot.use_count() == 1) arrays = std::move(slot->data);
  slot.reset();
  fill(arrays);
  if (is_far_too_roomy(arrays)) arrays = mesh_data{arrays};

  // Only the arrays are used again. The new mesh has an identity of its own, so no cache takes it for the old one.
  slot = std::allocate_shared<mesh::contents>(sharing_allocator<mesh::contents>{memory_}, std::move(arrays));
  ++next_;
  return mesh{slot};
}

}  // namespace l3d
