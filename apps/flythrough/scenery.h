#pragma once

#include <l3d/l3d.h>

/// Adds the forests, the lighthouse, the windmills, the boats and the balloons.
void add_scenery(l3d::group_node& land);
