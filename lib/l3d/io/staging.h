#pragma once

#include <l3d/io/load.h>
#include <l3d/scene/paths.h>
#include <l3d/scene/world.h>

#include <memory>
#include <optional>

namespace l3d {

class command_line;

namespace io {
class rehearsal;
class stage_lighting;
}  // namespace io

/// The side that a model is seen from. With y up its front faces +z; with z up it faces −y.
enum class viewpoint { front, back, left, right, top, bottom, iso };

/// How to show a model. What is left empty is taken from the file, or else chosen to suit the model.
struct view_settings {
  std::optional<viewpoint> side{};
  std::optional<point> eye{}, target{};
  std::optional<vector> up{};
  bool z_up = false;                     ///< Counts only if there is no `up`.
  std::optional<angle> field_of_view{};  ///< Vertical.
  std::optional<double> near{}, far{};
  bool orthographic = false;

  /// Toward one white light that replaces all others.
  std::optional<vector> light{};

  std::optional<l3d::shading> shading{};
  bool wireframe = false;
  std::optional<color> background{};

  /// One of the file's cameras, by its name or its number from 0. It is used whatever it shows.
  std::string camera{};

  /// "studio", "none" or a panorama's file. By default it is the studio if the model has physical materials.
  /// It turns with the up direction, and makes classic materials physical.
  std::string environment{};
  bool backdrop = false;  ///< Whether the environment is seen behind the model.

  /// Multiplies all light on physical materials. Without it, lights that are far too bright are turned down.
  std::optional<double> exposure{};
  double stops = 0;  ///< Each doubles the exposure, whether that is given or not.

  std::string variant{};
  bool shadows = false;
  bool ground = false;  ///< A floor that shows only the model's shadow. It implies `shadows`.

  /// One of the file's clips, by its name or its number from 0. With `time`, on the clip's own clock, the model is
  /// framed in that pose, and by default it is the first clip. Without it, it is framed for the whole clip.
  std::string animation{};
  std::optional<seconds> time{};
};

/// Binds the flags that l3d-render and l3d-view share to `chosen`.
void add_view_flags(command_line& flags, view_settings& chosen);

/// A model as the only thing in a world, with a camera on it and light to see it by.
/// Unless the model or the settings bring lights or an environment, these move with the camera.
class stage {
 public:
  /// `aspect` is the picture's width over its height. Throws if the settings leave nothing to look through.
  /// The model's root replaces all that `scene` held, and its materials are suited to any light that the stage
  /// supplies. `scene` must outlive the stage.
  stage(l3d::world& scene, model&& shown, const view_settings& settings, double aspect);

  l3d::world& world() { return world_; }
  l3d::camera& camera() { return world_.camera(); }
  const box& bounds() const { return bounds_; }
  color background() const { return background_; }
  const vector& up() const { return up_; }

  /// What the camera was aimed at, and turns about.
  const point& target() const { return target_; }
  void set_target(const point& target) { target_ = target; }

  /// `up` must have length 1. It holds for the environment, the ground, and the sides that are framed from now on.
  void set_up(const vector& up);

  const view_settings& settings() const { return settings_; }

  /// Takes the settings from `environment` on. Throws, and changes nothing, if the variant or the file is wrong.
  void relight(const view_settings& changed);
  const std::string& environment_name() const;
  std::vector<std::string> variant_names() const;

  /// Turns to `side`, or stays turned as it is, and moves so that the model fills the picture.
  void frame(double aspect, std::optional<viewpoint> side = {});

  /// Backs off until the model stays in the picture while the camera goes round the target about `up()`.
  void frame_for_turning(double aspect);

  /// Whether the camera was placed by framing, and not by the file or by `eye`.
  bool is_framed() const { return is_framed_; }

  /// Changes between a parallel view and a perspective, keeping the size of what lies at the target.
  void set_orthographic(bool orthographic);

  /// Null unless the model can move.
  l3d::player* player() const { return actor_ != nullptr ? &actor_->player() : nullptr; }
  const clip* current_clip() const { return actor_ != nullptr ? actor_->player().current() : nullptr; }

  /// Plays one of the player's clips. From now on `bounds` and framing allow for all of it.
  void play(const clip& movement, const play_settings& how = {});

  /// If the view is from a camera of the file's, moves as a clip has moved that since the last call.
  void follow_camera();

  /// Fits the depth range and the lights to the camera as it now is, clears the picture, and draws.
  draw_statistics draw(rasterizer_3d& rasterizer);

  /// The same with no backdrop and no ground.
  void draw_model_alone(rasterizer_3d& rasterizer);

 private:
  void start_clip();
  void note_camera(const l3d::camera& own);
  box bounds_under(const matrix& m) const;
  void aim(std::optional<l3d::camera> own, double aspect);
  void turn_to(const vector& toward_eye);
  void close_in(double aspect);
  void fit_depth_range(box reach = {});
  void aim_lights();
  std::shared_ptr<node> ground();

  l3d::world& world_;
  view_settings settings_;
  color background_;
  box bounds_;
  vector up_;
  point target_;
  angle field_of_view_;
  std::shared_ptr<io::stage_lighting> lighting_;
  std::optional<box> ground_bounds_;  ///< Of the model, when it is turned upright.
  bool is_framed_ = false;
  actor* actor_ = nullptr;
  std::shared_ptr<io::rehearsal> rehearsal_;
  node_path camera_path_;
  matrix camera_placement_;
};

}  // namespace l3d
