#include <l3d/image/texels/mipmaps.h>
#include <l3d/parallel.h>

#include <algorithm>
#include <cstdint>
#include <utility>

namespace l3d {
namespace {

using texel_view = pixel_view<const std::uint32_t>;

/// Where all texels are clear they count alike, so that the mean has a colour still.
std::uint32_t mean_of(texel_view texels, bool weighted_by_alpha) {
  int r = 0, g = 0, b = 0, a = 0, weights = 0;
  for (int y = 0; y < texels.height; ++y) {
    for (const std::uint32_t packed : texels.row(y)) {
      const color texel = color::unpack(packed);
      const int weight = weighted_by_alpha ? texel.a : 1;
      r += texel.r * weight;
      g += texel.g * weight;
      b += texel.b * weight;
      a += texel.a;
      weights += weight;
    }
  }
  if (weights == 0) return mean_of(texels, false);
  const auto share = [](int sum, int count) { return (sum + count / 2) / count; };
  return color{share(r, weights), share(g, weights), share(b, weights), share(a, texels.width * texels.height)}
      .packed();
}

/// The plain mean of four, two channels at a time.
std::uint32_t mean_of(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
  constexpr std::uint32_t pair = 0x00ff00ff, halves = 0x00020002;
  const auto mean = [&](int shift) {
    const std::uint32_t sum = (a >> shift & pair) + (b >> shift & pair) + (c >> shift & pair) + (d >> shift & pair);
    return ((sum + halves) >> 2 & pair) << shift;
  };
  return mean(0) | mean(8);
}

void halve_rows(texel_view rows, std::span<std::uint32_t> to, bool weighted_by_alpha) {
  const int width = static_cast<int>(to.size());
  const std::span upper = rows.row(0), lower = rows.row(rows.height - 1);
  for (int x = 0, left = 0; x < width; ++x) {
    const int right = rows.width == 2 * width ? left + 2 : (x + 1) * rows.width / width;
    const std::uint32_t a = upper[left], b = upper[right - 1], c = lower[left], d = lower[right - 1];
    const bool count_alike = !weighted_by_alpha || ((a ^ b) | (a ^ c) | (a ^ d)) >> 24 == 0;
    to[x] = count_alike && right - left <= 2 && rows.height <= 2
                ? mean_of(a, b, c, d)
                : mean_of(rows.part({left, 0, right - left, rows.height}), weighted_by_alpha);
    left = right;
  }
}

image half_size(const image& larger, bool weighted_by_alpha) {
  constexpr int texels_per_task = 1 << 15;
  image smaller{std::max(larger.width() / 2, 1), std::max(larger.height() / 2, 1)};
  const texel_view from = larger.true_pixels();
  const auto to = smaller.true_pixels();
  parallel_for_each(to.height, 1 + texels_per_task / to.width, [&](int y) {
    const int top = y * from.height / to.height, bottom = (y + 1) * from.height / to.height;
    halve_rows(from.part({0, top, from.width, bottom - top}), to.row(y), weighted_by_alpha);
  });
  return smaller;
}

}  // namespace

std::vector<image> with_mipmaps(image picture, bool weighted_by_alpha) {
  std::vector<image> levels;
  levels.push_back(std::move(picture));
  while (levels.back().width() > 1 || levels.back().height() > 1) {
    levels.push_back(half_size(levels.back(), weighted_by_alpha));
  }
  return levels;
}

}  // namespace l3d
