// The lighting formula of material.h, for the points of a batch. It is several short loops, not one long one,
// so that the processor can work on many vectors at once while it waits for square roots.

#if defined(L3D_TILED_LIGHTING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_TILED_LIGHTING_INL_H
#undef L3D_TILED_LIGHTING_INL_H
#else
#define L3D_TILED_LIGHTING_INL_H
#endif

#include <hwy/contrib/math/math-inl.h>
#include <l3d/raster/tiled/shadows-inl.h>

HWY_BEFORE_NAMESPACE();
namespace l3d::tiled::HWY_NAMESPACE {

/// A colour that is the same at every point of a batch, until a lamp adds to it.
struct running_sum {
  rgb uniform;
  fragment_batch::array<float>* arrays;
  bool varies = false;

  HWY_INLINE triple at(int i) const { return varies ? load_three(arrays, i) : all(uniform); }
  HWY_INLINE running_sum in_arrays() const { return {uniform, arrays, true}; }
};

/// The light that leaves a point is its base colour times `on_base`, plus `added`.
struct illumination {
  running_sum on_base, added;
};

HWY_INLINE illumination without_lamps(const surface_plan& surface, fragment_batch& batch) {
  return {{surface.on_base, &batch.channels[on_base_channels]}, {surface.added, &batch.channels[added_channels]}};
}

HWY_INLINE triple toward_eye(const homogeneous& eye, const triple& position) {
  return mul_add(position, all(static_cast<float>(-eye.w)), all(float3{eye.x, eye.y, eye.z}));
}

/// For a base from 0 to 1. Most exponents are whole numbers, for which squaring is both quicker and exact.
class power_function {
 public:
  explicit power_function(float exponent)
      : exponent_{exponent},
        whole_{exponent >= 1 && exponent <= 4096 && exponent == std::floor(exponent) ? static_cast<unsigned>(exponent)
                                                                                     : 0} {}

  HWY_INLINE floats operator()(floats base) const {
    if (whole_ == 0)
      return hn::Exp(f32, hn::Max(hn::Log(f32, hn::Max(base, all(1e-30F))) * all(exponent_), all(-40.0F)));
    floats result = base;
    for (unsigned bit = std::bit_floor(whole_) / 2; bit != 0; bit /= 2) {
      result *= result;
      if ((whole_ & bit) != 0) result *= base;
    }
    return result;
  }

 private:
  float exponent_;
  unsigned whole_;
};

HWY_INLINE floats share_in_cone(const lamp& spot, const triple& to_light) {
  const floats cosine = dot(to_light, all(spot.backward));
  const mask in_cone = where(cosine > all(spot.cos_outer));
  if (none(both(in_cone, where(cosine < all(spot.cos_inner))))) return choose(in_cone, all(1.0F), all(0.0F));
  const floats off_axis = hn::Acos(f32, hn::Max(hn::Min(cosine, all(1.0F)), all(-1.0F)));
  const floats t = saturated((off_axis - all(spot.inner_angle)) * all(spot.fade_per_radian));
  return hn::NegMulAdd(t * t, hn::NegMulAdd(all(2.0F), t, all(3.0F)), all(1.0F));
}

/// R·V is the same as L times the eye's direction mirrored in the normal, which all the lamps can share.
HWY_INLINE void mirror_eye(const homogeneous eye, fragment_batch& batch, int size) {
  for (int i = 0; i < size; i += lanes) {
    store_three(normalized(toward_eye(eye, load_three(&batch.channels[position_channels], i))),
                batch.mirrored_eye.data(), i);
  }
  for (int i = 0; i < size; i += lanes) {
    const triple normal = load_three(&batch.channels[normal_channels], i),
                 to_eye = load_three(batch.mirrored_eye.data(), i);
    const floats scale = load(&batch.normal_scale[i]);
    store_three(normal * (dot(normal, to_eye) * (scale * (scale + scale))) - to_eye, batch.mirrored_eye.data(), i);
  }
}

struct ray_to_lamp {
  triple to_light;
  floats share;  ///< Of its light, before any cone or shadow.
};

HWY_INLINE ray_to_lamp ray_from(const triple& position, const lamp& source) {
  const triple offset = all(source.place) - position;
  const floats one = all(1.0F), inverse_distance = inverse_length(offset);
  if (!source.attenuated) return {offset * inverse_distance, one};
  const floats d = dot(offset, offset) * inverse_distance, out = d * all(source.per_range);
  const floats dimming = hn::MulAdd(hn::MulAdd(all(source.quadratic), d, all(source.linear)), d, all(source.constant));
  return {offset * inverse_distance,
          hn::Max(hn::NegMulAdd(out * out, out * out, one), all(0.0F)) / hn::Max(one, dimming)};
}

/// Finds the direction to a lamp that has a position, and the share of its light that arrives. Returns whether any
/// does.
HWY_INLINE bool trace_to_lamp(const lamp source, fragment_batch& batch, int size) {
  for (int i = 0; i < size; i += lanes) {
    const auto [to_light, share] = ray_from(load_three(&batch.channels[position_channels], i), source);
    store_three(to_light, batch.to_light.data(), i);
    store(share, &batch.light_share[i]);
  }
  floats most = all(source.spot ? 0.0F : 1.0F);
  for (int i = 0; source.spot && i < size; i += lanes) {
    const floats in_cone = share_in_cone(source, load_three(batch.to_light.data(), i));
    store(load(&batch.light_share[i]) * in_cone, &batch.light_share[i]);
    most = hn::Max(most, in_cone);
  }
  return !none(where(most > all(0.0F)));
}

/// Adds a lamp's diffuse light, and notes R·V. Returns whether there is a highlight anywhere.
/// `Dimmed` says whether only `light_share` of the light arrives.
template <bool Positional, bool Dimmed>
HWY_INLINE bool add_diffuse(const surface_plan& surface, const lamp source, running_sum& sum, fragment_batch& batch,
                            int size) {
  const bool shiny = surface.shiny;
  const floats zero = all(0.0F), faintest_aim = all(surface.faintest_aim);
  const running_sum so_far = std::exchange(sum, sum.in_arrays());
  mask gleams_anywhere = hn::FirstN(i32, 0);
  for (int i = 0; i < size; i += lanes) {
    const triple to_light = Positional ? load_three(batch.to_light.data(), i) : all(source.place);
    const floats facing = dot(load_three(&batch.channels[normal_channels], i), to_light) * load(&batch.normal_scale[i]);
    const mask lit = where(facing > zero);
    const floats strength = choose(lit, Dimmed ? facing * load(&batch.light_share[i]) : facing, zero);
    store_three(mul_add(all(source.color), strength, so_far.at(i)), so_far.arrays, i);
    if (!shiny) continue;

    const floats aim = dot(load_three(batch.mirrored_eye.data(), i), to_light);
    const mask gleams = both(lit, where(aim > faintest_aim));
    store(choose(gleams, aim, zero), &batch.aim[i]);
    gleams_anywhere = either(gleams_anywhere, gleams);
  }
  return !none(gleams_anywhere);
}

HWY_INLINE void add_highlight(const material& look, const lamp source, running_sum& sum, fragment_batch& batch,
                              int size) {
  const triple color = all(source.color * look.specular);
  const power_function power{look.shininess};
  const running_sum so_far = std::exchange(sum, sum.in_arrays());
  for (int i = 0; i < size; i += lanes) {
    const floats aim = load(&batch.aim[i]), zero = all(0.0F);
    const floats strength =
        source.positional || !source.shadows.empty() ? power(aim) * load(&batch.light_share[i]) : power(aim);
    store_three(mul_add(color, choose(where(aim > zero), strength, zero), so_far.at(i)), so_far.arrays, i);
  }
}

/// Reads the first `size` positions and normals of the batch, which are in view space.
inline HWY_NOINLINE illumination illuminate(const surface_plan& surface, std::span<const lamp> lamps,
                                            fragment_batch& batch, int size) {
  for (int i = 0; i < size; i += lanes)
    store(inverse_length(load_three(&batch.channels[normal_channels], i)), &batch.normal_scale[i]);
  if (surface.shiny) mirror_eye(surface.view->window.eye, batch, size);

  illumination sum = without_lamps(surface, batch);
  for (const lamp& source : lamps) {
    const bool shadowed = !source.shadows.empty();
    if (source.positional && !trace_to_lamp(source, batch, size)) continue;
    if (shadowed && !cast_shadows(source, batch, size)) continue;
    const bool gleams = source.positional ? add_diffuse<true, true>(surface, source, sum.on_base, batch, size)
                        : shadowed        ? add_diffuse<false, true>(surface, source, sum.on_base, batch, size)
                                          : add_diffuse<false, false>(surface, source, sum.on_base, batch, size);
    if (gleams) add_highlight(*surface.look, source, sum.added, batch, size);
  }
  return sum;
}

}  // namespace l3d::tiled::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
