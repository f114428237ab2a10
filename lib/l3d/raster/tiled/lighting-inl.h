// The lighting formula of material.h, for a vector of points in view space.

#if defined(L3D_TILED_LIGHTING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_TILED_LIGHTING_INL_H
#undef L3D_TILED_LIGHTING_INL_H
#else
#define L3D_TILED_LIGHTING_INL_H
#endif

#include <hwy/contrib/math/math-inl.h>
#include <l3d/raster/tiled/lanes-inl.h>
#include <l3d/raster/tiled/plan.h>

HWY_BEFORE_NAMESPACE();
namespace l3d::tiled::HWY_NAMESPACE {

/// The light that leaves a point is its base colour times `on_base`, plus `added`.
struct illumination {
  triple on_base, added;
};

HWY_INLINE triple toward_eye(const homogeneous& eye, const triple& position) {
  return mul_add(position, all(static_cast<float>(-eye.w)), all(float3{eye.x, eye.y, eye.z}));
}

/// For a base from 0 to 1. Most exponents are whole numbers, for which squaring is both quicker and exact.
HWY_INLINE floats power(floats base, float exponent) {
  if (exponent >= 0 && exponent <= 4096 && exponent == static_cast<float>(static_cast<unsigned>(exponent))) {
    floats result = all(1.0F);
    for (auto bits = static_cast<unsigned>(exponent); bits != 0; bits >>= 1, base *= base) {
      if (bits % 2 == 1) result *= base;
    }
    return result;
  }
  const floats logarithm = hn::Log(f32, hn::Max(base, all(1e-30F)));
  return hn::Exp(f32, hn::Max(logarithm * all(exponent), all(-40.0F)));
}

HWY_INLINE floats share_in_cone(const lamp& spot, const triple& to_light) {
  const floats cosine = dot(to_light, all(spot.backward));
  const mask in_cone = where(cosine > all(spot.cos_outer));
  if (none(both(in_cone, where(cosine < all(spot.cos_inner))))) return choose(in_cone, all(1.0F), all(0.0F));
  const floats off_axis = hn::Acos(f32, hn::Max(hn::Min(cosine, all(1.0F)), all(-1.0F)));
  const floats t = saturated((off_axis - all(spot.inner_angle)) * all(spot.fade_per_radian));
  return hn::NegMulAdd(t * t, hn::NegMulAdd(all(2.0F), t, all(3.0F)), all(1.0F));
}

/// `normal` need not have length 1. `position` is used only for lamps that have one, and for highlights.
HWY_INLINE illumination illuminate(const surface_plan& surface, const triple& position, const triple& normal) {
  illumination sum{all(surface.on_base), all(surface.added)};
  const floats normal_scale = inverse_length(normal), zero = all(0.0F);

  // R·V is the same as L times the eye's direction mirrored in the normal, which all the lamps can share.
  triple mirrored_eye{zero, zero, zero};
  if (surface.shiny) {
    const triple to_eye = normalized(toward_eye(surface.view->window.eye, position));
    mirrored_eye = normal * (all(2.0F) * dot(normal, to_eye) * normal_scale * normal_scale) - to_eye;
  }

  for (const lamp& source : surface.view->lamps) {
    triple to_light = all(source.place), color = all(source.color);
    if (source.positional) {
      const triple offset = to_light - position;
      const floats inverse_distance = inverse_length(offset);
      to_light = offset * inverse_distance;
      floats share = source.spot ? share_in_cone(source, to_light) : all(1.0F);
      if (source.spot && none(where(share > zero))) continue;
      if (source.attenuated) {
        const floats d = dot(offset, offset) * inverse_distance;
        share /= hn::Max(all(1.0F),
                         hn::MulAdd(hn::MulAdd(all(source.quadratic), d, all(source.linear)), d, all(source.constant)));
      }
      color = color * share;
    }
    const floats facing = dot(normal, to_light) * normal_scale;
    const mask lit = where(facing > zero);
    sum.on_base = mul_add(color, choose(lit, facing, zero), sum.on_base);
    if (!surface.shiny) continue;

    const floats aim = dot(mirrored_eye, to_light);
    const mask gleams = both(lit, where(aim > all(surface.faintest_aim)));
    if (none(gleams)) continue;
    const floats highlight = choose(gleams, power(choose(gleams, aim, zero), surface.look->shininess), zero);
    sum.added = mul_add(color * all(surface.look->specular), highlight, sum.added);
  }
  return sum;
}

}  // namespace l3d::tiled::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
