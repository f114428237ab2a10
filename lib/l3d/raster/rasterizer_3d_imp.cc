#include <l3d/raster/rasterizer_3d_imp.h>

namespace l3d {

void rasterizer_3d_imp::render_pass(const pass& work) {
  if (!for_passes_) for_passes_ = make_tiled_rasterizer_3d();
  for_passes_->render_pass(work);
}

void rasterizer_3d_imp::read_nearness(pixel_view<float> to) const {
  for_each_pixel(to.bounds(), [&](pixel p) { to[p] = nearness_at(p); });
}

void rasterizer_3d_imp::read_ids(pixel_view<std::uint32_t> to) const {
  for_each_pixel(to.bounds(), [&](pixel p) { to[p] = id_at(p); });
}

}  // namespace l3d
