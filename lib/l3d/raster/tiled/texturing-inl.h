// Stage 7, second half: fetches and filters the texels. It is a loop apart from the one that works out their addresses,
// so that many loads are under way at once.

#if defined(L3D_TILED_TEXTURING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_TILED_TEXTURING_INL_H
#undef L3D_TILED_TEXTURING_INL_H
#else
#define L3D_TILED_TEXTURING_INL_H
#endif

#include <l3d/raster/tiled/texel_places-inl.h>

HWY_BEFORE_NAMESPACE();
namespace l3d::tiled::HWY_NAMESPACE {

// Three ways to hold a texel's channels in 16 bits each while they are mixed.

struct as_bytes {
  static HWY_INLINE channel_pairs opened(ints argb) { return split(argb); }
  static HWY_INLINE ints closed(const channel_pairs& mixed) { return joined(mixed); }
};

/// With seven more bits, so that many small shares add up well.
struct with_fractions {
  static HWY_INLINE channel_pairs opened(ints argb) {
    const channel_pairs bytes = split(argb);
    return {hn::ShiftLeft<7>(bytes.red_blue), hn::ShiftLeft<7>(bytes.alpha_green)};
  }
  static HWY_INLINE ints closed(const channel_pairs& mixed) {
    const shorts scale = hn::Set(i16, 1 << (15 - 7));
    return joined({hn::MulFixedPoint15(mixed.red_blue, scale), hn::MulFixedPoint15(mixed.alpha_green, scale)});
  }
};

/// Each channel times half the alpha, with 255 in the alpha's own place.
struct weighted_by_alpha {
  static HWY_INLINE channel_pairs opened(ints argb) {
    const hn::RebindToUnsigned<decltype(i16)> u16;
    const auto weight = hn::ShiftRight<1>(hn::BitCast(u16, shuffle_bytes<0x03800380>(argb)));
    const auto red_blue = hn::ShiftLeft<8>(hn::BitCast(u16, argb));
    const auto alpha_green = hn::BitCast(u16, (argb & all(0xff00)) | all(static_cast<int>(0xff000000)));
    return {hn::BitCast(i16, hn::MulHigh(red_blue, weight)), hn::BitCast(i16, hn::MulHigh(alpha_green, weight))};
  }
  static HWY_INLINE ints closed(const channel_pairs& mixed) {
    const ints red_blue = hn::BitCast(i32, mixed.red_blue), alpha_green = hn::BitCast(i32, mixed.alpha_green);
    const floats weight = to_floats(hn::ShiftRight<16>(alpha_green));
    const floats scale = all(254.9F) / hn::Max(weight, all(1.0F));
    const ints red = rounded(hn::ShiftRight<16>(red_blue), scale), blue = rounded(red_blue & all(0xffff), scale);
    const ints green = rounded(alpha_green & all(0xffff), scale);
    const ints alpha = hn::BitCast(i32, hn::MulAdd(weight, all(2 / 255.0F), all(whole_numbers)));
    return hn::Or3(hn::ShiftLeft<24>(alpha), hn::ShiftLeft<16>(red), hn::ShiftLeft<8>(green)) | (blue & all(0xff));
  }

 private:
  static HWY_INLINE ints rounded(ints value, floats scale) {
    return hn::BitCast(i32, hn::Min(hn::MulAdd(to_floats(value), scale, all(whole_numbers)), all(whole_numbers + 255)));
  }
};

template <class Form>
HWY_INLINE channel_pairs bilinear(const std::uint64_t* entries, const fragment_batch& batch, int which, int i) {
  const auto* entry = reinterpret_cast<const std::uint32_t*>(&batch.texel_entry[which][i]);
  const auto [lower_left, upper_left, lower_right, upper_right] =
      gather([=](int lane) { return entries + entry[lane]; });
  const shorts up = byte_as_weight(load(&batch.texel_y[which][i]));
  const channel_pairs left =
      mix(Form::opened(hn::BitCast(i32, lower_left)), Form::opened(hn::BitCast(i32, upper_left)), up);
  const channel_pairs right =
      mix(Form::opened(hn::BitCast(i32, lower_right)), Form::opened(hn::BitCast(i32, upper_right)), up);
  return mix(left, right, byte_as_weight(load(&batch.texel_x[which][i])));
}

template <class Form>
HWY_INLINE channel_pairs trilinear(const std::uint64_t* entries, const fragment_batch& batch, int i) {
  const channel_pairs finer = bilinear<Form>(entries, batch, 0, i);
  if (!batch.two_levels) return finer;
  return mix(finer, bilinear<Form>(entries, batch, 1, i), byte_as_weight(load(&batch.level_weight[i])));
}

/// A form that has no way to be closed is kept as it is, in `fragment_batch::fine_texels`.
template <class Form>
HWY_INLINE void keep(const channel_pairs& mixed, std::int32_t* to) {
  if constexpr (requires { Form::closed(mixed); }) {
    store(Form::closed(mixed), to);
  } else {
    store(hn::BitCast(i32, mixed.red_blue), to);
    store(hn::BitCast(i32, mixed.alpha_green), to + fragment_batch::most_blocks * block_pixels);
  }
}

template <class Form>
HWY_INLINE void sample_once(const map_plan& map, fragment_batch& batch, std::int32_t* to) {
  const std::uint64_t* entries = map.texture->entries.data();
  for (int i = 0, size = batch.size(); i < size; i += lanes) keep<Form>(trilinear<Form>(entries, batch, i), to + i);
}

/// Keeps a running mean of the spots, outward from the middle. The two at the ends count as far as they lie in the row.
template <class Form>
HWY_INLINE void sample_spots(const map_plan& map, fragment_batch& batch, std::int32_t* to) {
  const std::uint64_t* entries = map.texture->entries.data();
  const texel_locator<true> locate{map, batch};
  for (int i = 0, size = batch.size(); i < size; i += lanes) {
    const floats u = load(&batch.channels[map.coordinates][i]), v = load(&batch.channels[map.coordinates + 1][i]);
    const floats reach = hn::MulAdd(load(&batch.spot_count[i]), all(0.5F), all(0.5F));
    channel_pairs mean = trilinear<Form>(entries, batch, i);
    floats counted = all(1.0F);
    for (int spot = 1; !none(where(reach > all(static_cast<float>(std::abs(spot)))));
         spot = spot > 0 ? -spot : 1 - spot) {
      const floats steps = all(static_cast<float>(spot)), share = saturated(reach - hn::Abs(steps));
      locate(hn::MulAdd(load(&batch.spot_step_u[i]), steps, u), hn::MulAdd(load(&batch.spot_step_v[i]), steps, v), i);
      counted += share;
      mean = mix(mean, trilinear<Form>(entries, batch, i), as_weight(in_low_bits(share / counted, 32767)));
    }
    keep<Form>(mean, to + i);
  }
}

template <class Form>
HWY_NOINLINE void sample_as(const map_plan& map, fragment_batch& batch, std::int32_t* to) {
  map.anisotropic() ? sample_spots<Form>(map, batch, to) : sample_once<Form>(map, batch, to);
}

}  // namespace l3d::tiled::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
