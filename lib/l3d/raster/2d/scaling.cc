#include <l3d/raster/2d/scaling.h>

#include <algorithm>
#include <utility>

namespace l3d {

scaled_source::axis::axis(int source_size, int area_size, std::int64_t hidden, int visible, texture_filter filter)
    : source_size{source_size},
      area_size{area_size},
      hidden{hidden},
      visible{visible},
      nearest{filter == texture_filter::nearest},
      block{filter == texture_filter::trilinear && source_size >= std::int64_t{2} * area_size ? source_size / area_size
                                                                                              : 1},
      first{block_under(0).index} {
  const source_place last = block_under(visible - 1);
  count = last.index + (last.share > 0 ? 2 : 1) - first;
}

source_place scaled_source::axis::block_under(int visible_pixel) const {
  if (is_unscaled()) return {static_cast<int>(hidden + visible_pixel)};
  const double center = (static_cast<double>(hidden + visible_pixel) + 0.5) * source_size / (1.0 * area_size * block);
  const int last_block = (source_size - 1) / block;
  const double position = std::clamp<double>(nearest ? center : center - 0.5, 0, last_block);
  const auto index = static_cast<int>(position);
  return {index, nearest ? 0 : static_cast<float>(position - index)};
}

void scaled_source::axis::place(std::vector<source_place>& places) const {
  places.resize(visible);
  for (int i = 0; i < visible; ++i) {
    places[i] = block_under(i);
    places[i].index -= first;
  }
}

scaled_source::scaled_source(const image& picture, const rectangle& source, const rectangle& area,
                             const rectangle& visible, texture_filter filter, bool must_copy)
    : across_{source.width, area.width, std::int64_t{visible.x} - area.x, visible.width, filter},
      down_{source.height, area.height, std::int64_t{visible.y} - area.y, visible.height, filter} {
  const rectangle needed =
      intersection(source, {source.x + across_.first * across_.block, source.y + down_.first * down_.block,
                            across_.count * across_.block, down_.count * down_.block});
  const screen_info_indexed* const palette = picture.indexed_info();
  if (palette == nullptr) pixels_ = picture.true_pixels().part(needed);
  if (palette != nullptr || must_copy) {
    copy_.resize(static_cast<std::size_t>(needed.width) * needed.height);
    const pixel_view<std::uint32_t> copied{copy_.data(), needed.width, needed.height, needed.width};
    for (int y = 0; y < needed.height; ++y) {
      if (palette != nullptr) palette->expand(picture.indexed_pixels().part(needed).row(y), copied.row(y));
      if (palette == nullptr) std::ranges::copy(pixels_.row(y), copied.row(y).begin());
    }
    pixels_ = {copy_.data(), needed.width, needed.height, needed.width};
  }
  if (across_.block > 1 || down_.block > 1) average_blocks();
}

void scaled_source::place(std::vector<source_place>& columns, std::vector<source_place>& rows) const {
  across_.place(columns);
  down_.place(rows);
}

void scaled_source::average_blocks() {
  std::vector<std::uint32_t> averaged;
  averaged.reserve(static_cast<std::size_t>(across_.count) * down_.count);
  for (int row = 0; row < down_.count; ++row) {
    for (int column = 0; column < across_.count; ++column) {
      const rectangle block{column * across_.block, row * down_.block, across_.block, down_.block};
      const auto members = pixels_.part(intersection(block, pixels_.bounds()));
      pixel_average average;
      for (int y = 0; y < members.height; ++y) {
        for (const std::uint32_t argb : members.row(y)) average.add(argb);
      }
      averaged.push_back(average.result());
    }
  }
  copy_ = std::move(averaged);
  pixels_ = {copy_.data(), across_.count, down_.count, across_.count};
}

}  // namespace l3d
