#pragma once

#include <l3d/image/image.h>

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace l3d {

enum class texture_filter {
  nearest,   ///< The one texel under the pixel.
  bilinear,  ///< The four nearest texels of the full-size picture.
  trilinear  ///< Bilinear in the two mipmap levels nearest to the pixel's size.
};

/// What lies beyond a texture's edge.
enum class texture_wrap { repeat, mirror, clamp };

/// How a material reads its texture.
struct sampler {
  texture_filter filter = texture_filter::trilinear;
  texture_wrap wrap_u = texture_wrap::repeat;
  texture_wrap wrap_v = texture_wrap::repeat;
  float repeat_u = 1;  ///< These multiply the mesh's texture coordinates.
  float repeat_v = 1;

  /// If set, it takes the place of `filter` where a texel is larger than a pixel.
  std::optional<texture_filter> enlarged{};

  /// From 1 to 16. A surface that is seen at a slant takes up to this many trilinear samples a pixel, and stays sharp.
  int anisotropy = 1;

  friend bool operator==(const sampler&, const sampler&) = default;
};

/// An unchanging picture of any size with its mipmaps, or no picture at all. Copies share the texels.
class texture {
 public:
  texture() = default;
  explicit texture(image picture);

  explicit operator bool() const { return levels_ != nullptr; }

  /// The picture in true colour, then ever smaller copies of half the size, rounded down, to 1×1.
  std::span<const image> levels() const { return levels_ ? std::span{*levels_} : std::span<const image>{}; }

  /// The same for all copies. A cache of what is derived from a texture watches it through a `weak_ptr`.
  std::shared_ptr<const void> identity() const { return levels_; }
  friend bool operator==(const texture&, const texture&) = default;

 private:
  std::shared_ptr<const std::vector<image>> levels_;
};

}  // namespace l3d
