#include <l3d/geometry/mesh_pool.h>

#include <utility>

namespace l3d {
namespace {

/// Unlike `std::pmr::polymorphic_allocator`, it keeps its memory alive.
template <class Value>
struct sharing_allocator {
  using value_type = Value;

  explicit sharing_allocator(std::shared_ptr<std::pmr::memory_resource> source) : memory{std::move(source)} {}
  template <class Other>
  sharing_allocator(const sharing_allocator<Other>& other) : memory{other.memory} {}

  Value* allocate(std::size_t count) { return static_cast<Value*>(memory->allocate(count * sizeof(Value))); }
  void deallocate(Value* values, std::size_t count) { memory->deallocate(values, count * sizeof(Value)); }
  friend bool operator==(const sharing_allocator&, const sharing_allocator&) = default;

  std::shared_ptr<std::pmr::memory_resource> memory;
};

bool is_far_too_roomy(const mesh_data& arrays, const mesh_data& wanted) {
  constexpr std::size_t slack = 1024;
  return arrays.positions.capacity() > 4 * wanted.positions.size() + slack;
}

}  // namespace

mesh_pool::mesh_pool() : memory_{std::make_shared<std::pmr::synchronized_pool_resource>()} {}

mesh mesh_pool::copy_of(const mesh_data& data) {
  // Once the latest mesh has been let go, a new frame has begun, and its meshes will be much like the last one's.
  if (next_ > 0 && made_[next_ - 1].use_count() == 1) next_ = 0;
  if (next_ == made_.size()) made_.emplace_back();
  std::shared_ptr<mesh::contents>& slot = made_[next_];

  mesh_data arrays;
  if (slot.use_count() == 1 && !is_far_too_roomy(slot->data, data)) arrays = std::move(slot->data);
  slot.reset();
  arrays = data;

  // Only the arrays are used again. The new mesh has an identity of its own, so no cache takes it for the old one.
  slot = std::allocate_shared<mesh::contents>(sharing_allocator<mesh::contents>{memory_}, std::move(arrays));
  ++next_;
  return mesh{slot};
}

}  // namespace l3d
