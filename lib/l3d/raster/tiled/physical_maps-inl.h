// Fetches all the maps of a physical material, with 15 bits a channel.

#if defined(L3D_TILED_PHYSICAL_MAPS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_TILED_PHYSICAL_MAPS_INL_H
#undef L3D_TILED_PHYSICAL_MAPS_INL_H
#else
#define L3D_TILED_PHYSICAL_MAPS_INL_H
#endif

#include <l3d/raster/tiled/formulas-inl.h>
#include <l3d/raster/tiled/interpolation-inl.h>
#include <l3d/raster/tiled/texturing-inl.h>

HWY_BEFORE_NAMESPACE();
namespace l3d::tiled::HWY_NAMESPACE {

struct as_numbers {
  static constexpr float whole = 255 << 7;
  static HWY_INLINE channel_pairs opened(ints argb) { return with_fractions::opened(argb); }
};

/// Colours are squared while they are mixed, which is very near to mixing their light, and exact at each texel.
struct as_light {
  static constexpr float whole = 255 * 255 / 2.0F;
  static HWY_INLINE channel_pairs opened(ints argb) {
    const hn::RebindToUnsigned<decltype(i16)> u16;
    const auto red_blue = hn::ShiftLeft<8>(hn::BitCast(u16, argb));
    const auto alpha_green = hn::BitCast(u16, argb & all(static_cast<int>(0xff00ff00)));
    const auto one_and_green = alpha_green | hn::BitCast(u16, all(static_cast<int>(0xff000000)));
    return {hn::BitCast(i16, hn::MulHigh(red_blue, hn::ShiftRight<1>(red_blue))),
            hn::BitCast(i16, hn::MulHigh(alpha_green, hn::ShiftRight<1>(one_and_green)))};
  }
};

struct as_light_by_alpha {
  static HWY_INLINE channel_pairs opened(ints argb) {
    const hn::RebindToUnsigned<decltype(i16)> u16;
    const auto [red_blue, alpha_green] = as_light::opened(argb);
    const ints weight = shuffle_bytes<0x03030303>(argb);
    return {hn::BitCast(i16, hn::MulHigh(hn::BitCast(u16, red_blue), hn::BitCast(u16, weight))),
            hn::BitCast(i16, hn::MulHigh(hn::BitCast(u16, alpha_green),
                                         hn::BitCast(u16, weight | all(static_cast<int>(0xffff0000)))))};
  }
};

HWY_INLINE lanewise::quadruple shares_of(ints red_blue, ints alpha_green, bool is_color, bool weighted) {
  const floats scale = all(1 / (is_color ? as_light::whole : as_numbers::whole));
  const floats alpha = to_floats(hn::ShiftRight<16>(alpha_green));
  const triple numbers{to_floats(hn::ShiftRight<16>(red_blue)), to_floats(alpha_green & all(0xffff)),
                       to_floats(red_blue & all(0xffff))};
  const triple shares = numbers * (is_color && weighted ? all(1.0F) / hn::Max(alpha, all(1.0F)) : scale);
  if (!is_color) return {shares.x, shares.y, shares.z, alpha * scale};
  return {hn::Sqrt(shares.x), hn::Sqrt(shares.y), hn::Sqrt(shares.z), alpha * scale};
}

/// Puts a map's own coordinates, and the size of the pixels on it, where the base colour's were.
inline HWY_NOINLINE void place_map(const map_plan& map, fragment_batch& batch) {
  const sampler how = map.how;
  const coordinate_transform& by = how.transform;
  const auto* given = &batch.channels[how.second_coordinates ? second_uv_channels : uv_channels];
  const auto& steps = batch.uv_steps[how.second_coordinates ? 1 : 0];
  const floats uu = all(by.uu * how.repeat_u), uv = all(by.uv * how.repeat_u), u0 = all(by.u0 * how.repeat_u);
  const floats vu = all(by.vu * how.repeat_v), vv = all(by.vv * how.repeat_v), v0 = all(by.v0 * how.repeat_v);
  const floats width = all(static_cast<float>(map.texture->width)),
               height = all(static_cast<float>(map.texture->height));
  for (int i = 0, size = batch.size(); i < size; i += lanes) {
    const floats u = load(&given[0][i]), v = load(&given[1][i]);
    store(hn::MulAdd(uu, u, hn::MulAdd(uv, v, u0)), &batch.channels[texture_channels][i]);
    store(hn::MulAdd(vu, u, hn::MulAdd(vv, v, v0)), &batch.channels[texture_channels + 1][i]);
    const floats u_across = load(&steps[0][i]), v_across = load(&steps[1][i]);
    const floats u_down = load(&steps[2][i]), v_down = load(&steps[3][i]);
    const texel_steps texels{hn::MulAdd(uu, u_across, uv * v_across) * width,
                             hn::MulAdd(vu, u_across, vv * v_across) * height,
                             hn::MulAdd(uu, u_down, uv * v_down) * width, hn::MulAdd(vu, u_down, vv * v_down) * height};
    map.anisotropic() ? find_spots(map, texels, i, batch) : store(texels.longer_squared(), &batch.squared_texels[i]);
  }
}

/// The base colour's texels have been located already.
inline HWY_NOINLINE void sample_maps(const surface_plan& surface, fragment_batch& batch) {
  const physical_plan& plan = *surface.physical;
  for (int index = 0; index < plan.map_count; ++index) {
    const physical_plan::map& map = plan.maps[index];
    if (!map.lies_as_before && (index > 0 || !surface.colors)) {
      place_map(map, batch);
      request_texels(map, batch);
    }
    for (int next = index + 1; !map.lies_as_before && next < plan.map_count && plan.maps[next].lies_as_before; ++next) {
      prefetch_texels(plan.maps[next], batch);
    }
    std::int32_t* to = batch.maps[index].data();
    if (!map.is_color) {
      sample_as<as_numbers>(map, batch, to);
    } else {
      map.texture->weighted_by_alpha ? sample_as<as_light_by_alpha>(map, batch, to)
                                     : sample_as<as_light>(map, batch, to);
    }
  }
}

/// An ordinary float's bits from a small one's, times 2¹⁶; see light_probes/small_floats.h.
template <int Bits>
HWY_INLINE floats widened(ints moved) {
  constexpr int exponent_end = 28, field = ((1 << Bits) - 1) << (exponent_end - Bits);
  return hn::BitCast(f32, (moved & all(field)) | all(0x40000000));
}

HWY_INLINE triple small_floats(floats texel) {
  const ints bits = hn::BitCast(i32, texel);
  return {widened<11>(hn::ShiftLeft<17>(bits)), widened<11>(hn::ShiftLeft<6>(bits)),
          widened<10>(hn::ShiftRight<4>(bits))};
}

/// Bilinear, with x and y in texels from the top left.
inline triple light_at(const prepared_texture& picture, floats x, floats y) {
  const floats width = all(static_cast<float>(picture.width)), height = all(static_cast<float>(picture.height));
  const floats across = hn::IfThenElseZero(x > all(0.0F), hn::Min(x + all(0.5F), width));
  const floats up = hn::IfThenElseZero(y < height, hn::Min(height - y + all(0.5F), height));
  const floats column = hn::Floor(across), row = hn::Floor(up);
  std::array<std::uint32_t, lanes> places;
  store(hn::ConvertTo(i32, hn::MulAdd(row, width + all(2.0F), column)), reinterpret_cast<std::int32_t*>(places.data()));
  const quad texels = gather([&, entries = picture.entries.data()](int lane) { return entries + places[lane]; });

  const floats scale = all(0x1p-16F), right = (across - column) * scale, left = scale - right, upper = up - row,
               lower = all(1.0F) - upper;
  return mul_add(small_floats(texels.x), left * lower,
                 mul_add(small_floats(texels.y), left * upper,
                         mul_add(small_floats(texels.z), right * lower, small_floats(texels.w) * (right * upper))));
}

}  // namespace l3d::tiled::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
