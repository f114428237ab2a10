#include <l3d/error.h>
#include <l3d/image/memory/cache_lines.h>
#include <l3d/raster/pass.h>

#include <algorithm>
#include <format>

namespace l3d {
namespace {

int padded(int pixels) { return (pixels + pass_picture::padding - 1) / pass_picture::padding * pass_picture::padding; }

}  // namespace

pass_picture::pass_picture(int width, int height) : width_{width}, height_{height} {
  if (std::min(width, height) < 1 || std::max(width, height) > image::max_side) {
    throw error{
        std::format("a pass cannot draw {}x{} pixels: each side must be from 1 to {}", width, height, image::max_side)};
  }
  // Rows that are a power of two apart would all compete for the same few places in the cache.
  stride_ = padded(width) + static_cast<int>(cache_line / sizeof(float));
  memory_ = allocate_cache_lines(sizeof(float) * stride_ * padded(height));
}

image pass_picture::to_image() const {
  image copy{width_, height_};
  for (int y = 0; y < height_; ++y) std::ranges::copy(colors().row(y), copy.true_pixels().row(y).begin());
  return copy;
}

}  // namespace l3d
