#pragma once

#include <l3d/io/staging.h>
#include <l3d/platform/key.h>

#include <optional>
#include <string>

namespace l3d::view {

/// Plays, pauses, steps and chooses the clips of a staged model. With no clips it does nothing.
class clip_controls {
 public:
  /// A clip that the stage has started loops, unless it is `paused`.
  clip_controls(stage& shown, bool paused);

  /// Goes on where the controls of an earlier version of the model were, if it still has that clip.
  struct bookmark {
    std::string clip;
    seconds time;
    bool paused;
  };
  std::optional<bookmark> place() const;
  void resume(const bookmark& earlier);

  bool is_playing() const { return shown_.current_clip() != nullptr && !shown_.player()->paused(); }

  void play_or_pause();
  void step(int frames);
  void choose_next(int steps);

  /// From now until Enter or Escape, `type` takes the keys, and they spell part of a clip's name.
  void begin_search();
  bool is_searching() const { return search_.has_value(); }
  void type(const key& pressed);

  /// A line that ends in a line break, or nothing.
  std::string status() const;

 private:
  std::span<const clip> clips() const { return shown_.player() ? shown_.player()->clips() : std::span<const clip>{}; }
  const clip* best_match() const;
  void choose(const clip& movement);

  stage& shown_;
  std::optional<std::u32string> search_;
};

}  // namespace l3d::view
