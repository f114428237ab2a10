#pragma once

#include <l3d/raster/common/draw_recorder.h>
#include <l3d/raster/common/picture_pool.h>
#include <l3d/raster/rasterizer_3d_imp.h>

#include <deque>

namespace l3d {

/// What a rasterizer is recording: the draws for its target, and above them those of the passes that are open.
/// A pass is drawn as soon as it is finished, so whatever it reads has been drawn before it.
class pass_stack {
 public:
  explicit pass_stack(rasterizer_3d_imp& imp) : imp_{imp} {}

  draw_recorder& main() { return main_; }
  draw_recorder& top() { return *top_; }

  /// Null if no pass is open.
  const pass_settings* open_settings() const { return open_ == 0 ? nullptr : &passes_[open_ - 1].settings; }

  void push(const pass_settings& settings);
  void pop();

  /// Draws what a shadow map has recorded so far. Other passes must wait for their end.
  void draw_part();
  pass_result finish();

  void next_frame() { pictures_.next_frame(); }

  /// Forgets the draws for the target, and what was derived from meshes and textures that are gone.
  void forget_main_draws();

 private:
  struct open_pass {
    draw_recorder recorder;
    pass_settings settings{};
    pass_result picture{};  ///< Null until a part is drawn.
  };

  void render(open_pass& work);

  rasterizer_3d_imp& imp_;
  plain_batches plain_;
  picture_pool pictures_;
  draw_recorder main_{plain_};
  draw_recorder* top_ = &main_;
  std::deque<open_pass> passes_;  ///< Those past the open ones are kept for their memory.
  std::size_t open_ = 0;
};

void require_valid_samples(int samples);

}  // namespace l3d
