#include <l3d/geometry/surface.h>
#include <l3d/math/frames.h>
#include <l3d/math/projections.h>
#include <l3d/math/transforms.h>
#include <l3d/raster/window_space.h>
#include <l3d/scene/drawing/sky.h>

namespace l3d {
namespace {

const mesh& sky_dome() {
  static const mesh dome{parametric_surface(128, 64, [](double u, double v) {
    const angle around = 360_deg * (u - 0.5), up = 180_deg * (v - 0.5);
    return surface_point{{cos(up) * cos(around), sin(up), cos(up) * sin(around)}};
  })};
  return dome;
}

}  // namespace

// [sky]
void draw_sky(rasterizer_3d& rasterizer, const outlook& seen, const texture& panorama) {
  // A parallel view would see one point of the sky, so there it is seen as an ordinary lens would see it.
  matrix lens = seen.projection;
  if (lens(3, 2) == 0)
    lens = perspective(45_deg, seen.viewport.aspect(), 1, 2) * scaling({1, 1, lens(2, 2) < 0 ? 1.0 : -1.0});

  // The dome goes with the eye, and all of it is put just short of the far plane.
  for (std::size_t column = 0; column < 4; ++column) lens(2, column) = (1 - 2.0 * backdrop_nearness) * lens(3, column);
  rasterizer.set_projection(lens);
  rasterizer.set_view(frame({}, x_axis(seen.view), y_axis(seen.view), z_axis(seen.view)));
  rasterizer.draw(sky_dome(), {},
                  {.texture = panorama,
                   .sampler = {.wrap_v = texture_wrap::clamp},
                   .shading = shading::unlit,
                   .cull = culling::none});
}
// [/sky]

}  // namespace l3d
