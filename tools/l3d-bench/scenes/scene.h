#pragma once

#include <l3d/app/pipeline.h>
#include <l3d/scene/camera.h>

#include <functional>
#include <optional>
#include <vector>

namespace l3d::bench {

inline constexpr picture_size full_hd{1920, 1080};
inline constexpr color backdrop{24, 28, 40};

/// A camera that looks at `target` while it circles the line through it along `axis`.
struct circling {
  /// A second's turn. At nearly 10° a frame even a short run sees every side, and never the same view again.
  static constexpr angle speed = radians(10);

  point target{};
  vector offset{0, 1, 3};  ///< From the target to the eye, at the start.
  vector axis{0, 1, 0};
  angle field_of_view = 45_deg;
  double near = 0.1, far = 200;
  std::optional<double> parallel_height{};  ///< Makes the view orthographic.

  camera at(seconds time) const;
};

/// Everything that a 3D row draws.
struct scene {
  struct part {
    mesh shape;
    material look;
  };
  struct placement {
    std::size_t part = 0;
    matrix model{};
  };

  std::vector<part> parts{};
  std::vector<placement> placements{{}};
  std::function<void(rasterizer_3d&, seconds)> draw_more{};

  circling eye{};
  std::vector<light> lights{ambient_light{}, directional_light{{-0.5, -0.7, -0.5}, {0.8, 0.8, 0.8}}};
  picture_size size = full_hd;
  int samples = 1;
};

/// An app that shows a scene.
class scene_app : public pipeline {
 public:
  scene_app(const factory_manager& factories, scene shown);

  scene& shown() { return shown_; }
  void update_event(seconds elapsed) override { time_ += elapsed; }
  void draw_event() override;

 private:
  scene shown_;
  seconds time_{};
};

}  // namespace l3d::bench
