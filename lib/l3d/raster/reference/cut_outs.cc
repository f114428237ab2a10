#include <l3d/raster/reference/cut_outs.h>

#include <algorithm>
#include <cmath>

namespace l3d::reference {

cut_out::cut_out(const draw_batch& batch, const triangle& shape, const surface& side, pixel p, std::uint32_t dither)
    : cutoff_{batch.material.alpha_cutoff},
      alpha_{side.alpha_at(shape.place_of(p))},
      untextured_alpha_{side.untextured_alpha_at(shape.place_of(p))},
      dither_{dither + p.x * cut_out_dither::per_column + p.y * cut_out_dither::per_row} {
  // Pixels are taken in squares of four, as in graphics hardware.
  const auto alpha_at = [&](int x, int y) { return side.alpha_at(shape.place_of({x, y})); };
  slope_ = {alpha_at(p.x | 1, p.y) - alpha_at(p.x & ~1, p.y), alpha_at(p.x, p.y | 1) - alpha_at(p.x, p.y & ~1)};
  if (batch.dithers_cut_outs) dithered_ = std::min(side.level_at(shape.place_of(p)), 1.0);
}

bool cut_out::keeps(std::span<const sample_position> samples, std::size_t which) const {
  // A pixel that is quite clear has no colour to give its samples.
  if (alpha_ < least_alpha_with_color) return alpha_ >= cutoff_;
  const vector_2d from_center{1.0 * samples[which].x - pixel_center.x, 1.0 * samples[which].y - pixel_center.y};
  const double alpha = std::clamp(alpha_ + (1 - dithered_) * dot(slope_, from_center) / subpixels, 0.0, 1.0);

  const std::uint32_t bits = dither_ + static_cast<std::uint32_t>(which) * cut_out_dither::per_sample;
  const double own_number = ((bits >> 24) + 0.5) / 256;
  const double far_cutoff = untextured_alpha_ >= cutoff_ ? own_number * untextured_alpha_ : 1;
  return alpha >= std::lerp(cutoff_, far_cutoff, dithered_);
}

}  // namespace l3d::reference
