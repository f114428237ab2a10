#pragma once

#include <cstddef>
#include <span>

namespace l3d {

/// A batch of pixel-sized pieces of one surface, as one array for each quantity. All arrays have `size()` entries.
struct fragments {
  std::span<const float> x, y, z;                       ///< The position in the mesh's own space.
  std::span<const float> normal_x, normal_y, normal_z;  ///< Of length 1, in view space, on the side that is seen.
  std::span<const float> u, v;                          ///< Texture coordinates.

  /// From 0 to 1. They arrive as the material's colour times its texture and vertex colours, for the shader to change.
  std::span<float> red, green, blue, alpha;

  std::size_t size() const { return red.size(); }
};

/// Colours a surface by a rule of your own. Lights and fog then act on the result, unless the material is unlit.
class shader {
 public:
  virtual ~shader() = default;

  /// Called from several threads at once, on batches in any order, which may hold fragments that are not drawn.
  /// A plain loop is all it takes.
  virtual void shade(const fragments& batch) const = 0;
};

}  // namespace l3d
