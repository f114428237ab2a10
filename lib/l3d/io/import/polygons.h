#pragma once

#include <l3d/io/import/model_data.h>

#include <span>

namespace l3d::io {

/// Values, and which of them each corner of the faces has. An index that is missing or out of range means none.
template <class Value>
struct corner_values {
  std::vector<Value> values{};
  index_list indices{};
  bool by_position = false;  ///< There are no indices: a corner has the value with the number of its position.

  void set_index(std::size_t corner, index value) {
    indices.resize(corner, none);
    indices.push_back(value);
  }
};

/// A mesh as most formats have it: faces of any size, in groups, whose corners pick each value on its own.
struct polygon_mesh {
  struct face {
    index corners, group = 0;
    primitive kind = primitive::triangles;  ///< Its corners may instead be a chain of lines, or loose points.
  };

  struct piece {
    index group;
    mesh_entry mesh;
  };

  std::vector<face> faces;
  std::vector<point> positions;
  index_list corners;  ///< The position of each corner, face after face.
  corner_values<float3> normals;
  corner_values<float4> colors;
  std::vector<corner_values<texture_coordinate>> places;
  std::vector<std::vector<influence>> influences;  ///< By position.
  std::vector<morph_target> targets;               ///< Likewise.

  /// Makes a point of every position.
  void add_cloud();
  void add_influence(index position, influence added);

  /// Exporters fill in black for a mesh that nobody painted.
  void drop_black_colors();

  /// One mesh for each group and kind, with concave faces cut rightly. Throws if a position is out of range.
  std::vector<piece> split() const;
};

/// Brings colours that are on a scale to 255 down to one to 1. `unset` replaces those whose red is NaN.
void settle_colors(std::span<float4> colors, const rgb& unset);

inline float4 to_float4(const rgb& paint) { return {paint.r, paint.g, paint.b, 1}; }

}  // namespace l3d::io
