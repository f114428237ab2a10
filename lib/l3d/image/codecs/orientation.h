#pragma once

#include <l3d/image/image.h>

#include <string_view>

namespace l3d::codecs {

/// Turns or mirrors a picture as its EXIF data says. Data that is absent or makes no sense leaves it as it is.
image upright(image stored, std::string_view exif);

}  // namespace l3d::codecs
