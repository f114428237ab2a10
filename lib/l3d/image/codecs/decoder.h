#pragma once

#include <l3d/image/image.h>

#include <cstdint>
#include <memory>
#include <string_view>

namespace l3d::codecs {

/// One image file, of which only the header has been read. Its bytes must outlive it. Errors give the cause alone.
/// Decoders share nothing, so any number may work at once.
class decoder {
 public:
  decoder() = default;
  decoder(const decoder&) = delete;
  decoder& operator=(const decoder&) = delete;
  virtual ~decoder() = default;

  /// As the header states it, which may be more than an image can hold.
  virtual rectangle bounds() const = 0;

  /// Call this once, and only if an image can have those bounds.
  virtual image decode() = 0;

  /// After `decode`: the file's EXIF data, or nothing.
  virtual std::string_view exif() const { return {}; }
};

// Each gives null for a file of another format.
std::unique_ptr<decoder> open_png(std::string_view bytes);
std::unique_ptr<decoder> open_jpeg(std::string_view bytes);
std::unique_ptr<decoder> open_webp(std::string_view bytes);
std::unique_ptr<decoder> open_gif(std::string_view bytes);
std::unique_ptr<decoder> open_bmp(std::string_view bytes);
std::unique_ptr<decoder> open_pnm(std::string_view bytes);
std::unique_ptr<decoder> open_tga(std::string_view bytes);  ///< It has no signature, so try it last.

/// The nearest of 0 … 255 to a level of 0 … `full`.
constexpr int to_eight_bits(std::uint64_t level, std::uint64_t full) {
  return static_cast<int>((level * 255 + full / 2) / full);
}

/// Many programs write a fourth byte of 0 in each pixel, and do not mean it as alpha.
inline void make_opaque_if_all_clear(image& picture) {
  const pixel_view<std::uint32_t> pixels = picture.true_pixels();
  for (int y = 0; y < pixels.height; ++y) {
    for (const std::uint32_t packed : pixels.row(y)) {
      if (color::unpack(packed).a != 0) return;
    }
  }
  for (int y = 0; y < pixels.height; ++y) {
    for (std::uint32_t& packed : pixels.row(y)) packed |= black.packed();
  }
}

}  // namespace l3d::codecs
