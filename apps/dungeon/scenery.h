#pragma once

#include <l3d/scene/emitter.h>

#include "apps/dungeon/game.h"

/// Gives the game's level its stone, and a torch in each room, whose light it bakes. The flames are added to `props`.
void furnish(const rules::game& state, l3d::group_node& props);

/// Adds glowing particles, and returns them.
l3d::emitter& add_glow(l3d::group_node& to, const l3d::particle_settings& how);

l3d::particle_settings flame_at(const l3d::point& place);
