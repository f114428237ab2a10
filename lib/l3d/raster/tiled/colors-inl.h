// Colours into and out of their bytes, and into the fog.

#if defined(L3D_TILED_COLORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_TILED_COLORS_INL_H
#undef L3D_TILED_COLORS_INL_H
#else
#define L3D_TILED_COLORS_INL_H
#endif

#include <l3d/raster/tiled/tile_state-inl.h>

HWY_BEFORE_NAMESPACE();
namespace l3d::tiled::HWY_NAMESPACE {

template <int Shift>
HWY_INLINE floats byte_of(ints packed) {
  return to_floats(hn::ShiftRight<Shift>(packed) & all(0xff));
}

HWY_INLINE triple bytes_of(ints argb) { return {byte_of<16>(argb), byte_of<8>(argb), byte_of<0>(argb)}; }

HWY_INLINE triple saturated(const triple& color) {
  return {saturated(color.x), saturated(color.y), saturated(color.z)};
}

HWY_INLINE triple fogged(const triple& color, const fog& haze, const triple& position) {
  const floats per_distance = all(static_cast<float>(1 / std::max(haze.end - haze.start, 1e-30)));
  const floats amount =
      saturated((hn::Sqrt(dot(position, position)) - all(static_cast<float>(haze.start))) * per_distance);
  const triple clear = saturated(color);
  return mul_add(all(haze.color) - clear, amount, clear);
}

/// Red, green and blue in the low three bytes, and any bits above.
HWY_INLINE ints packed(const triple& color) {
  const ints red = in_low_bits(color.x, 255), green = in_low_bits(color.y, 255), blue = in_low_bits(color.z, 255);
  return hn::Or3(hn::ShiftLeft<16>(red), hn::ShiftLeft<8>(green), blue);
}

HWY_INLINE ints made_opaque(ints argb) { return argb | all(static_cast<int>(black.packed())); }

/// What a flame adds is lost in the fog, which is there already.
inline std::optional<fog> fog_on(const surface_plan& surface) {
  std::optional<fog> haze = surface.view->state->fog;
  if (haze && surface.look->alpha == alpha_mode::add) haze->color = black;
  return haze;
}

}  // namespace l3d::tiled::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
