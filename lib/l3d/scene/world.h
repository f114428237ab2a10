#pragma once

#include <l3d/raster/rasterizer_3d.h>
#include <l3d/raster/render_target.h>
#include <l3d/scene/camera.h>
#include <l3d/scene/node.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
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
  std::optional<l3d::shading> shading{};  ///< With the classic formula, for physical materials too.
  std::optional<surface_style> style{};
  std::optional<culling> cull{};
  std::optional<std::vector<light>> lights{};  ///< In world space.
  std::optional<l3d::fog> fog{};
  l3d::hidden_surfaces hidden_surfaces = hidden_surfaces::depth_buffer;
  double tolerance = 0.25;  ///< How far, in pixels, a curved shape's mesh may stray from it.

  std::optional<bool> shadows{};  ///< Whether every light casts shadows, or none.
  int mirror_depth = 3;           ///< How many times over mirrors show each other.

  /// A panorama of all directions, behind everything. Its top row is +y, and its middle is +x, with +z to the right.
  texture sky{};

  /// For physical materials; see `world::set_environment`. All light is multiplied by `exposure` before it is shown.
  l3d::environment environment{};
  double exposure = 1;

  /// Only what lies in front of them all is drawn. There may be `most_cuts`.
  static constexpr std::size_t most_cuts = most_clip_planes - 1;
  std::vector<plane> clip_planes{};
  bool caps = true;                        ///< Whether a solid that is cut is closed again.
  std::optional<material> cap_material{};  ///< Without it, a cap has the mean colour of its solid.
};

/// What one `world::draw` sent to the rasterizer, apart from shadows and mirror images.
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

  /// Lights physical materials from all around. To see it too, set the `sky` to its `backdrop()`.
  void set_environment(environment surroundings) { options_.environment = std::move(surroundings); }

  /// Updates every `object` in the graph once, parents before their children.
  void update(seconds elapsed);

  /// Draws into the rasterizer's viewport, without clearing, and leaves it with this camera, lights, shadows and fog.
  /// Subtrees that are out of sight are skipped. In each sample, surfaces that blend are laid from far to near.
  /// Each instance is drawn with the id that `find_instance` takes, as far as 32 bits reach.
  draw_statistics draw(rasterizer_3d& rasterizer) const { return draw(rasterizer, camera_); }
  draw_statistics draw(rasterizer_3d& rasterizer, const l3d::camera& viewer) const;

  /// Clears `target` and draws into the whole of it. The rasterizer's own picture and settings are left alone.
  draw_statistics draw(rasterizer_3d& rasterizer, const l3d::camera& viewer, render_target& target) const;

 private:
  struct scratch;  ///< Lists that are kept from frame to frame, so that a steady frame allocates nothing.

  l3d::camera camera_;
  draw_options options_;
  std::unique_ptr<scratch> scratch_;
};

}  // namespace l3d
