#pragma once

#include <l3d/app/pipeline.h>
#include <l3d/app/steering.h>
#include <l3d/scene/picking.h>
#include <l3d/scene/world.h>
#include <l3d/standard.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace l3d {

/// A pipeline that holds a world, updates it, draws it with smooth edges, and lets the user steer its camera.
/// Its picture follows the window's size unless the settings say otherwise.
/// The camera starts at z = 5 and faces the origin. Steering and updating happen before the app's own callbacks, which
/// need not call the base class. Escape or q quits, and ? or F1 shows and hides the keys.
class pipeline_world : public pipeline {
 public:
  explicit pipeline_world(const factory_manager& factories, const screen_settings& settings = {});

  l3d::world& world() { return world_; }
  const l3d::world& world() const { return world_; }
  l3d::steering& steering() { return steering_; }

  /// Puts the camera at `eye`, and has the user's steering go round `center`.
  void orbit_from(const point& eye, const point& center = {});

  void set_background(color background) { background_ = background; }

  /// Text for the bottom of the picture, which may have several lines. It is empty at first.
  void set_status(std::string text) { status_ = std::move(text); }

  /// Calls `action` when `character` is typed, and lists it among the keys.
  void on_key(char character, std::string description, std::function<void()> action);
  void show_help(bool show = true) { help_shown_ = show; }

  /// The sum of all frames' elapsed times.
  seconds time() const { return time_; }

  /// What the world's camera sees at `p`.
  std::optional<hit> pick(pixel p);

  /// `draw_world`, then `draw_overlay`. Override it to draw something between the two.
  void draw_event() override;

  void deliver(const event& happened) override;
  void run_frame(seconds elapsed) override;

 protected:
  /// Clears the picture and draws the world.
  draw_statistics draw_world();

  /// Draws the status and the keys.
  void draw_overlay();

  /// Writes `text` centred on the place where the world's camera sees `at`.
  void draw_label(const point& at, std::string_view text, color paint = white);

 private:
  struct key_binding {
    char character;
    std::string description;
    std::function<void()> action;
  };

  void act_on(const key& pressed);

  l3d::world world_;
  l3d::steering steering_;
  color background_{18, 21, 30};
  std::string status_;
  std::vector<key_binding> bindings_;
  bool help_shown_ = false;
  seconds time_{};
};

}  // namespace l3d
