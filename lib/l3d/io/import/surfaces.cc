#include <l3d/error.h>
#include <l3d/geometry/normals.h>
#include <l3d/geometry/triangulation.h>
#include <l3d/io/import/surfaces.h>
#include <l3d/io/import/text.h>

#include <algorithm>
#include <cmath>

namespace l3d::io {
namespace {

bool is_usable_normal(const float3& normal) { return std::isnormal(dot(normal.as_vector(), normal.as_vector())); }

bool is_finite_position(const float3& p) { return std::isfinite(p.x) && std::isfinite(p.y) && std::isfinite(p.z); }

/// Keeps the file's own normals where they are of use.
mesh_data with_mended_normals(const mesh_data& given) {
  const mesh_data computed = with_normals(given);
  mesh_data mended;
  for (std::size_t corner = 0; corner < given.indices.size(); ++corner) {
    const std::uint32_t vertex = given.indices[corner];
    const float3& own = given.normals[vertex];
    mended.positions.push_back(given.positions[vertex]);
    mended.normals.push_back(is_usable_normal(own) ? own : computed.normals[computed.indices[corner]]);
    if (!given.texture_coordinates.empty()) mended.texture_coordinates.push_back(given.texture_coordinates[vertex]);
    if (!given.colors.empty()) mended.colors.push_back(given.colors[vertex]);
  }
  return welded(std::move(mended));
}

/// A texture that is all clear or solid is cut out, so that leaves and fences need no sorting.
alpha_mode alpha_mode_for(const image& picture) {
  alpha_mode needed = alpha_mode::opaque;
  for (int y = 0; y < picture.height(); ++y) {
    for (const std::uint32_t packed : picture.true_pixels().row(y)) {
      const int alpha = color::unpack(packed).a;
      if (alpha >= 16 && alpha < 240) return alpha_mode::blend;
      if (alpha < 16) needed = alpha_mode::test;
    }
  }
  return needed;
}

}  // namespace

void add_primitives(mesh_data& data, std::span<const std::uint32_t> corners) {
  for (const std::uint32_t corner : corners) {
    if (corner >= data.positions.size()) throw error{index_out_of_range(corner, data.positions.size())};
  }
  if (data.kind == primitive::points || corners.size() == static_cast<std::size_t>(data.kind)) {
    for (const std::uint32_t corner : corners) data.indices.push_back(corner);
    return;
  }
  if (data.kind == primitive::lines) {
    for (std::size_t i = 1; i < corners.size(); ++i)
      data.indices.insert(data.indices.end(), {corners[i - 1], corners[i]});
    return;
  }
  std::vector<point> outline;
  outline.reserve(corners.size());
  for (const std::uint32_t corner : corners) outline.push_back(data.positions[corner].as_point());
  for (const std::uint32_t corner : triangulate(outline)) data.indices.push_back(corners[corner]);
}

mesh finished_mesh(import_job& job, mesh_data data) {
  complete(data);
  if (!std::ranges::all_of(data.positions, is_finite_position)) {
    job.warn("vertices that are infinite or not a number are left out");
  }
  const auto usable = static_cast<std::size_t>(std::ranges::count_if(data.normals, is_usable_normal));
  if (data.kind != primitive::triangles) {
    // A scan's colours already hold its light.
    if (usable < data.normals.size() || !data.colors.empty()) data.normals = {};
    return mesh{std::move(data)};
  }
  if (usable == 0) return mesh{with_normals(std::move(data))};

  for (float3& normal : data.normals) normal = normalized(normal.as_vector());
  if (usable < data.normals.size()) return mesh{with_mended_normals(data)};
  const bool shares_little = data.positions.size() * 2 > data.indices.size();
  return mesh{shares_little ? welded(std::move(data)) : std::move(data)};
}

vector origin_for(const box& bounds) {
  constexpr double far_away = 16;
  const vector center = bounds.center() - point{};
  return !bounds.empty() && length(center) > far_away * length(bounds.size()) ? center : vector{};
}

std::vector<color> to_colors(std::span<const float> channels, std::size_t channels_per_vertex) {
  // Colours that were computed can overshoot 1 a little.
  const double scale = std::ranges::any_of(channels, [](float value) { return value >= 2; }) ? 1 / 255.0 : 1;
  std::vector<color> colors;
  colors.reserve(channels.size() / channels_per_vertex);
  for (auto c = channels.begin(); c != channels.end(); c += static_cast<std::ptrdiff_t>(channels_per_vertex)) {
    const double alpha = channels_per_vertex < 4 ? 1 : c[3] > 1 ? c[3] / 255 : c[3];
    colors.push_back(to_color(rgb{c[0], c[1], c[2]} * scale, alpha));
  }
  return colors;
}

void transform_texture_coordinates(mesh_data& data, const matrix_2d& change) {
  if (change == matrix_2d{}) return;
  for (texture_coordinate& place : data.texture_coordinates) {
    const point_2d moved = change * point_2d{place.u, place.v};
    place = {moved.x, moved.y};
  }
}

bool is_nearly_black(const rgb& paint) { return std::max({paint.r, paint.g, paint.b}) < 0.125; }

material plain_material() { return {.diffuse = {0.8, 0.8, 0.8}, .cull = culling::none}; }

material fitted_to(const mesh& shape, material look) {
  if (!shape.data().colors.empty() && look == plain_material()) look.diffuse = white;
  look.backs_lose_ties = true;  // Some exporters write every face twice, once for each side.
  if (shape.data().texture_coordinates.empty()) look.texture = {};
  if (shape.data().kind == primitive::points) look.point_size = shape.primitive_count() < 10'000 ? 4 : 2;
  return look;
}

void settle_classic_material(import_job& job, material& look, const texture& mask) {
  look.cull = culling::none;
  if (look.texture && look.diffuse == rgb{}) look.diffuse = white;
  if (!(look.opacity > 0)) look.opacity = 1;
  if (!(look.shininess > 0)) {
    look.specular = black;
    look.shininess = material{}.shininess;
  }
  if (!mask) return;
  look.texture = job.masked_texture(look.texture, mask);
  look.alpha = look.opacity < 1 ? alpha_mode::blend : alpha_mode_for(look.texture.levels()[0]);
}

void add_file_camera(import_job& job, group_node& parent, const std::string& name,
                     const std::function<void(camera&)>& set_up) {
  camera viewer;
  try {
    set_up(viewer);
  } catch (const error& failure) {
    return job.warn("the camera " + in_quotes(name) + " is left out: " + failure.what());
  }
  parent.add(viewer).set_name(name);
}

}  // namespace l3d::io
