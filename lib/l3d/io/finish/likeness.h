#pragma once

// How near each kind of material comes to the other.

#include <l3d/raster/material.h>

namespace l3d::io {

/// Paint with the highlight and the glow of a classic material.
physical_material paint_like(const material& classic);

/// Gives `look` the classic highlight that is most like that of `properties`.
void set_highlight(material& look, const physical_material& properties);

material as_physical(material look);

/// Glass becomes a veil, and a surface that is nearly black shows its emission map.
material as_classic(material look);

}  // namespace l3d::io
