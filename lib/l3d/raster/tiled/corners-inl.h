// From a vector of triangle numbers to their corners on the screen, by the same arithmetic as window_space.h.

#if defined(L3D_TILED_CORNERS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_TILED_CORNERS_INL_H
#undef L3D_TILED_CORNERS_INL_H
#else
#define L3D_TILED_CORNERS_INL_H
#endif

#include <l3d/raster/tiled/lanes-inl.h>
#include <l3d/raster/tiled/placed_draw.h>

HWY_BEFORE_NAMESPACE();
namespace l3d::tiled::HWY_NAMESPACE {

struct corner {
  ints x, y;
  floats nearness, inverse_w;
};
using corner_trio = std::array<corner, 3>;

struct clip_positions {
  floats x, y, nearness, w;
};

/// Not fused: this decides coverage, which must be the same on every processor.
HWY_INLINE floats row_times(const matrix_row& row, const quad& p) {
  return (all(row.x) * p.x + all(row.y) * p.y) + (all(row.z) * p.z + all(row.w));
}

HWY_INLINE clip_positions transformed(const window_transform& to, const quad& p) {
  return {row_times(to.x, p), row_times(to.y, p), row_times(to.nearness, p), row_times(to.w, p)};
}

/// The nearest whole number, with ties to even. A value outside the guard band gives some other value outside it.
HWY_INLINE ints snapped(floats value) {
  const floats shift = all(whole_numbers + 0x3p20F);
  return hn::BitCast(i32, value + shift) - hn::BitCast(i32, shift);
}

HWY_INLINE corner projected(const clip_positions& p) {
  const floats inverse_w = all(1.0F) / p.w;
  return {snapped(p.x * inverse_w), snapped(p.y * inverse_w), p.nearness * inverse_w, inverse_w};
}

/// Moves the corners of a line's or a point's two triangles apart, as `clip_and_snap` does.
HWY_INLINE void thicken(const placed_draw& draw, ints triangle, corner_trio& corners) {
  auto& [a, b, c] = corners;
  const ints half = all(draw.half_thickness), zero = all(0);
  const mask second = hn::TestBit(triangle, all(1));
  if (draw.mesh->kind == primitive::points) {
    a.x -= half, a.y -= half;
    b.x += half, b.y += choose(second, half, zero - half);
    c.x += choose(second, zero - half, half), c.y += half;
  } else {
    const mask steep = hn::Abs(b.x - a.x) < hn::Abs(b.y - a.y);
    const ints dx = choose(steep, half, zero), dy = choose(steep, zero, half);
    a.x -= dx, a.y -= dy;
    b.x += choose(second, dx, zero - dx), b.y += choose(second, dy, zero - dy);
    c.x += dx, c.y += dy;
  }
}

/// Twice the area, positive if clockwise, and exact in sign. It can take 46 bits: when it is small, ints that have
/// wrapped around still get it right, and when it is large, floats do.
HWY_INLINE floats doubled_area(const corner_trio& corners) {
  const auto& [a, b, c] = corners;
  const ints x1 = b.x - a.x, y1 = b.y - a.y, x2 = c.x - a.x, y2 = c.y - a.y;
  const floats rough = to_floats(x1) * to_floats(y2) - to_floats(x2) * to_floats(y1);
  return choose(where(hn::Abs(rough) < all(0x1p30F)), to_floats(x1 * y2 - x2 * y1), rough);
}

HWY_INLINE mask shows_back(const placed_draw& draw, floats area) {
  return where(area * all(draw.front_sign) < all(0.0F));
}

HWY_INLINE mask survives_culling(const placed_draw& draw, floats area) {
  if (draw.cull == culling::none) return where(area != all(0.0F));
  return where(area * all(draw.cull == culling::back ? draw.front_sign : -draw.front_sign) > all(0.0F));
}

/// The first and last column and row.
struct extents {
  ints left, top, right, bottom;

  HWY_INLINE mask empty() const { return either(left > right, top > bottom); }

  template <int Bits>
  HWY_INLINE extents coarser() const {
    return {hn::ShiftRight<Bits>(left), hn::ShiftRight<Bits>(top), hn::ShiftRight<Bits>(right),
            hn::ShiftRight<Bits>(bottom)};
  }
};

HWY_INLINE extents extents_of(const corner_trio& corners) {
  const auto& [a, b, c] = corners;
  return {hn::Min(a.x, hn::Min(b.x, c.x)), hn::Min(a.y, hn::Min(b.y, c.y)), hn::Max(a.x, hn::Max(b.x, c.x)),
          hn::Max(a.y, hn::Max(b.y, c.y))};
}

/// The pixels of `area` that have a sample inside a box of subpixels.
HWY_INLINE extents pixels_within(const extents& box, const rectangle& area, int samples) {
  const int lowest = samples == 1 ? pixel_center.x : four_samples[0].y, highest = subpixels - lowest;
  const ints up = all(subpixels - 1 - highest), down = all(lowest);
  const extents pixels =
      extents{box.left + up, box.top + up, box.right - down, box.bottom - down}.coarser<subpixel_bits>();
  return {hn::Max(pixels.left, all(area.x)), hn::Max(pixels.top, all(area.y)),
          hn::Min(pixels.right, all(area.x + area.width - 1)), hn::Min(pixels.bottom, all(area.y + area.height - 1))};
}

/// Some of the triangles of a clipped polygon, one in each lane, starting with (0, first, first + 1).
struct fan {
  fan(const window_polygon& polygon, std::span<const texture_coordinate> uvs, std::size_t first)
      : count{std::min(lanes, static_cast<int>(polygon.size - 1 - first))} {
    for (std::size_t i = 0; i < 3; ++i) {
      std::array<std::int32_t, lanes> x, y;
      std::array<float, lanes> nearness, inverse_w, of_a, of_b, of_c, us, vs;
      for (int lane = 0; lane < lanes; ++lane) {
        const std::size_t index = i == 0 ? 0 : first + std::min(lane, count - 1) + i - 1;
        const window_corner& from = polygon.corners[index];
        std::tie(x[lane], y[lane], nearness[lane], inverse_w[lane]) =
            std::tie(from.x, from.y, from.nearness, from.inverse_w);
        std::tie(of_a[lane], of_b[lane], of_c[lane]) = std::tuple_cat(from.weights);
        std::tie(us[lane], vs[lane]) = std::tie(uvs[index].u, uvs[index].v);
      }
      corners[i] = {load(x.data()), load(y.data()), load(nearness.data()), load(inverse_w.data())};
      weights[i] = {load(of_a.data()), load(of_b.data()), load(of_c.data())};
      coordinates[0][i] = load(us.data());
      coordinates[1][i] = load(vs.data());
    }
  }

  corner_trio corners;
  std::array<triple, 3> weights;
  std::array<std::array<floats, 3>, 2> coordinates;  ///< u, then v.
  int count;
};

}  // namespace l3d::tiled::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
