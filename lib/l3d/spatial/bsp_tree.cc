#include <l3d/error.h>
#include <l3d/spatial/bsp_tree.h>
#include <l3d/spatial/mesh_bvh.h>

#include <algorithm>
#include <cmath>
#include <format>
#include <limits>
#include <utility>

namespace l3d {
namespace {

/// What is left of a triangle after some cuts. It is convex.
struct fragment {
  std::size_t triangle;
  std::vector<point> corners;
};

color blend_of(const color& a, const color& b, double t) {
  return to_color(lerp(rgb{a}, rgb{b}, t), std::lerp(a.a, b.a, t) / 255);
}
float3 blend_of(const float3& a, const float3& b, double t) { return lerp(a.as_point(), b.as_point(), t); }
texture_coordinate blend_of(const texture_coordinate& a, const texture_coordinate& b, double t) {
  return {std::lerp(a.u, b.u, t), std::lerp(a.v, b.v, t)};
}
tangent blend_of(const tangent& a, const tangent& b, double t) {
  return {blend_of(a.direction, b.direction, t), a.hand};
}

/// Adds a vertex with the normal, colour and so on that a triangle of `whole` has at `p`.
void add_vertex_at(const point& p, std::size_t triangle, const mesh_data& whole, mesh_data& part) {
  const auto [a, b, c] = corners_of(whole, triangle);
  const vector normal = cross(b - a, c - a);
  const double u = dot(cross(p - a, c - a), normal) / dot(normal, normal);
  const double v = dot(cross(b - a, p - a), normal) / dot(normal, normal);
  for_each_array(
      [&](const auto& from, auto& to) {
        if (from.empty()) return;
        const auto corner = [&](std::size_t k) { return from[whole.indices[3 * triangle + k]]; };
        to.push_back(
            blend_of(blend_of(corner(0), corner(1), v < 1 ? std::clamp(u / (1 - v), 0.0, 1.0) : 0), corner(2), v));
      },
      whole, part);
  part.positions.back() = p;
}

class bsp_builder {
 public:
  explicit bsp_builder(const mesh& geometry)
      : whole_{geometry.data()},
        thickness_{1e-6 * length(geometry.bounds().size()) +
                   std::numeric_limits<float>::epsilon() * distance({}, geometry.bounds().center())},
        cuts_left_{15 * std::ssize(whole_.indices) / 3 + 100'000} {}

  // [build]
  /// Returns the number of the partition that it makes, or `leaf` if there is nothing to divide.
  int build(std::vector<fragment> pieces, int leaf, int depth) {
    if (pieces.empty()) return leaf;
    require_within_limits(depth);
    const auto [divider, source] = best_divider(pieces);
    std::vector<fragment> in_front, behind, on_it;
    for (fragment& piece : pieces) {
      const sides found = &piece == source ? sides{} : sides_of(piece, divider);
      if (found.front && found.back) {
        --cuts_left_;
        in_front.push_back(part_of(piece, divider, 1));
        behind.push_back(part_of(piece, divider, -1));
      } else {
        (found.front ? in_front : found.back ? behind : on_it).push_back(std::move(piece));
      }
    }
    pieces = std::vector<fragment>{};

    const auto number = static_cast<int>(partitions.size());
    partitions.push_back({divider, mesh_of(on_it)});
    const int front = build(std::move(in_front), bsp_tree::open_leaf, depth + 1);
    const int back = build(std::move(behind), bsp_tree::solid_leaf, depth + 1);
    join(partitions[number], front, back);
    return number;
  }
  // [/build]

  std::vector<bsp_tree::partition> partitions;

 private:
  struct sides {
    bool front = false, back = false;
  };

  struct choice {
    plane divider;
    const fragment* source = nullptr;  ///< The piece whose plane it is.
  };

  /// Positive in front, and 0 for what lies within the plane's thickness.
  double height_of(const point& p, const plane& divider) const {
    const double height = divider.signed_distance(p);
    return std::abs(height) > thickness_ ? height : 0;
  }

  sides sides_of(const fragment& piece, const plane& divider) const {
    sides found;
    for (const point& p : piece.corners) {
      found.front |= height_of(p, divider) > 0;
      found.back |= height_of(p, divider) < 0;
    }
    return found;
  }

  // [cut]
  /// The part in front of the plane, or with `side` −1 the part behind it.
  fragment part_of(const fragment& piece, const plane& divider, double side) const {
    fragment part{piece.triangle};
    point from = piece.corners.back();
    for (const point& to : piece.corners) {
      const double before = side * height_of(from, divider), after = side * height_of(to, divider);
      if (before * after < 0) part.corners.push_back(lerp(from, to, before / (before - after)));
      if (after >= 0) part.corners.push_back(to);
      from = to;
    }
    return part;
  }
  // [/cut]

  // [choose]
  double cost_of(const choice& tried, std::span<const fragment> pieces) const {
    constexpr double cost_of_a_cut = 4;
    double in_front = 0, behind = 0, cuts = 0;
    for (const fragment& piece : pieces) {
      const sides found = sides_of(piece, tried.divider);
      in_front += found.front;
      behind += found.back;
      cuts += found.front && found.back;
    }
    // Only a face can say which of its sides is solid, so no other plane may end in a leaf.
    if (!tried.source && std::min(in_front, behind) == cuts) return box::infinity;
    return cost_of_a_cut * cuts + std::abs(in_front - behind);
  }
  // [/choose]

  choice best_divider(std::span<const fragment> pieces) const {
    constexpr std::size_t faces_tried = 12, many = 64;
    std::vector<choice> choices;
    for (std::size_t i = 0; i < pieces.size(); i += pieces.size() / faces_tried + 1) {
      const auto [a, b, c] = corners_of(whole_, pieces[i].triangle);
      choices.push_back({{a, b, c}, &pieces[i]});
    }
    // No face of a convex solid has anything in front of it, so a plane through the middle is needed to halve one.
    if (pieces.size() > many) {
      vector sum;
      for (const fragment& piece : pieces) sum += box_around(piece.corners).center() - point{};
      const point middle = point{} + sum / static_cast<double>(pieces.size());
      for (const vector& axis : {vector{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}) choices.push_back({{middle, axis}});
    }
    std::vector<double> costs;
    costs.reserve(choices.size());
    for (const choice& each : choices) costs.push_back(cost_of(each, pieces));
    return choices[std::ranges::min_element(costs) - costs.begin()];
  }

  mesh mesh_of(std::span<const fragment> pieces) const {
    mesh_data faces;
    for (const fragment& piece : pieces) {
      const auto first = static_cast<std::uint32_t>(faces.positions.size());
      for (const point& p : piece.corners) add_vertex_at(p, piece.triangle, whole_, faces);
      for (std::uint32_t last = first + 2; last < faces.positions.size(); ++last) {
        faces.indices.insert(faces.indices.end(), {first, last - 1, last});
      }
    }
    return mesh{std::move(faces)};
  }

  void join(bsp_tree::partition& at, int front, int back) const {
    at.front = front;
    at.back = back;
    at.bounds = at.faces.bounds();
    for (const int side : {front, back}) {
      if (side >= 0) at.bounds.include(partitions[side].bounds);
    }
  }

  void require_within_limits(int depth) const {
    if (cuts_left_ < 0) throw error{"bsp_tree: the triangles cut each other into too many pieces"};
    if (depth > bsp_tree::max_depth)
      throw error{std::format("bsp_tree: it would be over {} deep", bsp_tree::max_depth)};
  }

  const mesh_data& whole_;
  double thickness_;
  std::ptrdiff_t cuts_left_;
};

}  // namespace

bsp_tree::bsp_tree(const mesh& geometry) {
  if (geometry.data().kind != primitive::triangles) throw error{"bsp_tree: the mesh is not of triangles"};
  std::vector<fragment> pieces;
  for (std::size_t triangle = 0; triangle < geometry.primitive_count(); ++triangle) {
    const triangle_corners corners = corners_of(geometry.data(), triangle);
    if (std::isnormal(length(face_normal(corners)))) pieces.push_back({triangle, {corners.begin(), corners.end()}});
  }
  bsp_builder builder{geometry};
  builder.build(std::move(pieces), open_leaf, 1);
  partitions_ = std::move(builder.partitions);
}

// [is-solid]
bool bsp_tree::is_solid(const point& p) const {
  int number = partitions_.empty() ? open_leaf : 0;
  while (number >= 0) {
    const partition& at = partitions_[number];
    number = at.divider.signed_distance(p) > 0 ? at.front : at.back;
  }
  return number == solid_leaf;
}
// [/is-solid]

}  // namespace l3d
