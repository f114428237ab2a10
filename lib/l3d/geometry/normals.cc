#include <l3d/geometry/normals.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>

namespace l3d {
namespace {

using index_list = std::vector<std::uint32_t>;

/// Calls `action` with each of the arrays that have an entry for every vertex.
template <class Action>
void for_each_vertex_array(mesh_data& data, Action action) {
  for_each_array(
      [&](auto& values) {
        if (!values.empty()) action(values);
      },
      data);
}

/// Replaces the vertices with those that `sources` lists.
void gather_vertices(mesh_data& data, const index_list& sources) {
  for_each_vertex_array(data, [&]<class Value>(std::vector<Value>& values) {
    std::vector<Value> gathered(sources.size());
    std::ranges::transform(sources, gathered.begin(), [&](std::uint32_t source) { return values[source]; });
    values = std::move(gathered);
  });
}

/// The corners of a mesh's triangles, grouped by their position in space. Corner c belongs to face c / 3.
class corner_table {
 public:
  /// `data` must be welded, and have no normals.
  explicit corner_table(const mesh_data& data) : data_{data}, place_of_vertex_(data.positions.size()) {
    starts_.resize(number_places() + 1);
    corners_.resize(data.indices.size());
    for (std::uint32_t corner = 0; corner < corners_.size(); ++corner) ++starts_[place_of(corner)];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (auto corner = static_cast<std::uint32_t>(corners_.size()); corner-- > 0;) {
      corners_[--starts_[place_of(corner)]] = corner;
    }
  }

  std::size_t place_count() const { return starts_.size() - 1; }
  std::uint32_t place_of(std::uint32_t corner) const { return place_of_vertex_[data_.indices[corner]]; }
  point position_of(std::uint32_t corner) const { return data_.positions[data_.indices[corner]].as_point(); }
  std::span<const std::uint32_t> corners_at(std::size_t place) const {
    return {corners_.data() + starts_[place], corners_.data() + starts_[place + 1]};
  }

  static std::uint32_t next(std::uint32_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }
  static std::uint32_t previous(std::uint32_t corner) { return corner % 3 == 0 ? corner + 2 : corner - 1; }

 private:
  std::size_t number_places() {
    const std::size_t count = data_.positions.size();
    int arrays = 0;
    for_each_array([&](const auto& values) { arrays += values.empty() ? 0 : 1; }, data_);
    if (arrays == 1) {
      std::iota(place_of_vertex_.begin(), place_of_vertex_.end(), 0U);
      return count;
    }
    return meshopt_generateVertexRemap(place_of_vertex_.data(), nullptr, count, data_.positions.data(), count,
                                       sizeof(float3));
  }

  const mesh_data& data_;
  index_list place_of_vertex_, starts_, corners_;
};

/// Divides the faces around one position into fans: runs of faces with no sharp edge between them.
class fan_finder {
 public:
  struct wedge {
    std::uint32_t corner;
    std::uint32_t fan;  ///< Leads, perhaps by way of others, to the wedge that stands for the whole fan.
    vector normal;      ///< Of its face; zero if that has no area.
    double weight;      ///< Its angle, so that a normal does not depend on how a face was cut into triangles.
  };

  // The margin keeps faces that meet at just the crease angle from falling either way by rounding.
  fan_finder(const corner_table& table, angle crease)
      : table_{table}, least_dot_{cos(std::clamp(crease, 0_deg, 180_deg)) - 1e-6} {}

  /// The wedges at `place`, with those of each fan next to each other.
  std::span<const wedge> fans_at(std::size_t place) {
    wedges_.clear();
    for (const std::uint32_t corner : table_.corners_at(place)) wedges_.push_back(wedge_at(corner));
    if (!all_smooth()) join_across_smooth_edges();
    return wedges_;
  }

 private:
  wedge wedge_at(std::uint32_t corner) const {
    const point tip = table_.position_of(corner);
    const vector a = table_.position_of(corner_table::next(corner)) - tip;
    const vector b = table_.position_of(corner_table::previous(corner)) - tip;
    const vector normal = cross(a, b);
    const double area = length(normal);
    if (!std::isnormal(area)) return {corner, 0, {}, 0};
    const auto cosine = static_cast<float>(dot(a, b) / std::sqrt(dot(a, a) * dot(b, b)));
    return {corner, 0, normal * (1 / area), std::max(std::acos(std::clamp(cosine, -1.0F, 1.0F)), 1e-6F)};
  }

  /// The common case: normals within half the crease angle of one of them are within the whole of each other.
  bool all_smooth() const {
    const double least = std::sqrt(std::max(0.0, (1 + least_dot_) / 2));
    return std::ranges::all_of(wedges_, [&](const wedge& w) { return dot(w.normal, wedges_[0].normal) >= least; });
  }

  void join_across_smooth_edges() {
    edges_.clear();
    for (std::uint32_t i = 0; i < wedges_.size(); ++i) {
      wedges_[i].fan = i;
      if (wedges_[i].weight == 0) continue;
      edges_.emplace_back(table_.place_of(corner_table::next(wedges_[i].corner)), i);
      edges_.emplace_back(table_.place_of(corner_table::previous(wedges_[i].corner)), i);
    }
    std::ranges::sort(edges_);
    for (std::size_t i = 1; i < edges_.size(); ++i) {
      // Looking back over a few finds the true neighbour where more than two faces share an edge.
      for (std::size_t back = 1; back <= std::min<std::size_t>(i, 3); ++back) {
        if (edges_[i - back].first == edges_[i].first) join_if_smooth(edges_[i - back].second, edges_[i].second);
      }
    }
    for (std::uint32_t i = 0; i < wedges_.size(); ++i) wedges_[i].fan = fan_of(i);
    std::ranges::sort(wedges_, {}, &wedge::fan);
  }

  void join_if_smooth(std::uint32_t a, std::uint32_t b) {
    if (dot(wedges_[a].normal, wedges_[b].normal) >= least_dot_) wedges_[fan_of(b)].fan = fan_of(a);
  }

  std::uint32_t fan_of(std::uint32_t i) {
    while (wedges_[i].fan != i) i = wedges_[i].fan = wedges_[wedges_[i].fan].fan;
    return i;
  }

  const corner_table& table_;
  double least_dot_;
  std::vector<wedge> wedges_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> edges_;  ///< The place at the other end, and the wedge.
};

/// The vertices of a mesh after those on sharp edges have been split.
class split_vertices {
 public:
  explicit split_vertices(const mesh_data& data)
      : indices(data.indices.size()), old_indices_{data.indices}, copies_until_(data.positions.size()) {}

  void add(std::span<const fan_finder::wedge> fan) {
    vector sum;
    for (const auto& wedge : fan) sum += wedge.normal * wedge.weight;
    const float3 normal = sum == vector{} ? vector{0, 0, 1} : normalized(sum);

    const std::size_t first_of_fan = sources.size();
    for (const auto& wedge : fan) {
      const std::uint32_t source = old_indices_[wedge.corner];
      if (copies_until_[source] <= first_of_fan) {
        sources.push_back(source);
        normals.push_back(normal);
        copies_until_[source] = static_cast<std::uint32_t>(sources.size());
      }
      indices[wedge.corner] = copies_until_[source] - 1;
    }
  }

  index_list sources, indices;
  std::vector<float3> normals;

 private:
  const index_list& old_indices_;
  index_list copies_until_;  ///< For each old vertex, one more than the index of its latest copy.
};

}  // namespace

mesh_data welded(mesh_data data) {
  complete(data);
  if (data.indices.empty()) return data;

  // Vertices are compared bit by bit, and adding 0 turns −0 into 0.
  for (std::vector<float3>* values : {&data.positions, &data.normals}) {
    for (float3& value : *values) value = value.as_vector() + vector{};
  }
  std::vector<meshopt_Stream> streams;
  for_each_vertex_array(
      data, [&](const auto& values) { streams.push_back({values.data(), sizeof values[0], sizeof values[0]}); });
  index_list renamed(data.positions.size());
  index_list sources(meshopt_generateVertexRemapMulti(renamed.data(), data.indices.data(), data.indices.size(),
                                                      renamed.size(), streams.data(), streams.size()));
  for (std::uint32_t& index : data.indices) {
    sources[renamed[index]] = index;
    index = renamed[index];
  }
  gather_vertices(data, sources);
  return data;
}

mesh_data unwelded(mesh_data data) {
  complete(data);
  gather_vertices(data, data.indices);
  std::ranges::iota(data.indices, 0U);
  return data;
}

mesh_data with_normals(mesh_data data, angle crease) {
  if (data.kind != primitive::triangles) return data;
  data.normals = std::vector<float3>{};
  data = welded(std::move(data));
  if (data.indices.empty()) return data;

  const corner_table table{data};
  fan_finder finder{table, crease};
  split_vertices split{data};
  for (std::size_t place = 0; place < table.place_count(); ++place) {
    const auto wedges = finder.fans_at(place);
    for (auto first = wedges.begin(); first != wedges.end();) {
      const auto last = std::find_if(first, wedges.end(), [&](const auto& wedge) { return wedge.fan != first->fan; });
      split.add({first, last});
      first = last;
    }
  }
  gather_vertices(data, split.sources);
  data.indices = std::move(split.indices);
  data.normals = std::move(split.normals);
  return data;
}

}  // namespace l3d
