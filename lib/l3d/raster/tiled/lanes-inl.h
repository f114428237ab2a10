// The vectors that all kernels work in. Each is compiled once for each SIMD level, with 4, 8 or 16 lanes.

#if defined(L3D_TILED_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_TILED_LANES_INL_H
#undef L3D_TILED_LANES_INL_H
#else
#define L3D_TILED_LANES_INL_H
#endif

#include <hwy/highway.h>
#include <l3d/raster/tiled/sizes.h>
#include <l3d/raster/window_space.h>

HWY_BEFORE_NAMESPACE();
namespace l3d::tiled::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, most_lanes> f32;
constexpr hn::RebindToSigned<decltype(f32)> i32;
constexpr hn::Repartition<std::int16_t, decltype(f32)> i16;
constexpr int lanes = static_cast<int>(hn::MaxLanes(f32));

using floats = hn::Vec<decltype(f32)>;
using ints = hn::Vec<decltype(i32)>;
using shorts = hn::Vec<decltype(i16)>;
using mask = hn::Mask<decltype(i32)>;

HWY_INLINE floats all(float value) { return hn::Set(f32, value); }
HWY_INLINE ints all(int value) { return hn::Set(i32, value); }
HWY_INLINE floats load(const float* from) { return hn::LoadU(f32, from); }
HWY_INLINE ints load(const std::int32_t* from) { return hn::LoadU(i32, from); }
HWY_INLINE void store(floats value, float* to) { hn::StoreU(value, f32, to); }
HWY_INLINE void store(ints value, std::int32_t* to) { hn::StoreU(value, i32, to); }
HWY_INLINE floats to_floats(ints value) { return hn::ConvertTo(f32, value); }

/// One kind of mask serves for both floats and ints.
HWY_INLINE mask where(hn::Mask<decltype(f32)> condition) { return hn::RebindMask(i32, condition); }
HWY_INLINE ints choose(mask which, ints yes, ints no) { return hn::IfThenElse(which, yes, no); }
HWY_INLINE floats choose(mask which, floats yes, floats no) {
  return hn::IfThenElse(hn::RebindMask(f32, which), yes, no);
}
HWY_INLINE mask both(mask a, mask b) { return hn::And(a, b); }
HWY_INLINE mask either(mask a, mask b) { return hn::Or(a, b); }
HWY_INLINE mask unless(mask wanted, mask unwanted) { return hn::AndNot(unwanted, wanted); }
HWY_INLINE bool none(mask which) { return hn::AllFalse(i32, which); }

HWY_INLINE unsigned bits_of(mask which) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(i32, which, reinterpret_cast<std::uint8_t*>(&bits));
  return static_cast<unsigned>(bits);
}

HWY_INLINE mask mask_of(unsigned bits) {
  const std::uint64_t low = bits & ((1U << lanes) - 1);
  return hn::LoadMaskBits(i32, reinterpret_cast<const std::uint8_t*>(&low));
}

/// Writes the chosen lanes side by side, and returns how many they are. There must be room for a whole vector.
HWY_INLINE int store_chosen(ints value, mask which, std::int32_t* to) {
  store(hn::Compress(value, which), to);
  return static_cast<int>(hn::CountTrue(i32, which));
}

/// Clamps to 0 … top. NaN becomes 0.
HWY_INLINE floats saturated(floats value) { return hn::IfThenElseZero(value > all(0.0F), hn::Min(value, all(1.0F))); }

/// Floats from 2²³ to 2²⁴ are whole numbers. So adding this rounds a smaller value, and leaves it in the low 23 bits.
constexpr float whole_numbers = 0x1p23F;

/// share · top, rounded, in the low bits. The share is first clamped to 0 … 1.
HWY_INLINE ints in_low_bits(floats share, float top) {
  return hn::BitCast(i32, hn::MulAdd(saturated(share), all(top), all(whole_numbers)));
}

/// Rearranges the bytes of each lane. Byte i of `Pattern` names the one that goes to place i, or is 0x80 for a zero.
template <std::uint32_t Pattern>
HWY_INLINE ints shuffle_bytes(ints value) {
  alignas(16) static constexpr std::array<std::uint32_t, 4> indices{Pattern, Pattern + 0x04040404, Pattern + 0x08080808,
                                                                    Pattern + 0x0c0c0c0c};
  return hn::TableLookupBytesOr0(value, hn::LoadDup128(i32, reinterpret_cast<const std::int32_t*>(indices.data())));
}

/// A vector or a colour in each lane.
struct triple {
  floats x, y, z;
};

HWY_INLINE triple all(const float3& v) { return {all(v.x), all(v.y), all(v.z)}; }
HWY_INLINE triple all(const rgb& c) { return {all(c.r), all(c.g), all(c.b)}; }
HWY_INLINE triple operator-(const triple& a, const triple& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE triple operator*(const triple& a, const triple& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
HWY_INLINE triple operator*(const triple& v, floats factor) { return v * triple{factor, factor, factor}; }
HWY_INLINE triple mul_add(const triple& a, const triple& b, const triple& c) {
  return {hn::MulAdd(a.x, b.x, c.x), hn::MulAdd(a.y, b.y, c.y), hn::MulAdd(a.z, b.z, c.z)};
}
HWY_INLINE triple mul_add(const triple& a, floats b, const triple& c) { return mul_add(a, triple{b, b, b}, c); }
HWY_INLINE floats dot(const triple& a, const triple& b) {
  return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, a.z * b.z));
}

HWY_INLINE triple cross(const triple& a, const triple& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// One row of a matrix times (v, 1), but with `w` in place of the row's last value.
HWY_INLINE floats affine(const matrix_row& row, const triple& v, float w) {
  return hn::MulAdd(all(row.x), v.x, hn::MulAdd(all(row.y), v.y, hn::MulAdd(all(row.z), v.z, all(w))));
}
HWY_INLINE floats affine(const matrix_row& row, const triple& p) { return affine(row, p, row.w); }

/// The tiny addend keeps a zero vector zero.
HWY_INLINE floats inverse_length(const triple& v) { return all(1.0F) / hn::Sqrt(dot(v, v) + all(1e-36F)); }
HWY_INLINE triple normalized(const triple& v) { return v * inverse_length(v); }

/// Four values in each lane.
struct quad {
  floats x, y, z, w;

  HWY_INLINE triple xyz() const { return {x, y, z}; }
};

/// Transposes each 4×4 square that four vectors make when they are laid one above another.
HWY_INLINE quad transposed(const quad& rows) {
  const floats a = hn::InterleaveLower(f32, rows.x, rows.z), b = hn::InterleaveLower(f32, rows.y, rows.w);
  const floats c = hn::InterleaveUpper(f32, rows.x, rows.z), d = hn::InterleaveUpper(f32, rows.y, rows.w);
  return {hn::InterleaveLower(f32, a, b), hn::InterleaveUpper(f32, a, b), hn::InterleaveLower(f32, c, d),
          hn::InterleaveUpper(f32, c, d)};
}

/// One vector from 16-byte pieces: those at `address(first)`, `address(first + 4)` and so on.
template <class Tag, class Address>
HWY_INLINE hn::Vec<Tag> load_pieces(Tag tag, const Address& address, int first = 0) {
  constexpr int size = static_cast<int>(hn::MaxLanes(Tag{}));
  if constexpr (size == 4) {
    return hn::LoadU(tag, reinterpret_cast<const hn::TFromD<Tag>*>(address(first)));
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, load_pieces(half, address, first + size / 2), load_pieces(half, address, first));
  }
}

// [gather]
/// For each lane, the four values at `address(lane)`. Plain loads and a transpose are several times as quick as four
/// gather instructions, so vertices, planes and texels are all stored to be fetched this way.
template <class Address>
HWY_INLINE quad gather(const Address& address) {
  return transposed({load_pieces(f32, address, 0), load_pieces(f32, address, 1), load_pieces(f32, address, 2),
                     load_pieces(f32, address, 3)});
}
// [/gather]

/// A packed colour as two pairs of 16-bit channels, to be mixed with half the instructions that floats would take.
struct channel_pairs {
  shorts red_blue, alpha_green;
};

HWY_INLINE channel_pairs split(ints argb) {
  const hn::RebindToUnsigned<decltype(i16)> u16;
  return {hn::BitCast(i16, argb & all(0x00ff00ff)), hn::BitCast(i16, hn::ShiftRight<8>(hn::BitCast(u16, argb)))};
}

HWY_INLINE ints joined(const channel_pairs& pairs) {
  return hn::BitCast(i32, pairs.red_blue | hn::ShiftLeft<8>(pairs.alpha_green));
}

/// A weight for `mix` from the low 15 bits of each lane, where 32768 would be 1. Bit 15 must be 0.
HWY_INLINE shorts as_weight(ints fraction) { return hn::BitCast(i16, shuffle_bytes<0x01000100>(fraction)); }

/// The same from the low byte of each lane, where 256 would be 1.
HWY_INLINE shorts byte_as_weight(ints fraction) {
  return hn::ShiftLeft<7>(hn::BitCast(i16, shuffle_bytes<0x80008000>(fraction)));
}

HWY_INLINE channel_pairs mix(const channel_pairs& a, const channel_pairs& b, shorts weight) {
  return {a.red_blue + hn::MulFixedPoint15(b.red_blue - a.red_blue, weight),
          a.alpha_green + hn::MulFixedPoint15(b.alpha_green - a.alpha_green, weight)};
}

}  // namespace l3d::tiled::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
