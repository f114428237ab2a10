#pragma once

// A rig, laid out for SIMD. Vertices go in blocks of sixteen, with one row of sixteen numbers for each coordinate.
// Neighbours in a mesh mostly hang on the same few joints, so a block lists only the joints and targets that move it,
// and no lane ever has to look up a matrix of its own.

#include <l3d/geometry/deforming/recycler.h>
#include <l3d/geometry/rig.h>

#include <array>

namespace l3d {

inline constexpr std::size_t block_size = 16;

struct alignas(64) block_row : std::array<float, block_size> {};

/// Rows of numbers that only some blocks have. Each entry belongs to a joint or a target.
struct sparse_rows {
  std::vector<std::size_t> starts{0};  ///< The entries of block b are those from `starts[b]` to `starts[b + 1]`.
  std::vector<std::uint32_t> owners;
  std::vector<block_row> rows;
};

struct rig_layout {
  rig_layout(mesh unposed, const rig_data& data);

  std::size_t block_count() const { return (rest.data().positions.size() + block_size - 1) / block_size; }
  bool has_tangents() const { return quads > 2; }

  mesh rest;
  l3d::skinning skinning;
  std::vector<std::string> target_names;
  std::vector<std::uint32_t> joints;  ///< A joint's place here is its slot. One more slot, the last, never moves.

  std::size_t quads;               ///< For each vertex: position and u, normal and v, and perhaps tangent and hand.
  std::vector<block_row> rows;     ///< Four for each quad of each block.
  sparse_rows weights;             ///< One row in an entry, whose owner is a slot.
  sparse_rows offsets;             ///< Three rows for each quad in an entry, whose owner is a target.
  std::vector<box> slot_bounds;    ///< Around the vertices that each slot moves.
  std::vector<box> target_bounds;  ///< Around each target's offsets.

  recycler spare;
};

}  // namespace l3d
