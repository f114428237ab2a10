#include <l3d/raster/blend.h>
#include <l3d/raster/common/compositing.h>
#include <l3d/raster/reference/sample_buffer.h>

#include <algorithm>
#include <array>
#include <ranges>

namespace l3d::reference {

color layer::over(color behind) const {
  return adds ? with_light_added(behind, paint) : color::unpack(blend(behind.packed(), paint.packed(), paint.a));
}

// [layers]
void sample_buffer::insert_layer(const sample_state& sample, const layer& added, float benefit_of_doubt) {
  layers_.resize(samples_.size());
  std::vector<layer>& layers = layers_[&sample - samples_.data()];
  auto place = layers.end();
  while (place != layers.begin() && place[-1].nearness > benefit_of_doubt) --place;
  layers.insert(place, added);
}

void sample_buffer::blend_layers() {
  for (auto [sample, layers] : std::views::zip(samples_, layers_)) {
    for (const layer& next : layers) sample.paint = next.over(sample.paint);
  }
  layers_.clear();
}
// [/layers]

void sample_buffer::load(const draw_list& list, pixel_view<std::uint32_t> picture) {
  bounds_ = picture.bounds();
  positions_ = sample_positions(list.samples);
  layers_.clear();
  if (list.clear_depth) samples_.assign(positions_.size() * picture.width * picture.height, {});
  // A pixel keeps its separate samples unless something else has drawn on it since.
  for_each_pixel(bounds_, [&](pixel p) {
    const color wanted = list.clear_color ? *list.clear_color : color::unpack(picture[p]);
    if (!list.clear_depth && mean_at(p) == wanted) return;
    for (sample_state& sample : at(p)) sample.paint = wanted;
  });
}

void sample_buffer::store(pixel_view<std::uint32_t> picture) const {
  for_each_pixel(bounds_, [&](pixel p) { picture[p] = mean_at(p).packed(); });
}

color sample_buffer::mean_at(pixel p) const {
  std::array<color, four_samples.size()> colors;
  std::ranges::transform(at(p), colors.begin(), &sample_state::paint);
  return mean_of_samples(std::span{colors}.first(positions_.size()));
}

}  // namespace l3d::reference
