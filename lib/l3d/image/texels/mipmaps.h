#pragma once

#include <l3d/image/texture.h>

#include <vector>

namespace l3d {

/// `picture`, then ever smaller copies of half the size, to 1×1. Each texel is the mean of the 2×2 that it replaces;
/// where a side is odd, some replace three in a row.
std::vector<image> with_mipmaps(image picture, bool weighted_by_alpha, texel_encoding encoding);

}  // namespace l3d
