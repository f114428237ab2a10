#pragma once

#include <l3d/app/factory_manager.h>
#include <l3d/platform/event_source.h>
#include <l3d/platform/screen.h>
#include <l3d/raster/rasterizer_2d.h>
#include <l3d/raster/rasterizer_3d.h>

#include <memory>
#include <optional>

namespace l3d {

/// The base class of apps: the callbacks of `event_source`, a screen, and rasterizers that draw on its picture.
/// The picture persists from frame to frame until the app clears it.
class pipeline : public event_source {
 public:
  explicit pipeline(const factory_manager& factories, const screen_settings& settings = {});

  const factory_manager& factories() const { return factories_; }
  l3d::screen& screen() final { return *screen_; }
  image& picture() { return screen_->picture(); }
  const image& picture() const { return screen_->picture(); }
  int width() const { return picture().width(); }
  int height() const { return picture().height(); }

  l3d::rasterizer_2d& rasterizer_2d() { return rasterizer_2d_; }

  /// Made on first use, so that a 2D app starts no threads.
  l3d::rasterizer_3d& rasterizer_3d();

 private:
  factory_manager factories_;
  std::unique_ptr<l3d::screen> screen_;
  l3d::rasterizer_2d rasterizer_2d_;
  std::optional<l3d::rasterizer_3d> rasterizer_3d_;
};

}  // namespace l3d
