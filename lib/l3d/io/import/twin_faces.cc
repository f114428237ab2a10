#include <l3d/io/import/twin_faces.h>
#include <l3d/scene/paths.h>

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <set>
#include <unordered_map>
#include <vector>

namespace l3d::io {
namespace {

class face {
 public:
  face(const mesh_data& data, std::size_t number) {
    for (std::size_t i = 0; i < 3; ++i) corners_[i] = data.positions[data.indices[3 * number + i]].as_point();
  }

  vector normal() const { return normalized(cross(corners_[1] - corners_[0], corners_[2] - corners_[0])); }

  /// A hash of the edge that leaves corner `i`. Negated, it is that of the same edge run backward.
  std::uint64_t edge(std::size_t i) const { return hash(corners_[i]) - hash(corners_[(i + 1) % 3]); }

 private:
  static std::uint64_t hash(const point& p) {
    std::uint64_t mixed = 0;
    for (const double value : {p.x, p.y, p.z})
      mixed =
          std::rotl((mixed ^ std::bit_cast<std::uint64_t>(value + 0.0)) * 0x9e3779b97f4a7c15, 29) * 0x9e3779b97f4a7c15;
    return mixed;
  }

  std::array<point, 3> corners_;
};

const mesh& mesh_of(const object_node* part) { return part->shape().standard_mesh(); }

std::vector<object_node*> two_sided_parts(const group_node& group) {
  std::vector<object_node*> parts;
  for (const auto& child : group.children()) {
    if (child->kind() != node_kind::object) continue;
    auto* const part = static_cast<object_node*>(child.get());
    if (part->material().cull == culling::none && !part->shape().curved() && part->counts().triangles > 0)
      parts.push_back(part);
  }
  return parts;
}

/// A twin runs an edge backward and faces the other way. It need not be the same triangle: the two sides of a polygon
/// may have been cut up differently. A few faces of each part stand for the rest.
void cull_twinned_parts(const std::vector<object_node*>& parts) {
  constexpr std::size_t samples_per_part = 16;
  struct sample {
    std::size_t part, number;
    vector normal;
  };
  std::unordered_map<std::uint64_t, std::vector<sample>> by_backward_edge;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    const mesh& shape = mesh_of(parts[part]);
    const std::size_t count = std::min(samples_per_part, shape.primitive_count());
    for (std::size_t number = 0; number < count; ++number) {
      const face chosen{shape.data(), number * shape.primitive_count() / count};
      for (std::size_t i = 0; i < 3; ++i) {
        std::vector<sample>& sharers = by_backward_edge[-chosen.edge(i)];
        if (sharers.size() < 8) sharers.push_back({part, number, chosen.normal()});  // Copies of a part may be many.
      }
    }
  }

  std::vector<std::bitset<samples_per_part>> twinned(parts.size());
  for (std::size_t part = 0; part < parts.size(); ++part) {
    const mesh& shape = mesh_of(parts[part]);
    for (std::size_t number = 0; number < shape.primitive_count(); ++number) {
      const face other{shape.data(), number};
      for (std::size_t i = 0; i < 3; ++i) {
        const auto found = by_backward_edge.find(other.edge(i));
        if (found == by_backward_edge.end()) continue;
        for (const sample& each : found->second) {
          if (each.part != part && dot(each.normal, other.normal()) < -0.99) twinned[each.part].set(each.number);
        }
      }
    }
  }

  for (std::size_t part = 0; part < parts.size(); ++part) {
    const std::size_t count = std::min(samples_per_part, mesh_of(parts[part]).primitive_count());
    if (4 * twinned[part].count() >= 3 * count) parts[part]->material().cull = culling::back;
  }
}

}  // namespace

void cull_twinned_faces(node& root) {
  std::set<std::vector<object_node*>> done;  // Some importers copy a group for each of its instances.
  for_each_node(root, [&done](const node& each) {
    if (each.as_group() == nullptr) return;
    const std::vector<object_node*> parts = two_sided_parts(*each.as_group());
    if (parts.size() > 1 && done.insert(parts).second) cull_twinned_parts(parts);
  });
}

}  // namespace l3d::io
