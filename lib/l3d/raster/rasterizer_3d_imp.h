#pragma once

#include <l3d/image/pixel_view.h>
#include <l3d/raster/draw_list.h>

#include <cstdint>
#include <memory>

namespace l3d {

/// Turns a list of draws into pixels, and owns the depth buffer. `rasterizer_3d` does the recording, and the
/// conversion to and from indexed colour. Only `render` must be written.
class rasterizer_3d_imp {
 public:
  virtual ~rasterizer_3d_imp() = default;

  virtual void render(const draw_list& list, pixel_view<std::uint32_t> target) = 0;

  /// It leaves the depth and ids of `render` alone. Unless it is overridden, `tiled` draws it in the target's memory.
  virtual void render_pass(const pass& work);

  /// From 1 at the near plane to 0 at the far plane, and 0 where nothing was drawn. `p` lies inside the last target.
  /// Floats are densest near 0, which makes up for perspective crowding distant surfaces together there.
  virtual float nearness_at(pixel /*p*/) const { return 0; }

  /// The `draw_call::id` of the surface at that depth, or 0. Called only if the last list had `keep_ids`.
  virtual std::uint32_t id_at(pixel /*p*/) const { return 0; }

  /// The same for all pixels. Unless they are overridden, they ask for one at a time.
  virtual void read_nearness(pixel_view<float> to) const;
  virtual void read_ids(pixel_view<std::uint32_t> to) const;

 private:
  std::unique_ptr<rasterizer_3d_imp> for_passes_;
};

/// One pixel at a time, written to be read.
std::unique_ptr<rasterizer_3d_imp> make_reference_rasterizer_3d();

/// The same picture, fast. With 0 threads it uses every core.
std::unique_ptr<rasterizer_3d_imp> make_tiled_rasterizer_3d(int threads = 0);

}  // namespace l3d
