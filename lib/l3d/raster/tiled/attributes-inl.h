// Stage 4: the planes of attribute / w, for a vector of triangles of which some are visible.

#if defined(L3D_TILED_ATTRIBUTES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_TILED_ATTRIBUTES_INL_H
#undef L3D_TILED_ATTRIBUTES_INL_H
#else
#define L3D_TILED_ATTRIBUTES_INL_H
#endif

#include <l3d/raster/tiled/formulas-inl.h>
#include <l3d/raster/tiled/lighting-inl.h>
#include <l3d/raster/tiled/setup-inl.h>

HWY_BEFORE_NAMESPACE();
namespace l3d::tiled::HWY_NAMESPACE {

/// A vector of triangles of one draw, on the screen.
struct triangle_vector {
  HWY_INLINE triangle_vector(const placed_draw& owner, const std::int32_t* chosen) : draw{owner}, numbers{chosen} {
    for (int lane = 0; lane < lanes; ++lane)
      vertices[lane] = &draw.mesh->corners[3 * static_cast<std::size_t>(numbers[lane])];
    for (std::size_t i = 0; i < 3; ++i) positions_and_u[i] = fetch(draw.mesh->positions_and_u, i);
  }

  HWY_INLINE quad fetch(const buffer<float>& quads, std::size_t which) const {
    return gather([first = quads.data(), this, which](int lane) { return first + vertices[lane][which]; });
  }

  const placed_draw& draw;
  const std::int32_t* numbers;
  std::array<const std::uint32_t*, lanes> vertices;  ///< For each lane, its three entries of `prepared_mesh::corners`.
  std::array<quad, 3> positions_and_u;
  corner_trio corners;
  const fan* clipped = nullptr;
};

HWY_INLINE triple times_direction(const std::array<matrix_row, 3>& m, const triple& v) {
  return {affine(m[0], v, 0), affine(m[1], v, 0), affine(m[2], v, 0)};
}

HWY_INLINE triple times_position(const std::array<matrix_row, 3>& m, const triple& p) {
  return {affine(m[0], p), affine(m[1], p), affine(m[2], p)};
}

/// In view space, on the side that is seen.
HWY_INLINE triple face_normal(const triangle_vector& triangles) {
  const placed_draw& draw = triangles.draw;
  const auto& [a, b, c] = triangles.positions_and_u;
  // Measured in sizes of the mesh, so that the products are in range at any scale.
  const float3& half = draw.mesh->half_size;
  const floats scale = all(1024 / std::max({half.x, half.y, half.z}));
  const triple e = (b.xyz() - a.xyz()) * scale, f = (c.xyz() - a.xyz()) * scale;
  const triple normal = times_direction(draw.normal_to_view, cross(e, f));
  const triple to_eye = toward_eye(draw.surface->view->window.eye, times_position(draw.to_view, a.xyz()));
  return normal * hn::CopySign(inverse_length(normal), dot(normal, to_eye));
}

/// The batch is free between stages, so its channels hold the corners: first corners, second corners, third corners.
/// `side` is 1 for the front of a triangle and −1 for its back.
HWY_INLINE void find_values_at_corner(const triangle_vector& triangles, int which, floats side, const triple& facet,
                                      fragment_batch& batch) {
  const placed_draw& draw = triangles.draw;
  const surface_plan& surface = *draw.surface;
  const quad& position_and_u = triangles.positions_and_u[which];
  const bool gouraud = surface.look->shading == shading::gouraud, needs_normal = surface.has_normal || gouraud;
  auto& values = batch.channels;
  const int i = which * lanes;

  if (surface.colors || surface.look->shader || surface.physical != nullptr || (needs_normal && !surface.faceted)) {
    const quad normal_and_v = triangles.fetch(draw.mesh->normals_and_v, which);
    store(position_and_u.w, &values[uv_channels][i]);
    store(normal_and_v.w, &values[uv_channels + 1][i]);
    store_three(times_direction(draw.normal_to_view, normal_and_v.xyz()) * side, &values[normal_channels], i);
  }
  if (surface.faceted) store_three(facet, &values[normal_channels], i);
  if (surface.has_position || gouraud)
    store_three(times_position(draw.to_view, position_and_u.xyz()), &values[position_channels], i);
  if (surface.has_colors) {
    const quad color = triangles.fetch(draw.mesh->colors, which);
    const bool as_light = surface.physical != nullptr && !surface.look->shader;
    store_three(as_light ? to_lanes(decoded(lanewise::from_lanes(color.xyz()))) : color.xyz(), &values[color_channels],
                i);
    store(color.w, &values[color_channels + 3][i]);
  }
  if (surface.has_second_uvs) {
    const quad second = triangles.fetch(draw.mesh->second_uvs, which);
    store(second.x, &values[second_uv_channels][i]);
    store(second.y, &values[second_uv_channels + 1][i]);
  }
  if (surface.look->shader) {
    const triple local = mul_add(position_and_u.xyz(), all(1.0F), all(draw.mesh->origin));
    const matrix& model = draw.call->model;
    store_three(local, &values[local_position_channels], i);
    store_three(times_position({row_of(model, 0), row_of(model, 1), row_of(model, 2)}, local),
                &values[world_position_channels], i);
  }
}

HWY_INLINE triple at_corners(const fragment_batch::array<float>& values) {
  return {load(values.data()), load(&values[lanes]), load(&values[2 * lanes])};
}

/// One of a sampler's two coordinates at the three corners, before its repeats.
HWY_INLINE triple coordinate_at_corners(const sampler& how, int axis, const fragment_batch& scratch) {
  const auto* given = &scratch.channels[how.second_coordinates ? second_uv_channels : uv_channels];
  const coordinate_transform& by = how.transform;
  const floats offset = all(axis == 0 ? by.u0 : by.v0);
  return mul_add(at_corners(given[0]), all(axis == 0 ? by.uu : by.vu),
                 mul_add(at_corners(given[1]), all(axis == 0 ? by.uv : by.vv), {offset, offset, offset}));
}

/// See `surface::find_tangents` in reference/surface.cc.
inline HWY_NOINLINE void find_tangents(const triangle_vector& triangles, floats side, fragment_batch& scratch) {
  const placed_draw& draw = triangles.draw;
  auto& values = scratch.channels;
  floats hand = side * all(mirrors(draw.surface->view->state->view) != mirrors(draw.call->model) ? -1.0F : 1.0F);
  if (draw.surface->has_tangents) {
    for (int which = 0; which < 3; ++which) {
      const quad given = triangles.fetch(draw.mesh->tangents, which);
      store_three(times_direction(draw.to_view, given.xyz()) * side, &values[tangent_channels], which * lanes);
      if (which == 0) hand *= given.w;
    }
  } else {
    const sampler& how = *draw.surface->physical->for_tangents;
    const triple u = coordinate_at_corners(how, 0, scratch), v = coordinate_at_corners(how, 1, scratch);
    const auto& [a, b, c] = triangles.positions_and_u;
    const triple e = times_direction(draw.to_view, b.xyz() - a.xyz()),
                 f = times_direction(draw.to_view, c.xyz() - a.xyz());
    const floats u_by_e = u.y - u.x, u_by_f = u.z - u.x, v_by_e = v.y - v.x, v_by_f = v.z - v.x;
    const floats turn = choose(where(u_by_e * v_by_f < u_by_f * v_by_e), hn::Neg(side), side);
    const triple tangent = normalized(e * v_by_f - f * v_by_e) * turn;
    const floats agreement =
        dot(cross(load_three(&values[normal_channels], 0), tangent), f * u_by_e - e * u_by_f) * turn;
    hand = choose(where(agreement < all(0.0F)), all(-1.0F), all(1.0F));
    for (int which = 0; which < 3; ++which) store_three(tangent, &values[tangent_channels], which * lanes);
  }
  for (int which = 0; which < 3; ++which) store(hand, &values[tangent_channels + 3][which * lanes]);
}

/// A texture coordinate, less the pairs of whole repeats at the nearest corner. That is where the texels are largest,
/// and a float of some thousands could not tell the parts of one apart.
HWY_INLINE triple texture_coordinates(const triangle_vector& triangles, int axis, const fragment_batch& scratch) {
  if (triangles.clipped != nullptr) {
    const auto& [a, b, c] = triangles.clipped->coordinates[axis];
    return {a, b, c};
  }
  const sampler& how = triangles.draw.surface->colors.how;
  const floats repeat = all(axis == 0 ? how.repeat_u : how.repeat_v);
  const triple given = coordinate_at_corners(how, axis, scratch);
  if ((axis == 0 ? how.wrap_u : how.wrap_v) == texture_wrap::clamp) return given * repeat;

  const auto& [a, b, c] = triangles.corners;
  const floats nearest = choose(where(c.inverse_w > hn::Max(a.inverse_w, b.inverse_w)), given.z,
                                choose(where(b.inverse_w > a.inverse_w), given.y, given.x));
  const floats less = hn::Round(nearest * repeat * all(0.5F)) * all(-2.0F);
  return mul_add(given, repeat, {less, less, less});
}

HWY_INLINE void light_corners(const surface_plan& surface, fragment_batch& batch) {
  const auto [on_base, added] = illuminate(surface, surface.view->lamps, batch, 3 * lanes);
  for (int i = 0; i < 3 * lanes; i += lanes) {
    store_three(on_base.at(i), on_base.arrays, i);
    store_three(added.at(i), added.arrays, i);
  }
}

/// Stores one quad for each lane, in the order of the lanes.
HWY_INLINE void store_planes(const plane& planes, floats spare, float* to) {
  // Transposing deals the lanes out to the four vectors in turn, so they are first shuffled to make up for it.
  constexpr auto order = [] {
    std::array<std::int32_t, lanes> from{};
    for (int lane = 0; lane < lanes; ++lane) from[lane] = lane % 4 * (lanes / 4) + lane / 4;
    return from;
  }();
  const auto shuffle = hn::SetTableIndices(f32, order.data());
  const quad rows =
      transposed({hn::TableLookupLanes(planes.across, shuffle), hn::TableLookupLanes(planes.down, shuffle),
                  hn::TableLookupLanes(planes.at_origin, shuffle), spare});
  store(rows.x, to), store(rows.y, to + lanes), store(rows.z, to + 2 * lanes), store(rows.w, to + 3 * lanes);
}

/// The draw's id rides in the spare place of the first plane.
inline HWY_NOINLINE void store_attribute_planes(const triangle_vector& triangles, const plane_fitter& fitter,
                                                floats area, fragment_batch& scratch, float* to) {
  const placed_draw& draw = triangles.draw;
  const surface_plan& surface = *draw.surface;
  const floats one = all(1.0F), zero = all(0.0F);
  const floats side = choose(shows_back(draw, area), all(-1.0F), one);
  const triple facet = surface.faceted ? face_normal(triangles) : triple{zero, zero, zero};
  for (int which = 0; which < 3; ++which) find_values_at_corner(triangles, which, side, facet, scratch);
  if (surface.look->shading == shading::gouraud) light_corners(surface, scratch);
  if (surface.physical != nullptr) {
    if (surface.physical->for_tangents) find_tangents(triangles, side, scratch);
    fill(scratch.channels[scale_channel].data(), 3 * lanes, mean_scale(draw.call->model));
  }

  // Only the ratios of the three w matter, and these are near 1 whatever the scale of the scene.
  const auto& [a, b, c] = triangles.corners;
  const floats w = one / a.inverse_w, b_ratio = b.inverse_w * w, c_ratio = c.inverse_w * w;
  store_planes(fitter.through(one, b_ratio, c_ratio), hn::BitCast(f32, all(static_cast<int>(draw.id))), to);

  for (const channel which : std::span{surface.channels}.first(surface.channels_used)) {
    triple at = at_corners(scratch.channels[which]);
    if (which < second_uv_channels) {
      at = texture_coordinates(triangles, which - texture_channels, scratch);
    } else if (const fan* pieces = triangles.clipped) {
      at = {dot(at, pieces->weights[0]), dot(at, pieces->weights[1]), dot(at, pieces->weights[2])};
    }
    to += 4 * lanes;
    store_planes(fitter.through(at.x, at.y * b_ratio, at.z * c_ratio), zero, to);
  }
}

}  // namespace l3d::tiled::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
