#pragma once

#include <l3d/raster/tiled/placed_draw.h>

#include <cstdint>
#include <span>
#include <vector>

namespace l3d::tiled {

/// Those of a vector of consecutive triangles that touch one tile. Bins hold nothing more: it is quicker to transform
/// a triangle again than to write it to memory and read it back.
struct run {
  std::uint32_t draw;
  std::uint32_t first_triangle;
  std::uint16_t lanes;  ///< One bit for each triangle. None means the first alone, which must be clipped.
  std::uint16_t tile;
};

/// A place in the sequence of all triangles of all draw calls.
struct triangle_cursor {
  std::uint32_t call = 0, triangle = 0;
};

/// One thread's share of the bins. It bins a chunk of the sequence at a time, and then sorts that by tile.
struct bins {
  bins();
  void clear();

  /// Moves `unsorted` to `runs`, keeping the order within each tile. Returns the chunk's place in `starts`.
  std::size_t sort_chunk(int tile_count);

  std::span<const run> runs_of(std::size_t chunk_start, int tile) const {
    return {runs.data() + starts[chunk_start + tile], runs.data() + starts[chunk_start + tile + 1]};
  }

  std::vector<placed_draw> draws;
  std::vector<run> unsorted, runs;
  std::vector<std::uint32_t> starts;
};

/// When the bins hold this much they are drawn and emptied, so their memory has a limit.
inline constexpr std::size_t most_binned_runs = 1 << 20;
inline constexpr std::size_t most_binned_chunks = 256;

struct binned_chunk {
  const bins* owner;
  std::size_t start;
};

struct binning_job {
  const draw_list& list;
  const frame_plan& plan;
  int tiles_across;
  triangle_cursor begin, end;
};

/// The first stage: finds the triangles that may be seen, and adds a run to `out.unsorted` for each tile they touch.
void bin_triangles(const binning_job& job, bins& out);

}  // namespace l3d::tiled
