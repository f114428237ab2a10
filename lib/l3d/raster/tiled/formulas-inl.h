// The formulas of l3d/raster/shading, for a vector of points.

#if defined(L3D_TILED_FORMULAS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_TILED_FORMULAS_INL_H
#undef L3D_TILED_FORMULAS_INL_H
#else
#define L3D_TILED_FORMULAS_INL_H
#endif

#include <hwy/contrib/math/math-inl.h>
#include <l3d/raster/tiled/lanes-inl.h>

HWY_BEFORE_NAMESPACE();
namespace l3d::tiled::HWY_NAMESPACE {

namespace lanewise {

struct real {
  HWY_INLINE real() {}  // NOLINT(modernize-use-equals-default): a defaulted one would not be compiled for this level.
  HWY_INLINE real(floats value) : lanes{value} {}
  HWY_INLINE real(double value) : lanes{all(static_cast<float>(value))} {}

  floats lanes;
};

HWY_INLINE real operator+(real a, real b) { return a.lanes + b.lanes; }
HWY_INLINE real operator-(real a, real b) { return a.lanes - b.lanes; }
HWY_INLINE real operator*(real a, real b) { return a.lanes * b.lanes; }
HWY_INLINE real operator/(real a, real b) { return a.lanes / b.lanes; }
HWY_INLINE mask operator<(real a, real b) { return where(a.lanes < b.lanes); }
HWY_INLINE mask operator>(real a, real b) { return b < a; }
HWY_INLINE real choose(mask which, real yes, real no) {
  return tiled::HWY_NAMESPACE::choose(which, yes.lanes, no.lanes);
}

HWY_INLINE real min(real a, real b) { return hn::Min(a.lanes, b.lanes); }
HWY_INLINE real max(real a, real b) { return hn::Max(a.lanes, b.lanes); }
HWY_INLINE real abs(real a) { return hn::Abs(a.lanes); }
HWY_INLINE real floor(real a) { return hn::Floor(a.lanes); }
HWY_INLINE real sqrt(real a) { return hn::Sqrt(a.lanes); }
inline real cos(real a) { return hn::Cos(f32, a.lanes); }

// A float's exponent is the whole part of its logarithm. These two fit a polynomial to the rest, to within 10⁻⁴, which
// is far below a step of 8 bits, and several times as quick as Highway's own.

constexpr int mantissa_bits = 23;

HWY_INLINE floats polynomial(floats x, std::initializer_list<float> from_highest) {
  floats sum = all(*from_highest.begin());
#pragma GCC unroll 8
  for (const float factor : std::span{from_highest}.subspan(1)) sum = hn::MulAdd(sum, x, all(factor));
  return sum;
}

inline real log2(real a) {
  const ints from_one = hn::BitCast(i32, a.lanes) - hn::BitCast(i32, all(1.0F));
  const floats rest = to_floats(from_one & all((1 << mantissa_bits) - 1)) * all(1.0F / (1 << mantissa_bits));
  return hn::MulAdd(polynomial(rest, {0.04525448F, -0.1934861F, 0.4152228F, -0.7088586F, 1.441879F}), rest,
                    to_floats(hn::ShiftRight<mantissa_bits>(from_one)));
}

inline real exp2(real a) {
  const floats within = hn::Max(a.lanes, all(-60.0F)), whole = hn::Floor(within);
  const ints scale = hn::ShiftLeft<mantissa_bits>(hn::ConvertTo(i32, whole));
  return hn::BitCast(
      f32,
      hn::BitCast(i32, polynomial(within - whole, {0.01358285F, 0.05194595F, 0.2414497F, 0.6930174F, 1.0F})) + scale);
}

HWY_INLINE real pow(real base, real exponent) { return exp2(log2(base) * exponent); }

#define FORMULA HWY_INLINE
#include <l3d/raster/shading/triples.inc>
#undef FORMULA

// Forced into each of their callers, these would take minutes to compile.
#define FORMULA inline
#include <l3d/raster/shading/display.inc>
#include <l3d/raster/shading/microfacets.inc>
#include <l3d/raster/shading/panorama.inc>
#include <l3d/raster/shading/slots.inc>
#undef FORMULA

HWY_INLINE triple from_lanes(const tiled::HWY_NAMESPACE::triple& v) { return {v.x, v.y, v.z}; }
HWY_INLINE tiled::HWY_NAMESPACE::triple to_lanes(const triple& v) { return {v.x.lanes, v.y.lanes, v.z.lanes}; }

}  // namespace lanewise

}  // namespace l3d::tiled::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
