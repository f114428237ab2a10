#include <assimp/mesh.h>
#include <l3d/error.h>
#include <l3d/geometry/assembly.h>
#include <l3d/io/import/surfaces.h>
#include <l3d/io/models/ply/values.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace l3d::io {
namespace {

ply_role role_of(const ply_property& property, const std::string& element, bool is_text) {
  using enum ply_role;
  const std::string& name = property.name;
  if (property.list_size != nullptr) {
    if (element == "tristrips") return name.starts_with("vertex_ind") ? strips : none;
    return element != "face" ? none : name.starts_with("vertex_ind") ? indices : name == "texcoord" ? places : none;
  }
  if (element == "face")
    return name == "red" ? face_red : name == "green" ? face_green : name == "blue" ? face_blue : none;
  if (element != "vertex") return none;

  const bool may_exceed_float = is_text || property.type->size > sizeof(float);
  if (may_exceed_float && (name == "x" || name == "y" || name == "z")) return name == "x" ? x : name == "y" ? y : z;
  const bool has_unknown_scale = property.type->is_whole && property.type->name != "uchar";
  return !has_unknown_scale ? none : name == "red" ? red : name == "green" ? green : name == "blue" ? blue : none;
}

bool all_have_size(std::span<const std::vector<double>> columns, std::size_t size) {
  return size > 0 && std::ranges::all_of(columns, [size](const auto& column) { return column.size() == size; });
}

/// A wide type may hold colours on a scale to 65,535, but as often on the usual one to 255.
std::vector<color> colors_in(std::span<const std::vector<double>, 3> columns) {
  std::vector<float> channels;
  for (std::size_t i = 0; i < columns[0].size(); ++i) {
    for (const std::vector<double>& column : columns) channels.push_back(static_cast<float>(column[i]));
  }
  if (std::ranges::any_of(channels, [](float value) { return value >= 256; })) {
    for (float& value : channels) value /= 65535;
  }
  return to_colors(channels, 3);
}

void set_colors(aiMesh& shape, std::span<const color> colors) {
  std::ranges::transform(colors, shape.mColors[0], [](color c) { return aiColor4D(c.r, c.g, c.b, 255) / 255.0F; });
}

/// Returns the origin that they are measured from.
vector set_positions(aiMesh& shape, std::span<const std::vector<double>, 3> axes) {
  const auto position = [&](std::size_t i) {
    const auto along = [&](unsigned axis) {
      return axes[axis].size() == shape.mNumVertices ? axes[axis][i] : shape.mVertices[i][axis];
    };
    return point{along(0), along(1), along(2)};
  };
  box bounds;
  for (std::size_t i = 0; i < shape.mNumVertices; ++i) bounds.include(position(i));
  const vector origin = origin_for(bounds);
  if (origin == vector{}) return origin;
  for (std::size_t i = 0; i < shape.mNumVertices; ++i) {
    const float3 near = position(i) - origin;
    shape.mVertices[i] = {near.x, near.y, near.z};
  }
  return origin;
}

/// Triangles with a repeated corner only join two strips.
std::vector<std::array<unsigned, 3>> triangles_of(std::span<const double> strips, std::size_t vertex_count) {
  std::vector<std::array<unsigned, 3>> triangles;
  std::vector<std::uint32_t> strip, places;
  for (const double index : strips) {
    if (index != end_of_strip) {
      if (!(index >= 0 && index < static_cast<double>(vertex_count)))
        throw error{index_out_of_range(std::llround(index), vertex_count)};
      strip.push_back(static_cast<std::uint32_t>(index));
      continue;
    }
    assemble(immediate_mode::triangle_strip, strip.size(), places);
    for (std::size_t i = 0; i < places.size(); i += 3) {
      const unsigned a = strip[places[i]], b = strip[places[i + 1]], c = strip[places[i + 2]];
      if (a != b && b != c && c != a) triangles.push_back({a, b, c});
    }
    strip.clear();
  }
  return triangles;
}

void append_faces(aiMesh& shape, std::span<const std::array<unsigned, 3>> triangles) {
  if (triangles.empty()) return;
  auto* const faces = new aiFace[shape.mNumFaces + triangles.size()];
  std::copy_n(shape.mFaces, shape.mNumFaces, faces);
  delete[] std::exchange(shape.mFaces, faces);
  for (const auto& [a, b, c] : triangles) {
    aiFace& face = faces[shape.mNumFaces++];
    face.mNumIndices = 3;
    face.mIndices = new unsigned[]{a, b, c};
  }
}

}  // namespace

std::vector<ply_role> roles_of(const ply_element& element, const ply_header& header) {
  std::vector<ply_role> roles(element.properties.size());
  std::ranges::transform(element.properties, roles.begin(), [&](const ply_property& property) {
    return role_of(property, element.name, header.encoding == "ascii");
  });
  return roles;
}

void ply_values::fill_in_face_colors(bool on_scale_to_255) {
  for (const ply_role channel : {ply_role::face_red, ply_role::face_green, ply_role::face_blue})
    column(channel).resize(corner_counts_.size() - 1, on_scale_to_255 ? 204 : 0.8);
}

assimp_extras ply_values::mend(aiMesh& shape) && {
  assimp_extras extras{.origin = set_positions(shape, columns_from(ply_role::x))};
  if (shape.HasVertexColors(0) && all_have_size(columns_from(ply_role::red), shape.mNumVertices))
    set_colors(shape, colors_in(columns_from(ply_role::red)));

  const auto triangles = triangles_of(column(ply_role::strips), shape.mNumVertices);
  append_faces(shape, triangles);
  corner_counts_.resize(corner_counts_.size() + triangles.size(), 3);

  corner_values own{corner_colors(shape.HasVertexColors(0)), corner_places()};
  if (!own.colors.empty() || !own.places.empty()) extras.corners[0] = std::move(own);
  return extras;
}

std::vector<color> ply_values::corner_colors(bool vertices_have_colors) {
  const three_columns channels = columns_from(ply_role::face_red);
  if (!all_have_size(channels, channels[0].size()) || channels[0].size() > corner_counts_.size()) return {};
  std::vector<color> faces = colors_in(channels);

  // Editors fill in white or grey for faces that nobody painted.
  const color gray{faces[0].r, faces[0].r, faces[0].r};
  if (vertices_have_colors && std::ranges::all_of(faces, [gray](color c) { return c == gray; })) return {};

  faces.resize(corner_counts_.size(), to_color(plain_material().diffuse));
  std::vector<color> corners;
  for (std::size_t i = 0; i < faces.size(); ++i) corners.insert(corners.end(), corner_counts_[i], faces[i]);
  return corners;
}

/// Values that do not fit the faces are dropped.
std::vector<texture_coordinate> ply_values::corner_places() {
  const std::vector<double>& numbers = column(ply_role::places);
  std::vector<texture_coordinate> places;
  if (numbers.size() != 2 * std::reduce(corner_counts_.begin(), corner_counts_.end(), std::size_t{0})) return places;
  for (std::size_t i = 0; i < numbers.size(); i += 2) places.emplace_back(numbers[i], numbers[i + 1]);
  return places;
}

}  // namespace l3d::io
