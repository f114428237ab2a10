#pragma once

#include <l3d/app/pipeline_world.h>
#include <l3d/io/io.h>

#include <filesystem>
#include <optional>
#include <string>

#include "tools/l3d-view/clip_controls.h"
#include "tools/l3d-view/file_watch.h"

namespace l3d::view {

/// A model's file, and how it is first shown.
class source {
 public:
  source(std::filesystem::path file, view_settings settings, dispatcher_settings outputs);

  /// Prints the warnings. Throws if the file is broken or has nothing to draw.
  /// Throws a `usage_error` if `--screenshot` or `--record` would overwrite a file that the model needs.
  model read();

  const std::filesystem::path file;
  const view_settings settings;
  const dispatcher_settings outputs;
  file_watch watch;
};

class viewer final : public pipeline_world {
 public:
  viewer(const factory_manager& factories, source& from, model first);

  void deliver(const event& happened) override;
  void mouse_press_event(const mouse& pointer) override;
  void mouse_release_event(const mouse& pointer) override;
  void key_event(const key& pressed) override;
  void timer_event() override;
  void draw_event() override;

 private:
  void show(model loaded);
  void reload();
  void bind_keys();
  void bind_light_keys();
  void restore_lighting(view_settings before);

  void frame(std::optional<viewpoint> side = {});
  void pan(const vector_2d& pixels);
  void zoom_toward(pixel pointer, double factor);
  void set_flying(bool flying);
  void start_walking();
  void change_up_axis();
  void next_shading();
  void name_part_at(pixel p);
  void save_screenshot();

  bool is_flying() { return !steering().orbit_center; }
  double aspect() const { return picture().bounds().aspect(); }
  camera& eye() { return world().camera(); }
  point focus();

  source& source_;
  std::optional<stage> stage_;
  std::optional<clip_controls> clips_;
  camera first_camera_;        ///< As the stage set it up.
  camera drawn_camera_;        ///< That of the picture on the screen; several events may come before the next.
  double focus_distance_ = 1;  ///< While flying, how far ahead the centre of orbiting will be.
  std::optional<pixel> click_start_;
  bool axes_shown_ = false, status_shown_ = true;
  std::string message_;
};

}  // namespace l3d::view
