#pragma once

#include <l3d/geometry/mesh.h>
#include <l3d/image/image.h>
#include <l3d/image/pixel_array.h>
#include <l3d/math/matrix.h>
#include <l3d/raster/draw_list.h>
#include <l3d/raster/light.h>
#include <l3d/raster/material.h>
#include <l3d/raster/rasterizer_3d_imp.h>

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace l3d {

class pass_stack;

/// Draws meshes on an image. Draws are recorded, and carried out together when anything needs the image's pixels, so
/// they mix with 2D drawing in the order of the calls. A setting holds for the draws that follow it.
/// Of two surfaces at the same depth, the later one is seen.
class rasterizer_3d final : private deferred_drawing, private picture_watcher {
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
  const matrix& view() const;

  /// From view space to the cube [−1, 1]³. The identity at first.
  void set_projection(const matrix& projection);
  const matrix& projection() const;

  /// The part of the picture that the cube fills; nothing means all of it, as at first.
  /// Throws if it reaches more than `image::max_side` pixels from the origin.
  void set_viewport(std::optional<rectangle> area);
  rectangle viewport() const;

  /// The whole of what is being drawn on: the target, or the picture of a pass.
  rectangle bounds() const;

  /// What that was last cleared to, or `transparent` if something else has wiped it since.
  color background() const;

  /// A model matrix that mirrors is allowed for by itself, and needs no change here.
  void set_front_face(winding front);

  /// In world space. With no lights, as at first, surfaces are lit from over the camera's shoulder.
  void set_lights(std::span<const light> lights);
  void set_lights(std::initializer_list<light> lights);
  void set_fog(std::optional<fog> haze);

  /// In world space. Only what lies in front of them all is drawn. Throws if there are more than `most_clip_planes`.
  void set_clip_planes(std::span<const plane> planes);
  void set_blend_order(blend_order order);

  /// For physical materials: the light from all around, and what all light is multiplied by before it is shown.
  void set_environment(environment surroundings);
  void set_exposure(double exposure);

  // A world makes these by itself, with `draw_pass`.

  /// In world space, for the present lights. `set_lights` forgets them.
  void set_shadows(std::span<const shadow_map> maps);

  /// What surfaces with a `reflectance` show: a picture as large as `bounds()`.
  void set_reflection(pass_result picture);

  /// What is seen through surfaces with `transmission`: a picture of the viewport, of any size.
  void set_behind_glass(const texture& picture);

  /// 1, or 4 for smooth edges. A change forgets all depth.
  void set_samples(int samples);
  int samples() const;

  /// Whether to remember each pixel's draw for `id_at`. A change forgets all depth.
  void keep_ids(bool keep);

  /// `model` takes the mesh to world space and must be affine. `id` is what `id_at` will report.
  /// A primitive with a NaN or infinite position is left out.
  void draw(const mesh& shape, const matrix& model = {}, const material& look = {}, std::uint32_t id = 0);

  /// Calls `draw`, during which this rasterizer starts from its first settings and draws on a new picture, and returns
  /// that picture. The pass may hold others, but cannot `clear` or change its samples. `render_target` is built on it.
  template <std::invocable Draw>
  pass_result draw_pass(const pass_settings& settings, Draw&& draw) {
    open_pass open{*this, settings};
    draw();
    return open.finish();
  }

  /// Carries out what was recorded. Needed only for timing: reading or showing the picture does it too.
  void flush();

  /// Window z of the nearest solid surface: 0 at the near plane; 1 at the far plane or if there is none.
  double depth_at(pixel p);

  /// That surface's id, or 0 if there is none. Throws without `keep_ids(true)`.
  std::uint32_t id_at(pixel p);

  /// `depth_at` and `id_at` for the whole picture.
  pixel_array<double> depths();
  pixel_array<std::uint32_t> ids();

  /// For a layer that gathers small draws into large ones, as `immediate_3d` does. `gatherer` is told to carry out what
  /// it holds back before anything else is drawn, set or read, or at `collect`, which it must call before it dies.
  void defer(deferred_drawing& gatherer);
  void collect();

 private:
  class open_pass {
   public:
    open_pass(rasterizer_3d& owner, const pass_settings& settings);
    open_pass(const open_pass&) = delete;
    open_pass& operator=(const open_pass&) = delete;
    ~open_pass();
    pass_result finish();

   private:
    rasterizer_3d& owner_;
  };

  view_state& changed_state();
  void require_no_pass(const char* call) const;
  void require_ids() const;
  void carry_out() override;
  void picture_replaced() override;
  void render_indexed(screen_info_indexed& palette);
  bool has_depth();

  image& target_;
  std::unique_ptr<rasterizer_3d_imp> imp_;
  std::unique_ptr<pass_stack> passes_;
  deferred_drawing* gatherer_ = nullptr;
  color background_ = transparent;
  std::optional<image> true_color_;  ///< Stands in for an indexed target.
};

}  // namespace l3d
