#pragma once

#include <l3d/math/box_2d.h>
#include <l3d/scene/node.h>

#include <memory>
#include <span>
#include <vector>

namespace l3d {

class sight;

/// A group of rooms, of which only those are drawn that can be seen through a chain of doorways.
///
/// A child is a *sector* once a portal leads to it. It must be closed, but for its portals, to an eye anywhere in the
/// open space inside its bounds. Any other child may move from room to room, and is drawn with those that it reaches
/// into. An eye that is in no sector sees them all, as does one for which walls hide nothing.
class sector_group : public group_node {
 public:
  struct portal {
    std::vector<point> corners;
    bool open = true;  ///< Nothing is seen through one that is shut.
  };

  /// A sector, and the pixels in which it may be seen.
  struct glimpse {
    const node* sector = nullptr;
    box_2d window;
  };

  sector_group();
  ~sector_group() override;

  /// Joins two children by an opening that lies within the hull of `corners`. The portal lasts as long as the group.
  /// Throws unless there are three or more corners, all finite.
  portal& join(const node& one, const node& other, std::span<const point> corners);

  /// The same for a window or an outer door, through which anything may be seen.
  portal& open_to_outside(const node& sector, std::span<const point> corners);

  /// What the portals let `view` see, if the group is placed by `to_world`. It is empty if they hide nothing.
  std::vector<glimpse> glimpses(const sight& view, const matrix& to_world = {}) const;

  void show(showing& shown) const override;

 private:
  class network;
  std::unique_ptr<network> network_;
};

/// Sorts a level, such as a loaded model, by the names of its nodes. Each whose name starts with "sector" is one, with
/// all that is below it. Each whose name starts with "portal" is not drawn, and its vertices join the sectors at its
/// middle; if there is only one, it leads outside. Capitals make no difference. The nodes are shared, not copied.
/// Throws if no node is a sector, or if a portal has no triangles or lies at no sector.
std::shared_ptr<sector_group> sectors_of(node& level);

}  // namespace l3d
