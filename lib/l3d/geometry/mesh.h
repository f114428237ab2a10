#pragma once

#include <l3d/color.h>
#include <l3d/math/box.h>
#include <l3d/math/point.h>
#include <concepts>
#include <utility>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace l3d {

/// A position or normal as a mesh stores it: floats, at half the size of a `point`.
struct float3 {
  float x = 0, y = 0, z = 0;

  constexpr float3() = default;
  constexpr float3(double x, double y, double z)
      : x{static_cast<float>(x)}, y{static_cast<float>(y)}, z{static_cast<float>(z)} {}
  constexpr float3(const point& p) : float3{p.x, p.y, p.z} {}
  constexpr float3(const vector& v) : float3{v.x, v.y, v.z} {}

  constexpr point as_point() const { return {x, y, z}; }
  constexpr vector as_vector() const { return {x, y, z}; }
  friend constexpr bool operator==(const float3&, const float3&) = default;
};

/// A place on a texture: (0, 0) is its bottom left corner and (1, 1) its top right.
struct texture_coordinate {
  float u = 0, v = 0;

  constexpr texture_coordinate() = default;
  constexpr texture_coordinate(double u, double v) : u{static_cast<float>(u)}, v{static_cast<float>(v)} {}
  friend constexpr bool operator==(const texture_coordinate&, const texture_coordinate&) = default;
};

/// The way along a surface in which u grows. v grows along `cross(normal, direction) · hand`, where `hand` is ±1.
struct tangent {
  float3 direction;
  float hand = 1;

  friend constexpr bool operator==(const tangent&, const tangent&) = default;
};

/// What a mesh is made of. The value is the number of indices in one.
enum class primitive { points = 1, lines = 2, triangles = 3 };

/// The arrays of a mesh while it is being built. Each optional one is empty or has one entry for each position.
struct mesh_data {
  std::vector<float3> positions{};
  std::vector<float3> normals{};  ///< Without them, triangles are lit as flat faces, and lines and points are unlit.
  std::vector<texture_coordinate> texture_coordinates{};
  std::vector<color> colors{};           ///< These multiply the material's colour and opacity.
  std::vector<std::uint32_t> indices{};  ///< Fronts wind counter-clockwise. If empty, positions are taken in order.
  primitive kind = primitive::triangles;
  std::vector<texture_coordinate> second_texture_coordinates{};  ///< For a light map, or any map that asks for them.
  std::vector<tangent> tangents{};  ///< For normal maps. Without them, the texture coordinates give the directions.

  /// Empties the arrays, and keeps their memory.
  void clear();
};

/// Calls `visit` with the positions of all the meshes, then with their normals, and so on through every array that has
/// an entry for each vertex.
template <class Visit, class... Meshes>
void for_each_array(Visit&& visit, Meshes&... meshes) {
  visit(meshes.positions...);
  visit(meshes.normals...);
  visit(meshes.texture_coordinates...);
  visit(meshes.colors...);
  visit(meshes.second_texture_coordinates...);
  visit(meshes.tangents...);
}

/// Fills in `indices` if there are none, and throws where the constructor of `mesh` would.
void complete(mesh_data& data);

/// The smallest box around those of the positions that are finite.
box finite_bounds(const std::vector<float3>& positions);

class deformation;

/// Checked, unchanging geometry. Copies share one set of arrays, so a mesh is cheap to pass around and to keep.
/// Geometry that changes is a new mesh each frame; see `rig` and `mesh_pool`.
class mesh {
 public:
  mesh() : mesh{mesh_data{}} {}

  /// Throws if an index is out of range, an array has the wrong length, or the last primitive is incomplete.
  explicit mesh(mesh_data data);

  /// Here `indices` is always filled in.
  const mesh_data& data() const { return shared_->rest ? deformed_data() : shared_->data; }

  /// The mesh that a `rig` made this one from, or else this one. They differ only in positions, normals and tangents,
  /// which are not worked out until `data` is called. So ask `rest()` for anything else.
  const mesh& rest() const { return shared_->rest ? *shared_->rest : *this; }

  primitive kind() const { return rest().shared_->data.kind; }
  std::size_t primitive_count() const { return rest().shared_->data.indices.size() / static_cast<std::size_t>(kind()); }

  /// Holds every finite position: tightly, unless a `rig` made the mesh.
  const box& bounds() const { return shared_->bounds; }

  /// The same for all copies. A cache of what is derived from a mesh watches it through a `weak_ptr`.
  std::shared_ptr<const void> identity() const { return shared_; }
  friend bool operator==(const mesh&, const mesh&) = default;

 private:
  friend class deformation;
  friend class mesh_pool;

  struct contents {
    explicit contents(mesh_data unchecked);

    const mesh* rest = nullptr;  ///< If it is set, this is the base of a `deformation`.
    mutable mesh_data data;
    box bounds;
  };

  const mesh_data& deformed_data() const;

  template <std::same_as<contents> Contents>  // A template, so that braces always mean a `mesh_data`.
  explicit mesh(std::shared_ptr<Contents> made) : shared_{std::move(made)} {}

  std::shared_ptr<const contents> shared_;
};

}  // namespace l3d
