// Blending a vector of pixels. Highway compiles this once for each SIMD level, hence the guard that toggles.

#if defined(L3D_BLEND_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_BLEND_INL_H
#undef L3D_BLEND_INL_H
#else
#define L3D_BLEND_INL_H
#endif

#include <hwy/cache_control.h>
#include <hwy/highway.h>
#include <l3d/image/pixel_view.h>

#include <algorithm>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace l3d::kernels_2d::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::CappedTag<std::uint32_t, 16> as_colors;
inline constexpr hn::RebindToSigned<decltype(as_colors)> as_integers;
inline constexpr hn::RebindToFloat<decltype(as_colors)> as_floats;
inline constexpr hn::Repartition<std::int16_t, decltype(as_colors)> as_halves;
inline constexpr int lanes = hn::MaxLanes(as_colors);

using colors = decltype(hn::Zero(as_colors));
using integers = decltype(hn::Zero(as_integers));
using floats = decltype(hn::Zero(as_floats));
using halves = decltype(hn::Zero(as_halves));

/// Adding this to a small positive float leaves the nearest whole number in the low bits.
inline constexpr float rounder = 0x1p23f;

HWY_INLINE floats all(float value) { return hn::Set(as_floats, value); }
HWY_INLINE floats to_floats(colors values) { return hn::ConvertTo(as_floats, hn::BitCast(as_integers, values)); }
HWY_INLINE floats alpha_of(colors argb) { return to_floats(hn::ShiftRight<24>(argb)); }
HWY_INLINE bool all_opaque(colors argb) {
  return hn::AllTrue(as_colors, hn::Eq(hn::Or(argb, hn::Set(as_colors, 0xff000000)), argb));
}

/// AVX2 has masked loads and stores too, but a processor may fault if their unused lanes reach into another page.
HWY_INLINE bool can_mask(const std::uint32_t* first) {
  constexpr std::uintptr_t page = 4096;
  return HWY_MEM_OPS_MIGHT_FAULT == 0 ||
         (HWY_TARGET == HWY_AVX2 && reinterpret_cast<std::uintptr_t>(first) % page <= page - sizeof(colors));
}

/// These two touch only the first `count` pixels. A call of `memcpy` in them would cost their callers every register.
HWY_INLINE colors load(const std::uint32_t* first, int count) {
  if (count >= lanes) return hn::LoadU(as_colors, first);
  const colors unused = hn::Set(as_colors, 0xff000000);
  const auto wanted = hn::FirstN(as_colors, count);
  if (HWY_LIKELY(can_mask(first))) return hn::IfThenElse(wanted, hn::MaskedLoad(wanted, as_colors, first), unused);
  HWY_ALIGN std::uint32_t copy[lanes];
  hn::Store(unused, as_colors, copy);
  for (int i = 0; i < lanes; ++i) {
    if (i < count) copy[i] = first[i];
  }
  return hn::Load(as_colors, copy);
}

HWY_INLINE void store(colors values, std::uint32_t* first, int count) {
  if (count >= lanes) return hn::StoreU(values, as_colors, first);
  if (HWY_LIKELY(can_mask(first))) return hn::BlendedStore(values, hn::FirstN(as_colors, count), as_colors, first);
  HWY_ALIGN std::uint32_t copy[lanes];
  hn::Store(values, as_colors, copy);
  for (int i = 0; i < lanes; ++i) {
    if (i < count) first[i] = copy[i];
  }
}

/// How many pixels before the target's first one a run of vectors should start. On cache lines they are quicker, unless
/// that costs a narrow target an extra one.
HWY_INLINE int lead_of(pixel_view<std::uint32_t> target) {
  return target.width > 3 * lanes ? static_cast<int>(reinterpret_cast<std::uintptr_t>(target.first) / 4 % lanes) : 0;
}

/// Asks for the start of the target's top rows, so that they arrive together.
HWY_INLINE void prefetch_corner(pixel_view<std::uint32_t> target) {
  for (int y = 0; y < std::min(target.height, 32); ++y) {
    hwy::Prefetch(&target[{0, y}]);
    hwy::Prefetch(&target[{std::min(target.width - 1, lanes), y}]);
  }
}

/// A share from 0 to 1 for each pixel, as 0 to `whole` in both halves of its lane.
struct shares {
  static constexpr float whole = 32767;

  /// From 0 to `whole`.
  explicit HWY_INLINE shares(floats scaled) {
    const hn::Repartition<std::uint8_t, decltype(as_colors)> as_bytes;
    alignas(16) static constexpr std::uint8_t twice[16] = {0, 1, 0, 1, 4, 5, 4, 5, 8, 9, 8, 9, 12, 13, 12, 13};
    const auto bytes = hn::BitCast(as_bytes, hn::Add(scaled, all(rounder)));
    value = hn::BitCast(as_halves, hn::TableLookupBytes(bytes, hn::LoadDup128(as_bytes, twice)));
  }

  HWY_INLINE floats fraction() const {
    return hn::Mul(to_floats(hn::ShiftRight<16>(hn::BitCast(as_colors, value))), all(1 / whole));
  }

  halves value;
};

/// Pixels with each channel in 16 bits of its own, so that there is room to multiply.
struct channels {
  explicit HWY_INLINE channels(colors argb)
      : red_blue{hn::And(hn::BitCast(as_halves, argb), hn::Set(as_halves, 255))},
        alpha_green{hn::BitCast(as_halves,
                                hn::ShiftRight<8>(hn::BitCast(hn::RebindToUnsigned<decltype(as_halves)>{}, argb)))} {}

  halves red_blue, alpha_green;
};

/// from + (to − from) · share, in all four channels.
HWY_INLINE colors mix(colors from, const channels& to, shares share) {
  const channels start{from};
  const halves low = hn::MulFixedPoint15(hn::Sub(to.red_blue, start.red_blue), share.value);
  const halves high = hn::MulFixedPoint15(hn::Sub(to.alpha_green, start.alpha_green), share.value);
  return hn::BitCast(as_colors, hn::Add(hn::Add(hn::BitCast(as_halves, from), low), hn::ShiftLeft<8>(high)));
}

/// The colours to lay over pixels. Their own alpha is ignored.
struct brush {
  explicit HWY_INLINE brush(colors argb) : opaque{hn::Or(argb, hn::Set(as_colors, 0xff000000))}, split{opaque} {}
  explicit HWY_INLINE brush(std::uint32_t argb) : brush{hn::Set(as_colors, argb)} {}

  HWY_INLINE colors over(colors behind, shares opacity) const {
    return HWY_LIKELY(all_opaque(behind)) ? mix(behind, split, opacity) : over_translucent(behind, opacity);
  }

  HWY_INLINE void blend(std::uint32_t* first, int count, shares opacity) const {
    store(over(load(first, count), opacity), first, count);
  }

  /// The new colour's share is its part of the resulting alpha. An opacity too faint to show changes nothing.
  HWY_INLINE colors over_translucent(colors behind, shares opacity) const {
    const floats added = hn::Mul(opacity.fraction(), all(255));
    const floats alpha = hn::MulAdd(alpha_of(behind), hn::Sub(all(1), opacity.fraction()), added);
    const shares of_color{hn::Mul(hn::Div(added, hn::Max(alpha, all(0.5f))), all(shares::whole))};
    const colors rgb = hn::And(mix(behind, split, of_color), hn::Set(as_colors, 0xffffff));
    const colors blended = hn::Or(rgb, hn::ShiftLeft<24>(hn::BitCast(as_colors, hn::Add(alpha, all(rounder)))));
    return hn::IfThenElse(hn::RebindMask(as_colors, hn::Ge(added, all(0.5f))), blended, behind);
  }

  colors opaque;
  channels split;
};

}  // namespace l3d::kernels_2d::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
