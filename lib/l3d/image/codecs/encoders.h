#pragma once

#include <l3d/image/pixel_view.h>

#include <cstdint>
#include <string>

namespace l3d::codecs {

enum class png_channels { rgb, rgba };

std::string encode_png(pixel_view<const std::uint32_t> pixels, png_channels channels);
std::string encode_gray_png(pixel_view<const std::uint16_t> levels);

/// Alpha is left out.
std::string encode_jpeg(pixel_view<const std::uint32_t> pixels);

}  // namespace l3d::codecs
