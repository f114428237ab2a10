#pragma once

#include <l3d/scene/node.h>
#include <l3d/spatial/capsule.h>

#include <optional>

namespace l3d {

// Collisions with the triangles at or below a node, in the space of its parent. Both sides of a triangle are solid,
// whatever its material, and curved shapes count as their standard meshes. Hidden nodes are not there; for a wall
// that no camera sees, take it off all layers. Each function throws if the capsule is not valid or the move not finite.

struct scene_contact : contact {
  const object_node* object = nullptr;
};

/// The first thing that the capsule touches on its way.
std::optional<scene_contact> sweep(const capsule& body, const vector& move, const node& obstacles);

/// Whether it touches any triangle. Something that lies wholly inside a solid does not.
bool overlaps(const capsule& body, const node& obstacles);
bool overlaps(const box& bounds, const node& obstacles);

/// The capsule, moved out of what it overlaps, as far as there is room.
capsule pushed_out(capsule body, const node& obstacles);

/// The capsule after as much of the move as it can make, sliding along what is in its way. It ends a thousandth of its
/// radius clear of that. A slope steeper than `steepest` does not lift it, but turns it aside as a wall would.
capsule slide(capsule body, const vector& move, const node& obstacles, angle steepest = 90_deg);

}  // namespace l3d
