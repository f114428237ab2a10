// Boxes and discs. Their coverage has a formula, so they need no edges.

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

/// A strip of columns across a disc. It has a rim at its top and at its bottom, and whole pixels between them.
struct disc_strip {
  /// The first row whose centre is below `y`, which counts from the disc's centre.
  HWY_INLINE int row_after(float y) const { return std::clamp(static_cast<int>(middle + y + 1), 0, height); }

  template <class Cover>
  HWY_INLINE void cover_rim(int top, int bottom, const Cover& cover) const {
    const floats dx = hn::Add(hn::Iota(as_floats, 0), all(first_dx));
    floats dy = all(top - middle);
    for (int y = top; y < bottom; ++y) {
      const floats away = hn::Sqrt(hn::MulAdd(dy, dy, hn::Mul(dx, dx)));
      cover(pixel{left, y}, count, hn::Clamp(hn::Sub(all(radius + 0.5f), away), all(0), all(1)));
      dy = hn::Add(dy, all(1));
    }
  }

  template <class Cover>
  HWY_INLINE void measure(const Cover& cover) const {
    const auto half_chord = [](float r, float dx) { return std::sqrt(std::max(r * r - dx * dx, 0.0f)); };
    const float last_dx = first_dx + (count - 1.0f);
    const float reached = half_chord(radius + 0.5f, std::clamp(0.0f, first_dx, last_dx));
    const float filled = half_chord(radius - 0.5f, std::max(-first_dx, last_dx));
    int y = row_after(-reached);
    if (filled > lanes) {
      cover_rim(y, row_after(-filled), cover);
      for (y = row_after(-filled); y < row_after(filled); ++y) cover(pixel{left, y}, count, all(1));
    }
    cover_rim(y, row_after(reached), cover);
  }

  int left, count, height;
  float radius;
  float first_dx;  ///< From the disc's centre to that of the first column.
  float middle;    ///< The row, with a fraction, whose centre is level with the disc's.
};

/// Calls `cover` as `strip_coverage::measure` does.
template <class Cover>
HWY_INLINE void measure_disc(const point_2d& center, double radius, int width, int height, int lead, Cover cover) {
  for (int next = -lead; next < width; next += lanes) {
    const int left = std::max(next, 0);
    const disc_strip strip{.left = left,
                           .count = std::min(next + lanes, width) - left,
                           .height = height,
                           .radius = static_cast<float>(radius),
                           .first_dx = static_cast<float>(left + 0.5 - center.x),
                           .middle = static_cast<float>(center.y - 0.5)};
    strip.measure(cover);
  }
}

}  // namespace l3d::kernels_2d::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
