// Boxes and discs, row by row. Their coverage has a formula, so they need no edges.

#if defined(L3D_SHAPES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_SHAPES_INL_H
#undef L3D_SHAPES_INL_H
#else
#define L3D_SHAPES_INL_H
#endif

#include <l3d/math/box_2d.h>
#include <l3d/raster/2d/pixels-inl.h>

#include <algorithm>
#include <cmath>

HWY_BEFORE_NAMESPACE();
namespace l3d::kernels_2d::HWY_NAMESPACE {

/// Rows lie too far apart for the processor to guess that the one after next will be needed.
HWY_INLINE void prefetch_below(const std::uint32_t* first, std::ptrdiff_t stride) { hwy::Prefetch(first + 4 * stride); }

/// Blends the columns from `x` on by one share, in whole vectors that end by `end`, and returns where it stopped.
HWY_INLINE int blend_evenly(const brush& source, std::uint32_t* row, std::ptrdiff_t stride, int x, int end,
                            shares share) {
  for (; x + lanes <= end; x += lanes) {
    prefetch_below(row + x, stride);
    blend_run(source, row + x, lanes, share);
  }
  return x;
}

HWY_INLINE void fill_box(pixel_view<std::uint32_t> target, const box_2d& area, color paint) {
  prefetch_corner(target);
  const brush source{all(paint)};
  const auto covered_from = [&](int x) HWY_ATTR {
    const floats column = hn::Add(hn::Iota(as_floats, 0), all(x));
    return hn::Sub(hn::Min(hn::Add(column, all(1)), all(area.max.x)), hn::Max(column, all(area.min.x)));
  };
  // Only the first and the last vector of a row hold an edge. They overlap those between, and so are read first and
  // written last.
  const int head = lanes - lead_of(target), tail = std::max(target.width - lanes, 0);
  const floats head_coverage = covered_from(0), tail_coverage = covered_from(tail);
  const float top = area.min.y, bottom = area.max.y;
  for (int y = 0; y < target.height; ++y) {
    std::uint32_t* const row = &target[{0, y}];
    const float row_coverage = std::min<float>(y + 1, bottom) - std::max<float>(y, top);
    const floats opacity = all(paint.a * (shares::whole / 255) * row_coverage);
    if (target.width > 3 * lanes) prefetch_below(row, target.stride);
    if (target.width > 3 * lanes) prefetch_below(row + target.width - 1, target.stride);
    const colors first = source.over(load(row, target.width), shares{hn::Mul(head_coverage, opacity)});
    const colors last = source.over(load(row + tail, target.width), shares{hn::Mul(tail_coverage, opacity)});
    blend_evenly(source, row, target.stride, head, target.width - 1, shares{opacity});
    store(first, row, target.width);
    store(last, row + tail, target.width);
  }
}

HWY_INLINE void fill_disc(pixel_view<std::uint32_t> target, const point_2d& center, double radius, color paint) {
  prefetch_corner(target);
  const brush source{all(paint)};
  const floats opacity = all(paint.a * (shares::whole / 255));
  const floats first_columns = hn::Add(hn::Iota(as_floats, 0), all(0.5 - center.x));
  const float outer = radius + 0.5, inner = radius - 0.5, middle = center.x;
  const int lead = lead_of(target);
  for (int y = 0; y < target.height; ++y) {
    std::uint32_t* const row = &target[{0, y}];
    const float dy = y + 0.5 - center.y;
    const auto blend_rim = [&](int x, int end) HWY_ATTR {
      const floats dx = hn::Add(first_columns, all(x)), away = hn::Sqrt(hn::MulAdd(dx, dx, all(dy * dy)));
      const floats coverage = hn::Clamp(hn::Sub(all(outer), away), all(0), all(1));
      prefetch_below(row + x, target.stride);
      blend_run(source, row + x, end - x, shares{hn::Mul(coverage, opacity)});
    };
    if (target.width <= 3 * lanes) {
      for (int x = 0; x < target.width; x += lanes) blend_rim(x, target.width);
      continue;
    }

    const auto half_chord = [dy](float r) { return std::sqrt(std::max(r * r - dy * dy, 0.0f)); };
    const int left = std::max(static_cast<int>(middle - half_chord(outer)), 0);
    const int right = std::min(static_cast<int>(middle + half_chord(outer)) + 1, target.width);
    int x = (left + lead) / lanes * lanes - lead;
    for (; x < right && x < std::max(middle - half_chord(inner), 0.0f); x += lanes)
      blend_rim(std::max(x, 0), std::min(x + lanes, target.width));
    x = blend_evenly(source, row, target.stride, x, std::min(static_cast<int>(middle + half_chord(inner)), right),
                     shares{opacity});
    for (; x < right; x += lanes) blend_rim(x, target.width);
  }
}

}  // namespace l3d::kernels_2d::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
