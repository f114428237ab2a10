// Nothing stands between a hole's first corner and the last corner that was passed over the floor below it.

#include <list>
#include <map>

#include "l3d/geometry/sweeping/swept_corner.h"

namespace l3d {
namespace {

using chain = std::list<std::uint32_t>;

/// Where a slit may end. A corner can have one on either side, and they must keep their order round it.
struct slit_end {
  chain::iterator place;
  bool faces_down;
};

/// Moves the hole into `whole`, and returns where the way round it comes back to its `first` corner.
chain::iterator let_in(chain& hole, chain::iterator first, chain& whole, const slit_end& end) {
  hole.splice(hole.end(), hole, hole.begin(), first);
  const auto last = hole.insert(hole.end(), *first);
  hole.insert(end.faces_down ? hole.begin() : hole.end(), *end.place);
  whole.splice(end.faces_down ? end.place : std::next(end.place), hole);
  return last;
}

}  // namespace

index_ring join_by_slits(const ringed_polygon& polygon) {
  std::vector<chain> chains(polygon.rings.size());
  std::vector<chain::iterator> places(polygon.points.size());
  for (std::size_t ring = 0; ring < chains.size(); ++ring) {
    for (const std::uint32_t i : polygon.rings[ring]) places[i] = chains[ring].insert(chains[ring].end(), i);
  }

  chain& whole = chains.front();
  std::multimap<swept_edge, slit_end> floors;
  std::vector<decltype(floors)::iterator> floor_from(polygon.points.size());
  for (const swept_corner& here : swept_corners(polygon)) {
    if (here.ends_floor) floors.erase(floor_from[here.previous]);
    const auto above = floors.upper_bound({here.at, here.at});
    slit_end outside{whole.begin(), false};
    slit_end& below = above == floors.begin() ? outside : std::prev(above)->second;

    const auto place = places[here.index];
    const bool starts_hole = here.ring > 0 && !chains[here.ring].empty();
    const auto underside = starts_hole ? let_in(chains[here.ring], place, whole, below) : place;
    if (here.has_inside_below) below = {underside, true};
    if (here.starts_floor) floor_from[here.index] = floors.insert({{here.at, here.next_at}, {place, false}});
  }
  return {whole.begin(), whole.end()};
}

}  // namespace l3d
