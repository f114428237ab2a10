// Stage 6: from the planes of a batch's triangles to the attributes of its pixels.

#if defined(L3D_TILED_INTERPOLATION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_TILED_INTERPOLATION_INL_H
#undef L3D_TILED_INTERPOLATION_INL_H
#else
#define L3D_TILED_INTERPOLATION_INL_H
#endif

#include <l3d/raster/tiled/tile_state-inl.h>

HWY_BEFORE_NAMESPACE();
namespace l3d::tiled::HWY_NAMESPACE {

HWY_INLINE int planes_start(std::int32_t mark) { return 4 * (mark >> slot_bits); }

/// Where a block shows one triangle, its planes are spread over the lanes.
class planes_of_one {
 public:
  HWY_INLINE planes_of_one(const tile_state& tile, std::int32_t mark) : quads_{&tile.work.planes[planes_start(mark)]} {}
  HWY_INLINE planes_of_one(const tile_state& tile, const fragment_block& block, int /*first*/)
      : planes_of_one{tile, block.mark} {}

  HWY_INLINE quad operator[](int which) const {
    const float* values = quads_ + 4 * lanes * which;
    return {all(values[0]), all(values[1]), all(values[2]), all(values[3])};
  }

 private:
  const float* quads_;
};

/// Where it shows two, each lane chooses.
class planes_of_two {
 public:
  HWY_INLINE planes_of_two(const tile_state& tile, const fragment_block& block, int first)
      : first_{tile, block.mark},
        second_{tile, block.second_mark},
        shows_second_{load(&tile.work.marks[place_of(block.block, block.sample) + first]) == all(block.second_mark)} {}

  HWY_INLINE quad operator[](int which) const {
    const quad a = first_[which], b = second_[which];
    return {choose(shows_second_, b.x, a.x), choose(shows_second_, b.y, a.y), choose(shows_second_, b.z, a.z),
            choose(shows_second_, b.w, a.w)};
  }

 private:
  planes_of_one first_, second_;
  mask shows_second_;
};

/// Where it shows more, each lane fetches its own.
class planes_of_several {
 public:
  HWY_INLINE planes_of_several(const tile_state& tile, const fragment_block& block, int first)
      : quads_{tile.work.planes.data()} {
    const ints marks = choose(mask_of(block.covered[block.sample] >> first),
                              load(&tile.work.marks[place_of(block.block, block.sample) + first]), all(block.mark));
    store(hn::ShiftLeft<2>(hn::ShiftRight<slot_bits>(marks)), reinterpret_cast<std::int32_t*>(starts_.data()));
  }

  HWY_INLINE quad operator[](int which) const {
    return gather([quads = quads_ + 4 * lanes * which, this](int lane) { return quads + starts_[lane]; });
  }

 private:
  const float* quads_;
  std::array<std::uint32_t, lanes> starts_;
};

HWY_INLINE plane as_plane(const quad& values) { return {values.x, values.y, values.z}; }

/// How far across a texture, in texels, a pixel lies from the next one across and the next one down.
struct texel_steps {
  floats u_across, v_across, u_down, v_down;

  HWY_INLINE floats longer_squared() const {
    return hn::Max(hn::MulAdd(u_across, u_across, v_across * v_across), hn::MulAdd(u_down, u_down, v_down * v_down));
  }
};

/// A round pixel covers an ellipse, whose squared axes are the eigenvalues of the matrix (uu, uv; uv, vv). It is taken
/// as a row of round spots.
HWY_INLINE void find_spots(const map_plan& map, const texel_steps& steps, int i, fragment_batch& batch) {
  const auto& [u_across, v_across, u_down, v_down] = steps;
  const floats uu = hn::MulAdd(u_across, u_across, u_down * u_down),
               vv = hn::MulAdd(v_across, v_across, v_down * v_down);
  const floats uv = hn::MulAdd(u_across, v_across, u_down * v_down);
  const floats mean = (uu + vv) * all(0.5F), lean = (uu - vv) * all(0.5F);
  const floats spread = hn::Sqrt(hn::MulAdd(lean, lean, uv * uv));
  const floats longest = mean + spread, shortest = hn::Max(mean - spread, all(1.0F));
  const floats most = all(static_cast<float>(map.how.anisotropy));
  const floats count = choose(where(longest > shortest), hn::Min(hn::Sqrt(longest / shortest), most), all(1.0F));
  const floats squared_size = longest / (count * count);

  const mask wide = where(lean > all(0.0F));
  const floats along_u = choose(wide, spread + lean, uv), along_v = choose(wide, uv, spread - lean);
  const floats scale = hn::Sqrt(squared_size / (hn::MulAdd(along_u, along_u, along_v * along_v) + all(1e-20F)));
  store(squared_size, &batch.squared_texels[i]);
  store(count, &batch.spot_count[i]);
  store(along_u * scale * all(1.0F / map.texture->width), &batch.spot_step_u[i]);
  store(along_v * scale * all(1.0F / map.texture->height), &batch.spot_step_v[i]);
}

template <class Planes>
HWY_NOINLINE void interpolate(const surface_plan& surface, const tile_state& tile) {
  fragment_batch& batch = tile.work.fragments;
  const int channels_used = surface.channels_used;
  const map_plan& map = surface.colors;
  const bool needs_size = map && map.needs_pixel_size(), anisotropic = map.anisotropic();
  const floats texels_per_u = all(needs_size ? static_cast<float>(map.texture->width) : 0.0F);
  const floats texels_per_v = all(needs_size ? static_cast<float>(map.texture->height) : 0.0F);

  for (int i = 0, size = batch.size(); i < size; i += lanes) {
    const fragment_block& block = batch.blocks[i / block_pixels];
    const int first = i % block_pixels;
    const Planes planes{tile, block, first};
    const floats x = x_in_tile<float>(block.block, first), y = y_in_tile<float>(block.block, first);
    const plane inverse_w = as_plane(planes[0]);
    const floats w = all(1.0F) / inverse_w.at(x, y);

    int next = 0;
    if (needs_size) {
      const plane u_over_w = as_plane(planes[1]), v_over_w = as_plane(planes[2]);
      const floats u = u_over_w.at(x, y) * w, v = v_over_w.at(x, y) * w;
      store(u, &batch.channels[texture_channels][i]);
      store(v, &batch.channels[texture_channels + 1][i]);
      // The quotient rule gives the change from one pixel to the next.
      const floats scale_u = w * texels_per_u, scale_v = w * texels_per_v;
      const texel_steps steps{hn::NegMulAdd(u, inverse_w.across, u_over_w.across) * scale_u,
                              hn::NegMulAdd(v, inverse_w.across, v_over_w.across) * scale_v,
                              hn::NegMulAdd(u, inverse_w.down, u_over_w.down) * scale_u,
                              hn::NegMulAdd(v, inverse_w.down, v_over_w.down) * scale_v};
      anisotropic ? find_spots(map, steps, i, batch) : store(steps.longer_squared(), &batch.squared_texels[i]);
      next = 2;
    }
    for (; next < channels_used; ++next) {
      store(as_plane(planes[1 + next]).at(x, y) * w, &batch.channels[surface.channels[next]][i]);
    }
  }
}

/// The change of one set of coordinates from pixel to pixel, for maps that cannot share the base colour's.
template <class Planes>
HWY_NOINLINE void find_uv_steps(const surface_plan& surface, int set, const tile_state& tile) {
  fragment_batch& batch = tile.work.fragments;
  const channel first_channel = set == 0 ? uv_channels : second_uv_channels;
  const auto first_plane =
      static_cast<int>(1 + std::ranges::find(surface.channels, first_channel) - surface.channels.begin());
  for (int i = 0, size = batch.size(); i < size; i += lanes) {
    const fragment_block& block = batch.blocks[i / block_pixels];
    const int first = i % block_pixels;
    const Planes planes{tile, block, first};
    const plane inverse_w = as_plane(planes[0]);
    const floats w =
        all(1.0F) / inverse_w.at(x_in_tile<float>(block.block, first), y_in_tile<float>(block.block, first));
    for (int axis = 0; axis < 2; ++axis) {
      const plane over_w = as_plane(planes[first_plane + axis]);
      const floats value = load(&batch.channels[first_channel + axis][i]);
      store(hn::NegMulAdd(value, inverse_w.across, over_w.across) * w, &batch.uv_steps[set][axis][i]);
      store(hn::NegMulAdd(value, inverse_w.down, over_w.down) * w, &batch.uv_steps[set][2 + axis][i]);
    }
  }
}

}  // namespace l3d::tiled::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
