#include <l3d/error.h>
#include <l3d/raster/material.h>

namespace l3d {

void require_valid(const material& look) {
  const auto in_range = [](float size) { return size >= 1 && size <= 64; };
  if (!in_range(look.line_width)) throw error{"material: line_width must be from 1 to 64 pixels"};
  if (!in_range(look.point_size)) throw error{"material: point_size must be from 1 to 64 pixels"};
  if (look.sampler.anisotropy < 1 || look.sampler.anisotropy > 16) {
    throw error{"material: a sampler's anisotropy must be from 1 to 16"};
  }
}

}  // namespace l3d
