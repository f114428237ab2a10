#pragma once

#include <l3d/scene/node.h>
#include <l3d/standard.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace l3d {

// Questions about a scene graph. None of them expands shared subtrees without bound.
// Answers are in the space of the root's parent: in world space, if the root is a world.

/// The nodes from a root down to one of its descendants. A node may have many instances; a path names one.
using node_path = std::vector<const node*>;

/// The product of the transforms down the path. Under m2, m4 and m5 it is m2·m4·m5.
matrix composite(const node_path& path);

/// The first path, depth first, to a node that `wanted` accepts; or an empty path.
node_path find_path(const node& root, const std::function<bool(const node&)>& wanted);
node_path find_path(const node& root, const node& wanted);

/// Instances of objects are numbered from 1, depth first; `rasterizer_3d::id_at` reports these numbers.
/// The path is empty if there is no such instance.
node_path find_instance(const node& root, std::uint64_t id);

/// The first camera, or the first of that name, where its transforms put it.
std::optional<camera> find_camera(const node& root, std::string_view name = {});

inline constexpr std::size_t max_lights = 4096;

/// Whether it has more than `max_lights` instances of lights. One ambient light does not count, as a scene file gets
/// one without asking.
bool has_too_many_lights(const node& root);

/// Appends each light that is seen on `layers`, where its transforms put it. Throws if there are too many.
void collect_lights(const node& root, std::vector<light>& lights, layer_set layers = all_layers);

/// The smallest box around the vertices, or around the bounds of curved shapes. Where that would take looking at more
/// than about twenty million of them, the rest are allowed for by their `bounds()`. What is scaled to nothing is left
/// out.
box tight_bounds(const node& root);

/// Calls `visit` once for each node at or below `root`, however many instances it has.
/// It may change materials, shapes and transforms, but must not add or remove nodes.
void for_each_node(node& root, const std::function<void(node&)>& visit);

/// `parent_to_world` times the node's own transform, if it has one.
matrix placement_of(const node& at, const matrix& parent_to_world);

}  // namespace l3d
