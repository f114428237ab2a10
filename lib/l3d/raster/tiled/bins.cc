#include <l3d/raster/tiled/bins.h>

#include <numeric>

namespace l3d::tiled {

bins::bins() {
  // Address space only, until it is used. With it, no frame has to wait for a vector to grow.
  draws.reserve(1 << 16);
  unsorted.reserve(1 << 18);
  runs.reserve(most_binned_runs);
  starts.reserve(1 << 19);
}

void bins::clear() {
  draws.clear();
  unsorted.clear();
  runs.clear();
  starts.clear();
}

std::size_t bins::sort_chunk(int tile_count) {
  const std::size_t chunk_start = starts.size();
  starts.resize(chunk_start + tile_count + 2);
  const std::span<std::uint32_t> table = std::span{starts}.subspan(chunk_start);

  // A counting sort. The counts are offset by two, so that filling the bins turns their starts into what is wanted.
  table[0] = static_cast<std::uint32_t>(runs.size());
  for (const run& each : unsorted) ++table[each.tile + 2];
  std::partial_sum(table.begin(), table.end(), table.begin());
  runs.resize(table.back());
  for (const run& each : unsorted) runs[table[each.tile + 1]++] = each;
  unsorted.clear();
  return chunk_start;
}

}  // namespace l3d::tiled
