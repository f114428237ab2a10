#pragma once

#include <l3d/geometry/mesh.h>

#include <memory>
#include <memory_resource>
#include <mutex>
#include <optional>
#include <vector>

namespace l3d {

/// Keeps the memory and the arrays of meshes that have died, for those of the next frame. Any thread may use it.
class recycler final : public std::pmr::memory_resource {
 public:
  void keep(mesh_data arrays) {
    const std::scoped_lock lock{using_};
    arrays_.push_back(std::move(arrays));
  }

  std::optional<mesh_data> take() {
    const std::scoped_lock lock{using_};
    if (arrays_.empty()) return std::nullopt;
    std::optional<mesh_data> taken = std::move(arrays_.back());
    arrays_.pop_back();
    return taken;
  }

 private:
  // The standard's synchronized pool takes one of a process's 1,024 thread keys, and there may be more rigs than that.
  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    const std::scoped_lock lock{using_};
    return pool_.allocate(bytes, alignment);
  }
  void do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) override {
    const std::scoped_lock lock{using_};
    pool_.deallocate(memory, bytes, alignment);
  }
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  std::mutex using_;
  std::pmr::unsynchronized_pool_resource pool_{{.largest_required_pool_block = 1 << 20}};
  std::vector<mesh_data> arrays_;
};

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

}  // namespace l3d
