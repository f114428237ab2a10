#pragma once

#include <l3d/raster/reference/triangle.h>

#include <cstdint>
#include <span>

namespace l3d::reference {

/// The alpha test, for the samples of one pixel of one triangle.
class cut_out {
 public:
  cut_out(const draw_batch& batch, const triangle& shape, const surface& side, pixel p, std::uint32_t dither);

  bool keeps(std::span<const sample_position> samples, std::size_t which) const;

 private:
  double cutoff_, alpha_, untextured_alpha_;
  vector_2d slope_;      ///< Of alpha, for each pixel across and down.
  double dithered_ = 0;  ///< From 0 while the pixel is no larger than a texel to 1 when it is twice as wide.
  std::uint32_t dither_;
};

}  // namespace l3d::reference
