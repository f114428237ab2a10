#pragma once

#include <l3d/image/image.h>
#include <l3d/image/texture.h>
#include <l3d/raster/rasterizer_2d_imp.h>

#include <cstdint>
#include <vector>

namespace l3d {

/// A sum of pixels in which each counts by its alpha, so that the colour of a transparent one does not show.
class pixel_average {
 public:
  void add(std::uint32_t argb, double weight = 1) {
    const color value = color::unpack(argb);
    const double opacity = weight * value.a;
    red_ += opacity * value.r;
    green_ += opacity * value.g;
    blue_ += opacity * value.b;
    alpha_ += opacity;
    weight_ += weight;
  }

  std::uint32_t result() const {
    if (alpha_ == 0) return 0;
    const double scale = 1 / alpha_;
    const auto level = [](double value) { return (static_cast<std::uint32_t>(2 * value) + 1) / 2; };
    return level(alpha_ / weight_) << 24 | level(red_ * scale) << 16 | level(green_ * scale) << 8 |
           level(blue_ * scale);
  }

 private:
  double red_ = 0, green_ = 0, blue_ = 0, alpha_ = 0, weight_ = 0;
};

/// The pixels of a picture that are needed to fill the `visible` part of `area` with its part `source`: in true colour,
/// averaged in blocks if the filter asks for it, and copied only if they must be.
class scaled_source {
 public:
  scaled_source(const image& picture, const rectangle& source, const rectangle& area, const rectangle& visible,
                texture_filter filter, bool must_copy);

  rasterizer_2d_imp::source_pixels pixels() const { return pixels_; }
  bool is_unscaled() const { return across_.is_unscaled() && down_.is_unscaled(); }

  /// Where in `pixels()` each visible column and row comes from.
  void place(std::vector<source_place>& columns, std::vector<source_place>& rows) const;

 private:
  /// The scaling in one direction.
  struct axis {
    axis(int source_size, int area_size, std::int64_t hidden, int visible, texture_filter filter);

    bool is_unscaled() const { return source_size == area_size; }
    source_place block_under(int visible_pixel) const;
    void place(std::vector<source_place>& places) const;

    int source_size, area_size;
    std::int64_t hidden;  ///< How many pixels of the area come before the first visible one.
    int visible;
    bool nearest;
    int block;             ///< How many source pixels are averaged into one.
    int first, count = 0;  ///< The blocks that are needed.
  };

  void average_blocks();

  axis across_, down_;
  std::vector<std::uint32_t> copy_;
  rasterizer_2d_imp::source_pixels pixels_;
};

}  // namespace l3d
