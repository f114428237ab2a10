#pragma once

#include <hwy/aligned_allocator.h>

#include <cstddef>
#include <new>

namespace l3d::tiled {

/// An array on cache lines that is never initialized, so its pages cost nothing until the thread that fills them does.
template <class Value>
class buffer {
 public:
  /// Growing loses the contents.
  void make_room(std::size_t count) {
    if (count <= capacity_) return;
    values_ = hwy::AllocateAligned<Value>(count);
    capacity_ = values_ ? count : 0;
    if (!values_) throw std::bad_alloc{};
  }

  Value* data() const { return values_.get(); }
  Value& operator[](std::size_t i) const { return values_[i]; }

 private:
  hwy::AlignedFreeUniquePtr<Value[]> values_;
  std::size_t capacity_ = 0;
};

}  // namespace l3d::tiled
