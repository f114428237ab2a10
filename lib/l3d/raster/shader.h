#pragma once

#include <l3d/math/matrix.h>

#include <cstddef>
#include <span>
#include <string>

namespace l3d {

/// A batch of pixel-sized pieces of one surface, as one array for each quantity. All arrays have `size()` entries.
/// A shader may change those that are not `const`.
struct fragments {
  std::span<const float> x, y, z;  ///< The position in the mesh's own space.

  /// In view space, on the side that is seen. It arrives with length 1, and may be left with any.
  /// Gouraud shading has lit the corners by then, so there a change does nothing.
  std::span<float> normal_x, normal_y, normal_z;
  std::span<const float> u, v;  ///< Texture coordinates.

  /// From 0 to 1. They arrive as the material's colour times its texture and vertex colours.
  std::span<float> red, green, blue, alpha;

  std::span<const float> world_x{}, world_y{}, world_z{};
  std::span<float> emission_red{}, emission_green{}, emission_blue{};  ///< They arrive as the material's.
  matrix view{};                                                       ///< From world space to view space.

  std::size_t size() const { return red.size(); }
};

/// Colours a surface by a rule of your own. Lights and fog then act on the result, unless the material is unlit.
class shader {
 public:
  virtual ~shader() = default;

  /// Called from several threads at once, on batches in any order, which may hold fragments that are not drawn.
  /// A plain loop is all it takes.
  virtual void shade(const fragments& batch) const = 0;

  /// The same rule for the `opengl` rasterizer, which cannot draw without it: `void shade(inout fragment f) {...}`.
  /// A `fragment` has `vec3 position, world_position, normal, emission; vec2 uv; vec4 color; mat4 view`.
  virtual std::string glsl() const { return {}; }
};

}  // namespace l3d
