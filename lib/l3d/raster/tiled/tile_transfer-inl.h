// Moves a tile's colours between its blocks and the picture's rows.

#if defined(L3D_TILED_TILE_TRANSFER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_TILED_TILE_TRANSFER_INL_H
#undef L3D_TILED_TILE_TRANSFER_INL_H
#else
#define L3D_TILED_TILE_TRANSFER_INL_H
#endif

#include <l3d/raster/tiled/output-inl.h>

HWY_BEFORE_NAMESPACE();
namespace l3d::tiled::HWY_NAMESPACE {

HWY_INLINE std::int32_t* picture_row(const pixel_view<std::uint32_t>& picture, const rectangle& area, int y) {
  return reinterpret_cast<std::int32_t*>(&picture[{area.x, area.y + y}]);
}

/// Writes the part of a row that is whole vectors, and returns its length. Streaming spares the processor from reading
/// what it is about to overwrite.
template <class Source>
HWY_INLINE int write_vectors(std::int32_t* row, int width, const Source& vector_at) {
  const bool aligned = reinterpret_cast<std::uintptr_t>(row) % sizeof(ints) == 0;
  int x = 0;
  for (; x + lanes <= width; x += lanes)
    aligned ? hn::Stream(vector_at(x), i32, row + x) : store(vector_at(x), row + x);
  return x;
}

struct same_everywhere {
  std::int32_t value;
  HWY_INLINE ints operator()(int /*x*/) const { return all(value); }
};

struct row_of_blocks {
  const std::int32_t* first;
  HWY_INLINE ints operator()(int x) const {
    return load_pieces(i32, [=, this](int lane) { return first + (x + lane) * block_side; });
  }
};

template <class Value>
HWY_INLINE void stream(const Value* from, int count, Value* to) {
  for (int i = 0; i < count; i += lanes) hn::Stream(load(from + i), hn::DFromV<decltype(load(from))>{}, to + i);
}

HWY_INLINE void fill_picture(const pixel_view<std::uint32_t>& picture, const rectangle& area, color background) {
  const auto packed = static_cast<std::int32_t>(background.packed());
  for (int y = 0; y < area.height; ++y) {
    std::int32_t* row = picture_row(picture, area, y);
    std::fill(row + write_vectors(row, area.width, same_everywhere{packed}), row + area.width, packed);
  }
}

HWY_INLINE void read_picture(const pixel_view<std::uint32_t>& picture, const rectangle& area, std::int32_t* blocks) {
  if (area.width < tile_side || area.height < tile_side) fill(blocks, tile_pixels, static_cast<int>(black.packed()));
  for (int y = 0; y < area.height; ++y) {
    const std::int32_t* row = picture_row(picture, area, y);
    int x = 0;
    for (; x + block_side <= area.width; x += block_side)
      std::copy_n(row + x, block_side, blocks + place_in_tile(x, y));
    for (; x < area.width; ++x) blocks[place_in_tile(x, y)] = row[x];
  }
}

HWY_INLINE void write_picture(const std::int32_t* blocks, const pixel_view<std::uint32_t>& picture,
                              const rectangle& area) {
  for (int y = 0; y < area.height; ++y) {
    std::int32_t* row = picture_row(picture, area, y);
    int x = write_vectors(row, area.width, row_of_blocks{blocks + place_in_tile(0, y)});
    for (; x < area.width; ++x) row[x] = blocks[place_in_tile(x, y)];
  }
}

/// The pixels from place `i` on, each as the mean of its four samples.
HWY_INLINE ints resolved(const std::int32_t* samples, int i) {
  const ints first = load(samples + i);
  channel_pairs sum{hn::Set(i16, 2), hn::Set(i16, 2)};
  mask any_translucent = hn::FirstN(i32, 0), differ = any_translucent;
  for (int s = 0; s < most_samples; ++s) {
    const ints sample = load(samples + s * tile_pixels + i);
    const channel_pairs pairs = split(sample);
    sum.red_blue += pairs.red_blue, sum.alpha_green += pairs.alpha_green;
    any_translucent = either(any_translucent, translucent(sample));
    differ = either(differ, sample != first);
  }
  std::array<std::int32_t, lanes> means;
  store(joined({hn::ShiftRight<2>(sum.red_blue), hn::ShiftRight<2>(sum.alpha_green)}), means.data());

  for (unsigned uneven = bits_of(both(any_translucent, differ)); uneven != 0; uneven &= uneven - 1) {
    const int lane = std::countr_zero(uneven);
    std::array<color, most_samples> colors;
    for (int s = 0; s < most_samples; ++s) colors[s] = color::unpack(samples[s * tile_pixels + i + lane]);
    means[lane] = static_cast<std::int32_t>(mean_of_samples(colors).packed());
  }
  return load(means.data());
}

/// `kept` tells whether the tile's samples are still those of an earlier flush.
HWY_INLINE void load_colors(const tile_job& job, const tile_state& tile, bool kept) {
  if (job.clear_color)
    return fill(tile.colors, tile.samples * tile_pixels, static_cast<int>(job.clear_color->packed()));
  read_picture(job.target, tile.area, tile.work.pixels.data());
  // A pixel keeps its separate samples unless something else has drawn on it since.
  for (int i = 0; tile.samples > 1 && i < tile_pixels; i += lanes) {
    const ints shown = load(&tile.work.pixels[i]);
    const mask replaced = kept ? shown != resolved(tile.colors, i) : hn::FirstN(i32, lanes);
    for (int s = 0; s < most_samples; ++s) store_where(replaced, shown, tile.colors + s * tile_pixels + i);
  }
}

HWY_INLINE void store_colors(const tile_job& job, const tile_state& tile) {
  for (int i = 0; tile.samples > 1 && i < tile_pixels; i += lanes)
    store(resolved(tile.colors, i), &tile.work.pixels[i]);
  write_picture(tile.work.pixels.data(), job.target, tile.area);
}

}  // namespace l3d::tiled::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
