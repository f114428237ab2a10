#pragma once

#include <l3d/scene/actor.h>

#include <memory>

/// Stands on the origin and faces −z, with the clips "stand", "run", "swing" and "fall", and a joint named "flame" at
/// the tip of its torch.
std::shared_ptr<l3d::actor> make_knight();

/// Adds a slime that sits on the origin and faces −z, and returns its body.
l3d::object_node& add_slime(l3d::group_node& to);
