#pragma once

#include <l3d/raster/rasterizer_3d.h>
#include <l3d/scene/camera.h>
#include <l3d/scene/node.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace l3d {

/// How near surfaces come to hide far ones. Back faces are culled by each, as the materials say.
enum class hidden_surfaces {
  depth_buffer,  ///< Right at every pixel.
  painter,       ///< Triangles are sorted and drawn from far to near. Slow, and wrong where they cross.
  culling_only   ///< Objects are drawn in order. Right for one convex object.
};

/// How a world is drawn. Each optional value that is set overrules the scene's own.
struct draw_options {
  std::optional<l3d::shading> shading{};
  std::optional<surface_style> style{};
  std::optional<culling> cull{};
  std::optional<std::vector<light>> lights{};  ///< In world space.
  std::optional<l3d::fog> fog{};
  l3d::hidden_surfaces hidden_surfaces = hidden_surfaces::depth_buffer;
  double tolerance = 0.25;  ///< How far, in pixels, a curved shape's mesh may stray from it.
};

/// What one `world::draw` sent to the rasterizer.
struct draw_statistics {
  std::uint64_t objects = 0, triangles = 0;
};

/// The root of a scene graph, with a camera to see it through.
class world : public group_node {
 public:
  world();
  ~world() override;

  l3d::camera& camera() { return camera_; }
  const l3d::camera& camera() const { return camera_; }

  draw_options& options() { return options_; }
  const draw_options& options() const { return options_; }

  /// Updates every `object` in the graph once, parents before their children.
  void update(seconds elapsed);

  /// Draws into the rasterizer's viewport, without clearing, and leaves it with this camera, lights and fog.
  /// Subtrees that are out of sight are skipped. Objects that blend come last, from far to near.
  /// Each instance is drawn with the id that `find_instance` takes, as far as 32 bits reach.
  draw_statistics draw(rasterizer_3d& rasterizer) const { return draw(rasterizer, camera_); }
  draw_statistics draw(rasterizer_3d& rasterizer, const l3d::camera& viewer) const;

 private:
  struct scratch;  ///< Lists that are kept from frame to frame, so that a steady frame allocates nothing.

  l3d::camera camera_;
  draw_options options_;
  std::unique_ptr<scratch> scratch_;
};

}  // namespace l3d
