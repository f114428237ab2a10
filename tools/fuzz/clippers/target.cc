// Whatever the coordinates, NaN and infinity among them, what is left after clipping lies inside the window.

#include <l3d/error.h>
#include <l3d/geometry/clipping.h>
#include <l3d/raster/common/window_polygon.h>

#include <cassert>
#include <cstring>

namespace {

using namespace l3d;

/// The input as values of one type.
template <class Value>
std::vector<Value> values_in(std::span<const std::uint8_t> bytes) {
  std::vector<Value> values(std::min<std::size_t>(bytes.size() / sizeof(Value), 24));
  if (!values.empty()) std::memcpy(static_cast<void*>(values.data()), bytes.data(), values.size() * sizeof(Value));
  return values;
}

void clip_flat(const std::vector<point_2d>& points) {
  if (points.size() < 4) return;
  const box_2d window{points[0], points[1]};
  const segment_2d line{points[2], points[3]};
  for (const auto& left : {clip_cohen_sutherland(line, window), clip_liang_barsky(line, window)}) {
    assert(!left || (window.contains(left->from) && window.contains(left->to)));
  }
  for (const point_2d& corner : clip_sutherland_hodgman(std::span{points}.subspan(2), window))
    assert(window.contains(corner));
  try {
    for (const point_2d& corner : clip_sutherland_hodgman(std::span{points}.subspan(3), std::span{points}.first(3))) {
      assert(std::isfinite(corner.x) && std::isfinite(corner.y));
    }
  } catch (const error&) {
    return;  // The window is not convex.
  }
}

void clip_in_space(const std::vector<clip_position>& corners) {
  constexpr rectangle picture{0, 0, 1920, 1080};
  const guard_band guard = window_view{{.viewport = picture}, picture}.guard;
  for (std::size_t count = 1; count <= std::min<std::size_t>(corners.size(), 3); ++count) {
    const window_polygon left = clip_and_snap(std::span{corners}.first(count), guard, count < 3 ? subpixels : 0);
    assert(left.size <= window_polygon::capacity);
    for (const window_corner& corner : std::span{left.corners}.first(left.size)) {
      assert(std::abs(corner.x) < 1 << 24 && std::abs(corner.y) < 1 << 24);
      assert(std::isfinite(corner.nearness));
    }
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  clip_flat(values_in<point_2d>({data, size}));
  clip_in_space(values_in<clip_position>({data, size}));
  return 0;
}
