// Surfaces that blend in depth order. They are shaded as they come, and kept block by block. Then each vector of
// samples sorts its layers, all lanes at once, and blends them.

#if defined(L3D_TILED_LAYERS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_TILED_LAYERS_INL_H
#undef L3D_TILED_LAYERS_INL_H
#else
#define L3D_TILED_LAYERS_INL_H
#endif

#include <l3d/raster/tiled/output-inl.h>

HWY_BEFORE_NAMESPACE();
namespace l3d::tiled::HWY_NAMESPACE {

inline void start_layers(tile_layers& layers) {
  layers.all.clear();
  layers.first.fill(layer_block::none);
  layers.some_add = layers.some_cover = false;
}

/// Keeps the blocks of the batch, but for their clear pixels.
template <int Samples>
HWY_INLINE void keep_layers(const triangle_equations<Samples>& equations, bool adds, const tile_state& tile) {
  const fragment_batch& batch = tile.work.fragments;
  tile_layers& layers = tile.work.layers;
  (adds ? layers.some_add : layers.some_cover) = true;
  for (int b = 0; b < batch.block_count; ++b) {
    const fragment_block& block = batch.blocks[b];
    const int index = static_cast<int>(layers.all.size());
    layer_block& kept = layers.all.emplace_back();
    unsigned visible = 0, any = 0;
    for (int first = 0; first < block_pixels; first += lanes) {
      const ints colors = translucent_colors(batch, b * block_pixels + first);
      store(colors, &kept.colors[first]);
      visible |= bits_of(hn::ShiftRight<24>(colors) != all(0)) << first;
    }
    const unsigned lane = lane_of(block);
    for (int s = 0; s < Samples; ++s) {
      any |= kept.covered[s] = block.covered[s] & visible;
      kept.nearness_at_origin[s] = equations.nearness_at_origin[s][lane];
    }
    if (any == 0) {
      layers.all.pop_back();
      continue;
    }
    kept.nearness_across = equations.nearness_across[lane];
    kept.nearness_down = equations.nearness_down[lane];
    const bool loses_ties = (equations.losing_ties >> lane & 1) != 0;
    kept.doubt_factor = loses_ties ? 1 : 1 / set_back_factor;
    kept.doubt =
        loses_ties ? 0 : tie_in_depth_order * std::max(std::abs(kept.nearness_across), std::abs(kept.nearness_down));
    kept.adds = adds;
    kept.next = layer_block::none;
    int& first = layers.first[block.block];
    (first == layer_block::none ? first : layers.all[layers.last[block.block]].next) = index;
    layers.last[block.block] = index;
  }
}

/// The layers of a vector of samples, from far to near. A lane that a layer misses is clear there.
class layer_stack {
 public:
  explicit HWY_INLINE layer_stack(tile_layers::sorted_layer* memory) : bottom_{memory}, top_{memory} {
    store(all(0), top_->keys.data());
  }

  /// An insertion sort. The layer starts on top, and sinks in each lane for as long as it is behind the one below.
  HWY_INLINE void insert(const layer_block& layer, int sample, int block, int first, bool sorts) {
    const mask covered = mask_of(layer.covered[sample] >> first);
    const floats nearness =
        plane{all(layer.nearness_across), all(layer.nearness_down), all(layer.nearness_at_origin[sample])}.at(
            x_in_tile<float>(block, first), y_in_tile<float>(block, first));
    // Positive floats are in the order of their bits, of which the lowest can be spared to say that a layer adds.
    const ints key = (hn::BitCast(i32, nearness) & all(~1)) | all(int{layer.adds});
    const ints benefit_of_doubt = hn::BitCast(i32, hn::MulAdd(nearness, all(layer.doubt_factor), all(layer.doubt)));
    const ints colors = hn::IfThenElseZero(covered, load(&layer.colors[first]));

    ints keys_here = choose(covered, key, load(top_->keys.data())), colors_here = colors;
    tile_layers::sorted_layer* here = ++top_;
    for (mask sinking = covered; sorts; --here) {
      const ints keys_below = load(here[-1].keys.data());
      sinking = both(sinking, keys_below > hn::Max(benefit_of_doubt, all(0)));
      if (none(sinking)) break;
      const ints colors_below = load(here[-1].colors.data());
      store(choose(sinking, keys_below, keys_here), here->keys.data());
      store(choose(sinking, colors_below, colors_here), here->colors.data());
      keys_here = choose(sinking, key, keys_below);
      colors_here = choose(sinking, colors, colors_below);
    }
    store(keys_here, here->keys.data());
    store(colors_here, here->colors.data());
  }

  HWY_INLINE ints over(ints behind, const tile_layers& layers) const {
    for (const auto* layer = bottom_ + 1; layer <= top_; ++layer) {
      const ints colors = load(layer->colors.data());
      if (!layers.some_add) {
        behind = laid_over(behind, colors);
      } else if (!layers.some_cover) {
        behind = added_to(behind, colors);
      } else {
        behind =
            choose(hn::TestBit(load(layer->keys.data()), all(1)), added_to(behind, colors), laid_over(behind, colors));
      }
    }
    return behind;
  }

 private:
  tile_layers::sorted_layer* bottom_;  ///< Keys of 0, which nothing sinks below.
  tile_layers::sorted_layer* top_;
};

/// An insertion sort is slow for many layers in no order, so those are first sorted by the middle of the block.
inline std::span<const layer_block* const> layers_of(int block, tile_layers& layers) {
  constexpr std::size_t few = 48;
  std::vector<const layer_block*>& found = layers.of_block;
  found.clear();
  for (int i = layers.first[block]; i != layer_block::none; i = layers.all[i].next) found.push_back(&layers.all[i]);
  if (found.size() <= few || !layers.some_cover) return found;

  const int column = block % blocks_across, row = block / blocks_across;
  const float x = column * block_side + 1.5F, y = row * block_side + 1.5F;
  const auto order_of = [x, y](const layer_block* layer) {
    const float nearness = layer->nearness_across * x + layer->nearness_down * y + layer->nearness_at_origin[0];
    return std::pair{std::bit_cast<std::int32_t>(nearness), layer};
  };
  if (!std::ranges::is_sorted(found, {}, order_of)) std::ranges::sort(found, {}, order_of);
  return found;
}

template <int Samples>
HWY_NOINLINE void blend_layers(const tile_state& tile) {
  tile_layers& layers = tile.work.layers;
  for (int block = 0; block < tile_blocks; ++block) {
    if (layers.first[block] == layer_block::none) continue;
    const std::span<const layer_block* const> found = layers_of(block, layers);
    layers.sorted.resize(std::max(layers.sorted.size(), found.size() + 1));
    for (int s = 0; s < Samples; ++s) {
      for (int first = 0; first < block_pixels; first += lanes) {
        layer_stack stack{layers.sorted.data()};
        for (const layer_block* layer : found) {
          if ((layer->covered[s] >> first & ((1U << lanes) - 1)) != 0)
            stack.insert(*layer, s, block, first, layers.some_cover);
        }
        std::int32_t* samples = tile.colors + place_of(block, s) + first;
        store(stack.over(load(samples), layers), samples);
      }
    }
  }
}

}  // namespace l3d::tiled::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
