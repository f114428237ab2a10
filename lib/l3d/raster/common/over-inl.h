// `blend` for a vector of 0xAARRGGBB pixels. `Tag` is the Highway tag of that vector: 32-bit integers, signed or not,
// in any number of lanes. Highway compiles this once for each SIMD level, hence the guard that toggles.

#if defined(L3D_OVER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_OVER_INL_H
#undef L3D_OVER_INL_H
#else
#define L3D_OVER_INL_H
#endif

#include <hwy/highway.h>

#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace l3d::compositing::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Adding this to a small positive float leaves the nearest whole number in the low bits.
inline constexpr float rounder = 0x1p23f;

/// The vectors that are as wide as one of pixels, and what is done with their alpha.
template <class Tag>
struct pixel_lanes {
  static constexpr Tag as_pixels{};
  static constexpr hn::RebindToUnsigned<Tag> as_unsigned{};
  static constexpr hn::RebindToSigned<Tag> as_signed{};
  static constexpr hn::RebindToFloat<Tag> as_floats{};
  static constexpr hn::Repartition<std::int16_t, Tag> as_halves{};

  using pixels = hn::Vec<Tag>;
  using floats = hn::Vec<hn::RebindToFloat<Tag>>;
  using halves = hn::Vec<hn::Repartition<std::int16_t, Tag>>;

  static HWY_INLINE floats all(float value) { return hn::Set(as_floats, value); }
  static HWY_INLINE pixels alpha_bits() { return hn::BitCast(as_pixels, hn::Set(as_unsigned, 0xff000000)); }
  static HWY_INLINE pixels made_opaque(pixels argb) { return hn::Or(argb, alpha_bits()); }
  static HWY_INLINE bool all_opaque(pixels argb) { return hn::AllTrue(as_pixels, hn::Eq(made_opaque(argb), argb)); }

  /// The bits of each lane from `Lowest` up, as a number.
  template <int Lowest, class Vector>
  static HWY_INLINE floats top_bits(Vector values) {
    return hn::ConvertTo(as_floats, hn::BitCast(as_signed, hn::ShiftRight<Lowest>(hn::BitCast(as_unsigned, values))));
  }
};

/// A share from 0 to 1 for each pixel, as 0 to `whole` in both halves of its lane.
template <class Tag>
struct shares {
  using lanes = pixel_lanes<Tag>;
  static constexpr float whole = 32767;

  /// From 0 to `whole`.
  explicit HWY_INLINE shares(lanes::floats scaled) {
    const hn::Repartition<std::uint8_t, Tag> as_bytes;
    alignas(16) static constexpr std::uint8_t twice[16] = {0, 1, 0, 1, 4, 5, 4, 5, 8, 9, 8, 9, 12, 13, 12, 13};
    const auto bytes = hn::BitCast(as_bytes, hn::Add(scaled, lanes::all(rounder)));
    value = hn::BitCast(lanes::as_halves, hn::TableLookupBytes(bytes, hn::LoadDup128(as_bytes, twice)));
  }

  /// From 0 to 1. Nothing is clamped.
  static HWY_INLINE shares of(lanes::floats fraction) { return shares{hn::Mul(fraction, lanes::all(whole))}; }

  HWY_INLINE lanes::floats fraction() const {
    return hn::Mul(lanes::template top_bits<16>(value), lanes::all(1 / whole));
  }

  lanes::halves value;
};

/// Colours to lay over pixels, as in `brush<Tag>{top}.over(behind, shares<Tag>::of(opacity))`. Their own alpha is
/// ignored. One brush can serve many times.
template <class Tag>
class brush {
  using lanes = pixel_lanes<Tag>;
  using pixels = lanes::pixels;
  using floats = lanes::floats;
  using halves = lanes::halves;

 public:
  explicit HWY_INLINE brush(pixels argb) : split_{lanes::made_opaque(argb)} {}

  /// `behind` may itself be translucent. An opacity of 0 leaves it as it is.
  HWY_INLINE pixels over(pixels behind, shares<Tag> opacity) const {
    return HWY_LIKELY(lanes::all_opaque(behind)) ? mixed_into(behind, opacity) : over_translucent(behind, opacity);
  }

 private:
  /// Pixels with each channel in 16 bits of its own, so that there is room to multiply.
  struct channels {
    explicit HWY_INLINE channels(pixels argb) {
      const hn::Repartition<std::uint16_t, Tag> as_pairs;
      red_blue = hn::And(hn::BitCast(lanes::as_halves, argb), hn::Set(lanes::as_halves, 255));
      alpha_green = hn::BitCast(lanes::as_halves, hn::ShiftRight<8>(hn::BitCast(as_pairs, argb)));
    }

    halves red_blue, alpha_green;
  };

  /// behind + (brush − behind) · share, in all four channels.
  HWY_INLINE pixels mixed_into(pixels behind, shares<Tag> share) const {
    const channels start{behind};
    const halves low = hn::MulFixedPoint15(hn::Sub(split_.red_blue, start.red_blue), share.value);
    const halves high = hn::MulFixedPoint15(hn::Sub(split_.alpha_green, start.alpha_green), share.value);
    const halves mixed = hn::Add(hn::Add(hn::BitCast(lanes::as_halves, behind), low), hn::ShiftLeft<8>(high));
    return hn::BitCast(lanes::as_pixels, mixed);
  }

  /// The new colour's share is its part of the resulting alpha. An opacity too faint to show changes nothing.
  HWY_INLINE pixels over_translucent(pixels behind, shares<Tag> opacity) const {
    const floats faintest = lanes::all(0.5f);
    const floats added = hn::Mul(opacity.fraction(), lanes::all(255));
    const floats showing = hn::Sub(lanes::all(1), opacity.fraction());
    const floats alpha = hn::MulAdd(lanes::template top_bits<24>(behind), showing, added);
    const pixels mixed = mixed_into(behind, shares<Tag>::of(hn::Div(added, hn::Max(alpha, faintest))));
    const pixels level = hn::BitCast(lanes::as_pixels, hn::Add(alpha, lanes::all(rounder)));
    const pixels blended = hn::Or(hn::AndNot(lanes::alpha_bits(), mixed), hn::ShiftLeft<24>(level));
    return hn::IfThenElse(hn::RebindMask(lanes::as_pixels, hn::Ge(added, faintest)), blended, behind);
  }

  channels split_;
};

}  // namespace l3d::compositing::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
