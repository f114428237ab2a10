#include <l3d/image/texture.h>

#include <algorithm>
#include <cstdint>
#include <utility>

namespace l3d {
namespace {

/// Each texel is the mean of the 2×2 that it replaces. Where a side is odd, some texels replace three in a row.
image half_size(const image& larger) {
  image smaller{std::max(larger.width() / 2, 1), std::max(larger.height() / 2, 1)};
  const auto from = larger.true_pixels();
  const auto to = smaller.true_pixels();
  for (int y = 0; y < to.height; ++y) {
    const int top = y * from.height / to.height, bottom = (y + 1) * from.height / to.height;
    for (int x = 0; x < to.width; ++x) {
      const int left = x * from.width / to.width, right = (x + 1) * from.width / to.width;
      int r = 0, g = 0, b = 0, a = 0;
      for (int row = top; row < bottom; ++row) {
        for (int column = left; column < right; ++column) {
          const color texel = color::unpack(from[{column, row}]);
          r += texel.r, g += texel.g, b += texel.b, a += texel.a;
        }
      }
      const int count = (bottom - top) * (right - left);
      const auto mean = [count](int sum) { return count == 4 ? (sum + 2) / 4 : (sum + count / 2) / count; };
      to[{x, y}] = color{mean(r), mean(g), mean(b), mean(a)}.packed();
    }
  }
  return smaller;
}

}  // namespace

texture::texture(image picture) {
  std::vector<image> levels;
  levels.push_back(picture.mode() == color_mode::indexed ? picture.to_true_color() : std::move(picture));
  while (levels.back().width() > 1 || levels.back().height() > 1) levels.push_back(half_size(levels.back()));
  levels_ = std::make_shared<const std::vector<image>>(std::move(levels));
}

}  // namespace l3d
