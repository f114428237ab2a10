#include <l3d/raster/blend.h>
#include <l3d/raster/rasterizer_2d_imp.h>

namespace l3d {
namespace {

class reference_rasterizer_2d final : public rasterizer_2d_imp {
 public:
  void blend_color(pixel_view<std::uint32_t> target, color paint) override {
    for (int y = 0; y < target.height; ++y) {
      for (std::uint32_t& stored : target.row(y)) stored = blend(stored, paint.packed(), paint.a);
    }
  }
};

}  // namespace

std::unique_ptr<rasterizer_2d_imp> make_reference_rasterizer_2d() {
  return std::make_unique<reference_rasterizer_2d>();
}
std::unique_ptr<rasterizer_2d_imp> make_tiled_rasterizer_2d() { return make_reference_rasterizer_2d(); }

}  // namespace l3d
