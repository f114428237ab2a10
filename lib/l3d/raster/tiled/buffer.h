#pragma once

#include <hwy/aligned_allocator.h>

#include <cstddef>
#include <memory>
#include <new>

namespace l3d::tiled {

/// An array on cache lines that is never initialized, so its pages cost nothing until the thread that fills them does.
/// Copies share it, until one of them makes room.
template <class Value>
class buffer {
 public:
  /// Keeps the memory that it has unless that is too little or far too much, and otherwise loses the contents.
  void make_room(std::size_t count) {
    constexpr std::size_t slack = 1 << 16;
    if (values_.use_count() == 1 && count <= capacity_ && capacity_ <= 4 * count + slack) return;
    values_ = hwy::AllocateAligned<Value>(count + 1);  // Highway refuses an empty array.
    capacity_ = values_ ? count : 0;
    if (!values_) throw std::bad_alloc{};
  }

  Value* data() const { return values_.get(); }
  Value& operator[](std::size_t i) const { return data()[i]; }

 private:
  std::shared_ptr<Value[]> values_;
  std::size_t capacity_ = 0;
};

}  // namespace l3d::tiled
