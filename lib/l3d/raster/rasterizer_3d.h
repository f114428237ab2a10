#pragma once

#include <l3d/geometry/mesh.h>
#include <l3d/image/image.h>
#include <l3d/math/matrix.h>
#include <l3d/raster/draw_list.h>
#include <l3d/raster/light.h>
#include <l3d/raster/material.h>
#include <l3d/raster/rasterizer_3d_imp.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace l3d {

class draw_recorder;

/// Draws meshes on an image. Draws are recorded, and carried out together when anything needs the image's pixels, so
/// they mix with 2D drawing in the order of the calls. A setting holds for the draws that follow it.
/// Of two surfaces at the same depth, the later one is seen.
class rasterizer_3d final : private deferred_drawing {
 public:
  /// `target` must outlive the rasterizer.
  explicit rasterizer_3d(image& target, std::unique_ptr<rasterizer_3d_imp> imp = make_tiled_rasterizer_3d());
  rasterizer_3d(const rasterizer_3d&) = delete;
  rasterizer_3d& operator=(const rasterizer_3d&) = delete;
  ~rasterizer_3d();

  image& target() const { return target_; }

  /// Starts a frame: fills the whole picture and forgets all depth.
  void clear(color background = black);

  /// Starts a frame over a backdrop that is already in the picture.
  void clear_depth();

  /// From world space to view space. The identity at first.
  void set_view(const matrix& view);
  const matrix& view() const { return state_.view; }

  /// From view space to the cube [−1, 1]³. The identity at first.
  void set_projection(const matrix& projection);
  const matrix& projection() const { return state_.projection; }

  /// The part of the picture that the cube fills; nothing means all of it, as at first.
  /// Throws if it reaches more than `image::max_side` pixels from the origin.
  void set_viewport(std::optional<rectangle> area);
  rectangle viewport() const { return viewport_.value_or(target_.bounds()); }

  /// A model matrix that mirrors is allowed for by itself, and needs no change here.
  void set_front_face(winding front);

  /// In world space. With no lights, as at first, surfaces are lit from over the camera's shoulder.
  void set_lights(std::span<const light> lights);
  void set_lights(std::initializer_list<light> lights);
  void set_fog(std::optional<fog> haze);

  /// 1, or 4 for smooth edges. A change forgets all depth.
  void set_samples(int samples);
  int samples() const;

  /// Whether to remember each pixel's draw for `id_at`. A change forgets all depth.
  void keep_ids(bool keep);

  /// `model` takes the mesh to world space and must be affine. `id` is what `id_at` will report.
  /// A primitive with a NaN or infinite position is left out.
  void draw(const mesh& shape, const matrix& model = {}, const material& look = {}, std::uint32_t id = 0);

  /// Carries out what was recorded. Needed only for timing: reading or showing the picture does it too.
  void flush();

  /// Window z of the nearest surface that does not blend: 0 at the near plane; 1 at the far plane or if there is none.
  double depth_at(pixel p);

  /// That surface's id, or 0 if there is none. Throws without `keep_ids(true)`.
  std::uint32_t id_at(pixel p);

  /// For a layer that gathers small draws into large ones, as `immediate_3d` does. `gatherer` is told to carry out what
  /// it holds back before anything else is drawn, set or read, or at `collect`, which it must call before it dies.
  void defer(deferred_drawing& gatherer);
  void collect();

 private:
  view_state& changed_state();
  void carry_out() override;
  void forget_draws();
  void render_indexed(screen_info_indexed& palette);
  bool has_depth_at(pixel p);

  image& target_;
  std::unique_ptr<rasterizer_3d_imp> imp_;
  std::unique_ptr<draw_recorder> recorder_;
  deferred_drawing* gatherer_ = nullptr;
  view_state state_;  ///< With its lights still in world space.
  std::optional<rectangle> viewport_;
  bool state_changed_ = true;
  std::optional<std::uint64_t> times_cleared_;  ///< The picture's count when depth was last drawn.
  std::optional<image> true_color_;             ///< Stands in for an indexed target.
};

}  // namespace l3d
