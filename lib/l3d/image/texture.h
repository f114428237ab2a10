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

/// From a mesh's texture coordinates to a texture's: u′ = uu · u + uv · v + u0, and likewise for v.
struct coordinate_transform {
  float uu = 1, uv = 0, u0 = 0;
  float vu = 0, vv = 1, v0 = 0;

  friend bool operator==(const coordinate_transform&, const coordinate_transform&) = default;
};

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

  coordinate_transform transform{};  ///< It acts before the repeats.
  bool second_coordinates = false;   ///< Whether to take those, if the mesh has them.

  friend bool operator==(const sampler&, const sampler&) = default;
};

/// What the alpha of a texture's texels stands for.
enum class texel_alpha {
  opacity,  ///< A texel counts in filters and mipmaps as much as it is opaque, so clear ones lend no colour.
  data      ///< Nothing to do with the colours, which all count alike.
};

/// How the numbers in a texture's texels are averaged.
enum class texel_encoding {
  plain,  ///< As they are: for classic materials, normals, roughness and the like.
  srgb    ///< As amounts of light: for the colours of physical materials.
};

/// A picture of any size with its mipmaps, or no picture at all. Copies share the texels.
class texture {
 public:
  texture() = default;
  explicit texture(image picture, texel_alpha alpha = texel_alpha::opacity,
                   texel_encoding encoding = texel_encoding::plain);

  explicit operator bool() const { return shared_ != nullptr; }

  /// All copies show `picture` from now on. Draws that are recorded already keep the old one.
  void update(image picture);

  /// The texture as it is now, which no `update` reaches.
  texture snapshot() const;

  /// The picture in true colour, then ever smaller copies of half the size, rounded down, to 1×1.
  /// Valid until the next `update`.
  std::span<const image> levels() const { return shared_ ? std::span{now().levels} : std::span<const image>{}; }

  /// Whether alpha is opacity, and some texel is not opaque.
  bool is_weighted_by_alpha() const { return shared_ && now().weighted; }

  texel_encoding encoding() const { return shared_ ? now().encoding : texel_encoding::plain; }

  /// The same picture, in whose mipmaps alpha is the share of the texels whose alpha is `cutoff` or more.
  texture cut_out_at(double cutoff) const;

  /// The same for all copies, until an `update`. A cache of what is derived from a texture watches it through a
  /// `weak_ptr`.
  std::shared_ptr<const void> identity() const { return snapshot().shared_; }
  friend bool operator==(const texture&, const texture&) = default;

 private:
  /// A snapshot holds the levels. Any other texture holds its latest snapshot.
  struct state {
    std::vector<image> levels{};
    texel_alpha alpha = texel_alpha::opacity;
    texel_encoding encoding = texel_encoding::plain;
    bool weighted = false;
    std::shared_ptr<state> latest{};
  };

  const state& now() const { return shared_->latest ? *shared_->latest : *shared_; }

  std::shared_ptr<state> shared_;
};

}  // namespace l3d
