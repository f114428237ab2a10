#include <l3d/error.h>
#include <l3d/geometry/normals.h>
#include <l3d/math/box_2d.h>
#include <l3d/spatial/atlas.h>
#include <l3d/spatial/mesh_bvh.h>

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>
#include <utility>

namespace l3d {
namespace {

constexpr std::uint32_t no_partner = ~0U;

using triangle_list = std::vector<std::uint32_t>;
using flat_triangle = std::array<point_2d, 3>;

std::uint32_t corner_after(std::uint32_t corner) { return corner - corner % 3 + (corner + 1) % 3; }

vector facing_of(const mesh_data& data, std::size_t triangle) {
  return normalized(face_normal(corners_of(data, triangle)));
}

bool has_area(const mesh_data& data, std::size_t triangle) {
  return std::isnormal(length(face_normal(corners_of(data, triangle))));
}

/// Of the edges that lie in one place, the one that carries the surface smoothly on from `edge`, if nothing stands
/// there.
std::uint32_t partner_among(const mesh_data& data, std::uint32_t edge, std::span<const std::uint32_t> edges) {
  const auto position = [&](std::uint32_t corner) { return data.positions[data.indices[corner]].as_point(); };
  const auto normal = [&](std::uint32_t corner) {
    if (data.normals.empty()) return facing_of(data, corner / 3);
    return normalized(data.normals[data.indices[corner]].as_vector());
  };
  const auto alike = [&](std::uint32_t a, std::uint32_t b) {
    return position(a) == position(b) && dot(normal(a), normal(b)) > 0.999;
  };
  std::uint32_t partner = no_partner;
  for (const std::uint32_t other : edges) {
    const vector to_tip = position(corner_after(corner_after(other))) - position(edge);
    if (alike(edge, corner_after(other)) && alike(corner_after(edge), other)) {
      partner = other;
    } else if (edges.size() > 2 && dot(normalized(to_tip), facing_of(data, edge / 3)) > 0.01) {
      return no_partner;
    }
  }
  return partner;
}

/// For the edge that starts at each corner, its partner.
std::vector<std::uint32_t> partners_of(const mesh_data& data) {
  constexpr std::size_t most_at_an_edge = 16;
  const std::vector<std::uint32_t> places = welded({.positions = data.positions, .indices = data.indices}).indices;
  const auto ends = [&](std::uint32_t edge) { return std::minmax(places[edge], places[corner_after(edge)]); };
  std::vector<std::uint32_t> edges, partners(places.size(), no_partner);
  for (std::uint32_t edge = 0; edge < places.size(); ++edge) {
    if (has_area(data, edge / 3)) edges.push_back(edge);
  }
  std::ranges::stable_sort(edges, {}, ends);
  for (const auto together : edges | std::views::chunk_by([&](auto a, auto b) { return ends(a) == ends(b); })) {
    if (together.size() > most_at_an_edge) continue;
    for (const std::uint32_t edge : together) partners[edge] = partner_among(data, edge, together);
  }
  return partners;
}

/// A chart in the mesh's own units, as it is seen from straight in front.
struct flat_chart {
  triangle_list triangles;
  std::vector<flat_triangle> shapes;
  box_2d bounds;

  double area() const { return bounds.size().x * bounds.size().y; }
};

/// It is turned so that one of its first triangle's edges is level: the one that wastes least room.
flat_chart flattened(const mesh_data& data, std::span<const std::uint32_t> triangles, const vector& facing) {
  const triangle_corners first = corners_of(data, triangles.front());
  const auto level_with = [&](const vector& edge) {
    const vector y = normalized(cross(facing, edge)), x = cross(y, facing);
    const auto flat = [&](const point& p) { return point_2d{dot(p - first[0], x), dot(p - first[0], y)}; };
    flat_chart chart{.triangles = {triangles.begin(), triangles.end()}};
    for (const std::uint32_t triangle : triangles) {
      const auto [a, b, c] = corners_of(data, triangle);
      chart.shapes.push_back({flat(a), flat(b), flat(c)});
      for (const point_2d& p : chart.shapes.back()) chart.bounds.include(p);
    }
    return chart;
  };
  return std::ranges::min(
      {level_with(first[1] - first[0]), level_with(first[2] - first[1]), level_with(first[0] - first[2])}, {},
      &flat_chart::area);
}

bool has_edge_that_shuts_out(const flat_triangle& a, const flat_triangle& b) {
  return std::ranges::any_of(std::array{0, 1, 2}, [&](int i) {
    const vector_2d edge = a[(i + 1) % 3] - a[i];
    return std::ranges::all_of(b, [&](const point_2d& p) { return cross(edge, p - a[i]) <= 1e-5 * dot(edge, edge); });
  });
}

/// As a spiral ramp would.
bool covers_itself(const flat_chart& chart) {
  const auto box_of = [&](std::size_t i) {
    box around;
    for (const point_2d& p : chart.shapes[i]) around.include(point{p.x, p.y, 0});
    return around;
  };
  const bvh tree{chart.shapes.size(), box_of};
  bool found = false;
  for (std::size_t i = 0; i < chart.shapes.size() && !found; ++i) {
    tree.trace(beam::standing_in(box_of(i)), [&](std::size_t j) {
      const flat_triangle &a = chart.shapes[i], &b = chart.shapes[j];
      found |= j > i && !has_edge_that_shuts_out(a, b) && !has_edge_that_shuts_out(b, a);
    });
  }
  return found;
}

void lay_flat(const mesh_data& data, std::span<const std::uint32_t> triangles, const vector& facing,
              std::vector<flat_chart>& charts) {
  flat_chart chart = flattened(data, triangles, facing);
  if (!covers_itself(chart)) return charts.push_back(std::move(chart));
  lay_flat(data, triangles.first(triangles.size() / 2), facing, charts);
  lay_flat(data, triangles.subspan(triangles.size() / 2), facing, charts);
}

// [charts]
std::vector<flat_chart> charts_of(const mesh_data& data, std::span<const std::uint32_t> partners) {
  constexpr double least_likeness = 0.8;  // The cosine of 37°.
  std::vector<flat_chart> charts;
  std::vector<bool> taken(data.indices.size() / 3);
  for (std::uint32_t seed = 0; seed < taken.size(); ++seed) {
    if (taken[seed] || !has_area(data, seed)) continue;
    const vector facing = facing_of(data, seed);
    triangle_list members{seed};
    taken[seed] = true;
    for (std::size_t next = 0; next < members.size(); ++next) {
      for (const std::uint32_t partner : partners.subspan(3UZ * members[next], 3)) {
        const std::uint32_t neighbor = partner / 3;
        if (partner == no_partner || taken[neighbor]) continue;
        if (dot(facing_of(data, neighbor), facing) < least_likeness) continue;
        taken[neighbor] = true;
        members.push_back(neighbor);
      }
    }
    lay_flat(data, members, facing, charts);
  }
  return charts;
}
// [/charts]

/// A chart's outermost corners lie at the centres of texels, so one of n steps across takes n + 1 and its gutters.
constexpr int spare_texels = 1 + 2 * atlas::gutter;

/// Sets the size of the atlas and of its texels, and returns the place of each chart.
std::vector<rectangle> fit(std::span<const flat_chart> charts, int max_side, atlas& sheet) {
  for (;; sheet.texel_size *= 1.1) {
    const auto texels = [&](double size) {
      return static_cast<int>(std::clamp<double>(std::ceil(size / sheet.texel_size - 1e-3), 1, max_side)) +
             spare_texels;
    };
    std::vector<rectangle> places;
    bool can_shrink = false;
    for (const flat_chart& chart : charts) {
      places.push_back({0, 0, texels(chart.bounds.size().x), texels(chart.bounds.size().y)});
      can_shrink |= std::max(places.back().width, places.back().height) > 1 + spare_texels;
    }
    const rectangle whole = pack(places);
    sheet.width = whole.width;
    sheet.height = whole.height;
    if (std::max(whole.width, whole.height) <= max_side) return places;
    if (!can_shrink)
      throw error{std::format("unwrap: {} charts do not fit in {} texels a side", charts.size(), max_side)};
  }
}

}  // namespace

atlas unwrap(const mesh& surface, double texel_size, int max_side) {
  const mesh_data& data = surface.data();
  if (data.kind != primitive::triangles) throw error{"unwrap: the mesh is not of triangles"};
  if (!(texel_size > 0) || max_side < 1) throw error{"unwrap: the sizes of a texel and of the atlas must be above 0"};
  const std::vector<std::uint32_t> partners = partners_of(data);
  std::vector<flat_chart> charts = charts_of(data, partners);

  atlas sheet{.texel_size = texel_size, .corners = std::vector<point_2d>(data.indices.size())};
  for (const flat_chart& chart : charts) {
    sheet.texel_size = std::max({sheet.texel_size, chart.bounds.size().x / max_side, chart.bounds.size().y / max_side});
  }
  const std::vector<rectangle> places = fit(charts, max_side, sheet);
  for (auto&& [chart, place] : std::views::zip(charts, places)) {
    const point_2d start = pixel{place.x + atlas::gutter, place.y + atlas::gutter}.center();
    const vector_2d scale{(place.width - spare_texels) / chart.bounds.size().x,
                          (place.height - spare_texels) / chart.bounds.size().y};
    for (const auto& [triangle, shape] : std::views::zip(chart.triangles, chart.shapes)) {
      for (std::size_t k = 0; k < 3; ++k) {
        const vector_2d offset = shape[k] - chart.bounds.min;
        sheet.corners[3UZ * triangle + k] = start + vector_2d{offset.x * scale.x, offset.y * scale.y};
      }
    }
    sheet.charts.push_back({std::move(chart.triangles), place});
  }

  for (std::uint32_t edge = 0; edge < partners.size(); ++edge) {
    const std::uint32_t partner = partners[edge];
    if (partner == no_partner || partner < edge) continue;
    if (sheet.corners[edge] != sheet.corners[corner_after(partner)]) sheet.seams.push_back({edge, partner});
  }
  return sheet;
}

}  // namespace l3d
