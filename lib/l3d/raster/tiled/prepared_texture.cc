#include <l3d/parallel.h>
#include <l3d/raster/tiled/prepared_texture.h>

namespace l3d::tiled {
namespace {

/// For positions from −1 to `size`. So close to the edge, mirroring is the same as clamping.
int bordered(int position, int size, texture_wrap wrap) {
  if (position >= 0 && position < size) return position;
  return (position < 0) == (wrap == texture_wrap::repeat) ? size - 1 : 0;
}

void copy_level(pixel_view<const std::uint32_t> texels, const sampler& how, std::uint64_t* entries) {
  const auto row_from_bottom = [&](int y) {
    return texels.row(texels.height - 1 - bordered(y, texels.height, how.wrap_v));
  };
  parallel_for_each(texels.height + 1, 1 + 32768 / texels.width, [&](std::size_t y) {
    const auto lower = row_from_bottom(static_cast<int>(y) - 1), upper = row_from_bottom(static_cast<int>(y));
    std::uint64_t* next = entries + y * (texels.width + 2);
    for (int x = -1; x <= texels.width; ++x) {
      const int column = bordered(x, texels.width, how.wrap_u);
      *next++ = std::uint64_t{upper[column]} << 32 | lower[column];
    }
  });
}

}  // namespace

void prepared_texture::prepare(const texture& source, const sampler& how) {
  const std::span<const image> levels = source.levels();
  width = levels[0].width();
  height = levels[0].height();
  last_level = static_cast<int>(levels.size()) - 1;
  weighted_by_alpha = source.is_weighted_by_alpha();
  room = 2 * (width + 2) * (height + 1);
  entries.make_room(start_of(last_level + 1));
  for (int level = 0; level <= last_level; ++level) {
    copy_level(levels[level].true_pixels(), how, &entries[start_of(level)]);
  }
}

void prepared_texture::prepare(pixel_view<const std::uint32_t> texels) {
  width = texels.width;
  height = texels.height;
  entries.make_room(static_cast<std::size_t>(width + 2) * (height + 1));
  copy_level(texels, {.wrap_u = texture_wrap::clamp, .wrap_v = texture_wrap::clamp}, entries.data());
}

}  // namespace l3d::tiled
