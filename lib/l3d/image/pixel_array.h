#pragma once

#include <l3d/image/pixel_view.h>

#include <cstddef>
#include <vector>

namespace l3d {

/// One value for each pixel of a picture, row by row from the top.
template <class Value>
struct pixel_array {
  pixel_array(int columns, int rows, Value fill = {})
      : width{columns}, height{rows}, values(static_cast<std::size_t>(columns) * rows, fill) {}

  const Value& operator[](pixel p) const { return values[static_cast<std::size_t>(p.y) * width + p.x]; }
  pixel_view<Value> view() { return {values.data(), width, height, width}; }

  int width, height;
  std::vector<Value> values;
};

}  // namespace l3d
