#include <l3d/geometry/triangulation.h>
#include <l3d/io/import/import_job.h>
#include <l3d/io/import/polygons.h>

#include <numeric>

namespace l3d::io {
namespace {

/// Zero unless the corners are far away for their spread, as in a map's coordinates. Throws if one is out of range.
vector origin_of(const polygon_mesh& source) {
  box bounds;
  for (const index corner : source.corners) bounds.include(entry_at(source.positions, corner, "vertices"));
  constexpr double far_away = 16;
  const vector center = bounds.center() - point{};
  return source.influences.empty() && length(center) > far_away * length(bounds.size()) ? center : vector{};
}

template <class Value>
index own_index(const corner_values<Value>& from, index corner) {
  return corner < from.indices.size() ? from.indices[corner] : none;
}

bool are_alike(const polygon_mesh& source, index a, index b) {
  const auto agree = [a, b](const auto& from) { return own_index(from, a) == own_index(from, b); };
  return agree(source.normals) && agree(source.colors) && std::ranges::all_of(source.places, agree);
}

/// The value of each of `corners`, as `pick` numbers them; or nothing, if none of them has one.
template <class Value, class Pick>
std::vector<Value> gathered(const std::vector<Value>& values, const index_list& corners, Pick pick, Value unset = {}) {
  if (values.empty() || std::ranges::none_of(corners, [&](index each) { return pick(each) < values.size(); }))
    return {};
  std::vector<Value> result;
  result.reserve(corners.size());
  for (const index corner : corners) result.push_back(pick(corner) < values.size() ? values[pick(corner)] : unset);
  return result;
}

/// Gives `made` one vertex for each of `corners`.
void gather_vertices(const polygon_mesh& source, const index_list& corners, mesh_entry& made) {
  const auto position_of = [&](index corner) { return source.corners[corner]; };
  const auto gather = [&]<class Value>(const corner_values<Value>& from, Value unset = {}) {
    const auto pick = [&](index corner) { return from.by_position ? position_of(corner) : own_index(from, corner); };
    return gathered(from.values, corners, pick, unset);
  };
  made.positions.reserve(corners.size());
  for (const index corner : corners) made.positions.emplace_back(source.positions[position_of(corner)] - made.origin);
  made.normals = gather(source.normals);
  made.colors = gather(source.colors, to_float4(white));
  for (const auto& set : source.places) made.places.push_back(gather(set));
  for (const auto& layer : source.influences) made.influences.push_back(gathered(layer, corners, position_of));
  for (const morph_target& target : source.targets) {
    made.targets.push_back({target.name, gathered(target.positions, corners, position_of)});
  }
}

/// `vertices` are the face's corners in `made`, and `corners` are the same in `source`.
void add_face(const polygon_mesh& source, const index* corners, const index_list& vertices, mesh_entry& made) {
  if (made.kind == primitive::points || vertices.size() == static_cast<std::size_t>(made.kind)) {
    for (const index vertex : vertices) made.indices.push_back(vertex);
  } else if (made.kind == primitive::lines) {
    for (std::size_t i = 1; i < vertices.size(); ++i) made.indices.append_range(std::span{vertices}.subspan(i - 1, 2));
  } else {
    std::vector<point> outline(vertices.size());
    for (std::size_t i = 0; i < outline.size(); ++i) outline[i] = source.positions[corners[i]];
    for (const index corner : triangulate(outline)) made.indices.push_back(vertices[corner]);
  }
}

}  // namespace

void polygon_mesh::add_cloud() {
  corners.resize(positions.size());
  std::ranges::iota(corners, 0U);
  faces.push_back({.corners = static_cast<index>(corners.size()), .kind = primitive::points});
}

void polygon_mesh::add_influence(index position, influence added) {
  if (position >= positions.size() || !(added.weight > 0)) return;
  auto layer = std::ranges::find_if(influences, [&](const auto& each) { return each[position].weight == 0; });
  if (layer == influences.end()) layer = influences.emplace(layer, positions.size());
  (*layer)[position] = added;
}

void polygon_mesh::drop_black_colors() {
  if (std::ranges::all_of(colors.values, [](const float4& c) { return c[0] + c[1] + c[2] == 0; })) colors = {};
}

std::vector<polygon_mesh::piece> polygon_mesh::split() const {
  const vector origin = origin_of(*this);
  std::vector<piece> pieces;
  std::vector<index_list> sources;  // For each piece, the corner that each of its vertices comes from.
  std::map<std::pair<index, primitive>, index> numbers;

  // A corner that repeats the latest one at its position shares its vertex. Welding finds the other repeats later.
  struct use {
    index piece = none, corner = 0, vertex = 0;
  };
  std::vector<use> latest_uses(positions.size());
  index_list vertices;
  index corner = 0;
  for (const face& each : faces) {
    const index number = cached(numbers, {each.group, each.kind}, [&] {
      sources.emplace_back();
      return append(pieces, {each.group, {.kind = each.kind, .origin = origin}});
    });
    vertices.resize(each.corners);
    for (index& vertex : vertices) {
      use& latest = latest_uses[corners[corner]];
      if (latest.piece != number || !are_alike(*this, latest.corner, corner)) {
        latest = {number, corner, append(sources[number], corner)};
      }
      vertex = latest.vertex;
      ++corner;
    }
    add_face(*this, corners.data() + corner - each.corners, vertices, pieces[number].mesh);
  }
  for (std::size_t i = 0; i < pieces.size(); ++i) gather_vertices(*this, sources[i], pieces[i].mesh);
  std::erase_if(pieces, [](const piece& each) { return each.mesh.indices.empty(); });
  return pieces;
}

void settle_colors(std::span<float4> colors, const rgb& unset) {
  // Colours that were computed can overshoot 1 a little.
  const bool is_to_255 = std::ranges::any_of(colors, [](const float4& c) { return std::max({c[0], c[1], c[2]}) >= 2; });
  for (float4& c : colors) {
    if (is_to_255) c = {c[0] / 255, c[1] / 255, c[2] / 255, c[3]};
    if (std::isnan(c[0])) c = to_float4(unset);
  }
}

}  // namespace l3d::io
