#include <l3d/image/texels/mipmaps.h>
#include <l3d/linear_color.h>
#include <l3d/parallel.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>

namespace l3d {
namespace {

using texel_view = pixel_view<const std::uint32_t>;

/// From a texel's bytes to the amounts that are averaged, and back.
struct amount_table {
  static constexpr int bits = 12, most = 255 << 4;

  explicit amount_table(texel_encoding encoding) {
    const bool is_srgb = encoding == texel_encoding::srgb;
    for (int level = 0; level < 256; ++level) {
      const rgb gray_level = color{level, level, level};
      amounts[level] = static_cast<int>(std::lround(most * (is_srgb ? to_linear(gray_level).r : gray_level.r)));
    }
    for (int amount = 0, level = 0; amount <= most; ++amount) {
      if (level < 255 && 2 * amount >= amounts[level] + amounts[level + 1]) ++level;
      levels[amount] = static_cast<std::uint8_t>(level);
    }
  }

  std::array<int, 256> amounts{};
  std::array<std::uint8_t, 1 << bits> levels{};
};

struct averaging {
  amount_table table;
  bool weighted_by_alpha;

  /// Where all texels are clear they count alike, so that the mean has a colour still.
  std::uint32_t mean_of(texel_view texels, bool weighted) const {
    int r = 0, g = 0, b = 0, a = 0, weights = 0;
    for_each_pixel(texels.bounds(), [&](pixel p) {
      const color texel = color::unpack(texels[p]);
      const int weight = weighted ? texel.a : 1;
      r += table.amounts[texel.r] * weight;
      g += table.amounts[texel.g] * weight;
      b += table.amounts[texel.b] * weight;
      a += texel.a;
      weights += weight;
    });
    if (weights == 0) return mean_of(texels, false);
    const int count = texels.width * texels.height;
    return color{table.levels[r / weights], table.levels[g / weights], table.levels[b / weights],
                 (a + count / 2) / count}
        .packed();
  }

  /// The same for four that count alike, which is nearly all of the work.
  std::uint32_t mean_of(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) const {
    const auto mean = [&](int shift) {
      const auto amount = [&](std::uint32_t texel) { return table.amounts[texel >> shift & 0xff]; };
      return std::uint32_t{table.levels[(amount(a) + amount(b) + amount(c) + amount(d)) >> 2]} << shift;
    };
    return ((a >> 24) + (b >> 24) + (c >> 24) + (d >> 24) + 2) >> 2 << 24 | mean(16) | mean(8) | mean(0);
  }

  void halve_rows(texel_view rows, std::span<std::uint32_t> to) const {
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

  image half_size(const image& larger) const {
    constexpr int texels_per_task = 1 << 15;
    image smaller{std::max(larger.width() / 2, 1), std::max(larger.height() / 2, 1)};
    const texel_view from = larger.true_pixels();
    const auto to = smaller.true_pixels();
    parallel_for_each(to.height, 1 + texels_per_task / to.width, [&](int y) {
      const int top = y * from.height / to.height, bottom = (y + 1) * from.height / to.height;
      halve_rows(from.part({0, top, from.width, bottom - top}), to.row(y));
    });
    return smaller;
  }
};

}  // namespace

std::vector<image> with_mipmaps(image picture, bool weighted_by_alpha, texel_encoding encoding) {
  const averaging how{amount_table{encoding}, weighted_by_alpha};
  std::vector<image> levels;
  levels.push_back(std::move(picture));
  while (levels.back().width() > 1 || levels.back().height() > 1) levels.push_back(how.half_size(levels.back()));
  return levels;
}

}  // namespace l3d
