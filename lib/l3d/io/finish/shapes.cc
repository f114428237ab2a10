#include <l3d/geometry/normals.h>
#include <l3d/geometry/shapes.h>
#include <l3d/io/finish/shapes.h>
#include <l3d/io/import/text.h>

namespace l3d::io {
namespace {

shape unit_shape(const std::string& name) {
  if (name == "sphere") return sphere();
  if (name == "cylinder") return cylinder();
  if (name == "cone") return cone();
  return name == "cube" ? shape{cube()} : shape{torus(0.25, 64)};
}

bool is_usable_tangent(const float4& t) { return std::isnormal(t[0] * t[0] + t[1] * t[1] + t[2] * t[2]); }

mesh_data arrays_of(const mesh_entry& source, const mesh_layout& layout) {
  mesh_data data{
      .positions = source.positions, .normals = source.normals, .indices = source.indices, .kind = source.kind};
  if (layout.has_tangents && !source.normals.empty() && std::ranges::all_of(source.tangents, is_usable_tangent)) {
    for (const auto& [x, y, z, hand] : source.tangents) data.tangents.push_back({{x, y, z}, hand < 0 ? -1.0F : 1.0F});
  }
  if (layout.first_set < source.places.size()) data.texture_coordinates = source.places[layout.first_set];
  if (layout.second_set < source.places.size()) data.second_texture_coordinates = source.places[layout.second_set];
  for (const auto& [r, g, b, alpha] : source.colors) {
    data.colors.push_back(to_color(source.has_linear_colors ? to_srgb({r, g, b}) : rgb{r, g, b}, alpha));
  }
  return data;
}

bool is_usable_normal(const float3& normal) { return std::isnormal(dot(normal.as_vector(), normal.as_vector())); }

/// Keeps the file's own normals where they are of use.
mesh_data with_mended_normals(const mesh_data& given) {
  const mesh_data computed = with_normals(given);
  mesh_data mended = unwelded(given);
  for (std::size_t corner = 0; corner < mended.normals.size(); ++corner) {
    if (!is_usable_normal(mended.normals[corner])) mended.normals[corner] = computed.normals[computed.indices[corner]];
  }
  return welded(std::move(mended));
}

}  // namespace

shape finish_shape(const mesh_entry& source, const mesh_layout& layout) {
  if (!source.unit_shape.empty()) return unit_shape(source.unit_shape);
  mesh_data data = arrays_of(source, layout);
  const auto usable = static_cast<std::size_t>(std::ranges::count_if(data.normals, is_usable_normal));
  if (data.kind != primitive::triangles) {
    // A scan's colours already hold its light.
    if (usable < data.normals.size() || !data.colors.empty()) data.normals = {};
    return mesh{std::move(data)};
  }
  if (usable == 0 && !source.is_flat) return mesh{with_normals(std::move(data))};
  for (float3& normal : data.normals) normal = normalized(normal.as_vector());
  if (usable < data.normals.size()) return mesh{with_mended_normals(data)};
  const bool shares_little = data.positions.size() * 2 > data.indices.size();
  return mesh{shares_little ? welded(std::move(data)) : std::move(data)};
}

}  // namespace l3d::io
