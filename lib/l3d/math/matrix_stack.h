#pragma once

#include <l3d/error.h>
#include <l3d/math/matrix.h>

#include <cstddef>
#include <vector>

namespace l3d {

/// A current transform that can be saved and brought back. It is the identity at first.
// [stack]
template <class Matrix>
class basic_matrix_stack {
 public:
  const Matrix& top() const { return top_; }
  void load(const Matrix& m) { top_ = m; }

  /// `m` will act on points before everything that was multiplied in earlier.
  void multiply(const Matrix& m) { top_ = top_ * m; }

  void push() { saved_.push_back(top_); }

  /// Brings back the transform of the matching `push`. Throws if there is none.
  void pop() {
    if (saved_.empty()) throw error{"a matrix stack was popped more often than it was pushed"};
    top_ = saved_.back();
    saved_.pop_back();
  }

  std::size_t depth() const { return saved_.size(); }

 private:
  Matrix top_;
  std::vector<Matrix> saved_;
};
// [/stack]

using matrix_stack = basic_matrix_stack<matrix>;
using matrix_stack_2d = basic_matrix_stack<matrix_2d>;

}  // namespace l3d
