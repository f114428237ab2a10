#pragma once

#include <l3d/io/stagecraft/surroundings.h>
#include <l3d/io/staging.h>

namespace l3d::io {

/// Chooses a stage's lights and environment, and suits the model's materials to them.
class stage_lighting {
 public:
  explicit stage_lighting(model shown);

  /// Throws, and changes nothing, if there is no such variant or the environment cannot be read.
  void set_up(const view_settings& settings, const vector& up, draw_options& options);

  /// Moves the lights that follow the camera.
  void follow(const camera& viewer, draw_options& options) const;

  const model& shown() const { return shown_; }
  const std::string& environment_name() const { return surroundings_.name; }

  /// Whether it was set up for a `draw_options::shading`.
  bool is_for_shading() const { return is_for_shading_; }

 private:
  std::string environment_for(const view_settings& settings) const;
  double gain_for(const view_settings& settings, bool has_environment) const;
  void suit_materials(const view_settings& settings, bool is_classic, bool has_environment);

  model shown_;
  std::vector<std::pair<object_node*, material>> own_materials_;
  std::vector<light_node*> ambient_lights_;
  std::vector<std::pair<light_node*, light>> lamps_;
  bool has_classic_lights_, is_physical_ = false;
  double metered_ = 0;

  surroundings surroundings_;
  environment environment_;
  bool follows_camera_ = false, is_for_shading_ = false;
};

}  // namespace l3d::io
