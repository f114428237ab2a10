#pragma once

#include <l3d/io/models/assimp_import.h>
#include <l3d/io/models/ply/header.h>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

struct aiMesh;

namespace l3d::io {

/// What we must know of a property. The values of those after `indices` are kept.
enum class ply_role { none, indices, strips, places, x, y, z, red, green, blue, face_red, face_green, face_blue };

std::vector<ply_role> roles_of(const ply_element& element, const ply_header& header);

/// The values that assimp would drop, round or misread. They are noted while the rows are checked, and put back after.
class ply_values {
 public:
  void add_face(std::size_t corners) { corner_counts_.push_back(corners); }
  void add(ply_role role, double value) {
    if (role > ply_role::indices) column(role).push_back(value);
  }

  /// Gives the faces before the latest a colour if they have none.
  void fill_in_face_colors(bool on_scale_to_255);

  /// Mends the mesh that assimp made of the same rows, and returns what a mesh cannot hold.
  assimp_extras mend(aiMesh& shape) &&;

 private:
  using three_columns = std::span<const std::vector<double>, 3>;

  std::vector<double>& column(ply_role role) { return columns_[static_cast<std::size_t>(role)]; }
  three_columns columns_from(ply_role first) { return three_columns{&column(first), 3}; }

  std::vector<color> corner_colors(bool vertices_have_colors);
  std::vector<texture_coordinate> corner_places();

  std::array<std::vector<double>, static_cast<std::size_t>(ply_role::face_blue) + 1> columns_;
  std::vector<std::uint32_t> corner_counts_;
};

/// Ends a triangle strip, in the values of `ply_role::strips`.
inline constexpr double end_of_strip = -1;

}  // namespace l3d::io
