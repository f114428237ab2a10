// Reading, blending and writing runs of pixels. Compiled once for each SIMD level, hence the guard that toggles.

#if defined(L3D_PIXELS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_PIXELS_INL_H
#undef L3D_PIXELS_INL_H
#else
#define L3D_PIXELS_INL_H
#endif

#include <hwy/cache_control.h>
#include <hwy/highway.h>
#include <l3d/color.h>
#include <l3d/image/pixel_view.h>
#include <l3d/raster/common/over-inl.h>

#include <algorithm>
#include <cstdint>
#include <type_traits>

HWY_BEFORE_NAMESPACE();
namespace l3d::kernels_2d::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::CappedTag<std::uint32_t, 16> as_colors;
inline constexpr hn::RebindToSigned<decltype(as_colors)> as_integers;
inline constexpr hn::RebindToFloat<decltype(as_colors)> as_floats;
inline constexpr int lanes = hn::MaxLanes(as_colors);

using colors = decltype(hn::Zero(as_colors));
using integers = decltype(hn::Zero(as_integers));
using floats = decltype(hn::Zero(as_floats));

using color_tag = std::remove_const_t<decltype(as_colors)>;
using color_lanes = compositing::HWY_NAMESPACE::pixel_lanes<color_tag>;
using shares = compositing::HWY_NAMESPACE::shares<color_tag>;
using brush = compositing::HWY_NAMESPACE::brush<color_tag>;
using compositing::HWY_NAMESPACE::rounder;

HWY_INLINE colors all(color paint) { return hn::Set(as_colors, paint.packed()); }
HWY_INLINE floats all(float value) { return hn::Set(as_floats, value); }
HWY_INLINE floats to_floats(colors values) { return hn::ConvertTo(as_floats, hn::BitCast(as_integers, values)); }
HWY_INLINE floats alpha_of(colors argb) { return color_lanes::top_bits<24>(argb); }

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

HWY_INLINE void blend_run(const brush& source, std::uint32_t* first, int count, shares opacity) {
  store(source.over(load(first, count), opacity), first, count);
}

/// Lays one colour on pixels, as far as they are covered. It is what a measure of coverage calls for each run.
class color_cover {
 public:
  HWY_INLINE color_cover(pixel_view<std::uint32_t> target, color paint)
      : source_{all(paint)}, opacity_{all(paint.a * (shares::whole / 255))}, target_{target} {}

  HWY_INLINE void operator()(pixel at, int count, floats coverage) const {
    hwy::Prefetch(&target_[at] + lanes);
    blend_run(source_, &target_[at], count, shares{hn::Mul(coverage, opacity_)});
  }

 private:
  brush source_;
  floats opacity_;
  pixel_view<std::uint32_t> target_;
};

}  // namespace l3d::kernels_2d::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
