#pragma once

#include <l3d/scene/clip.h>
#include <l3d/scene/deforming_node.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace l3d {

class graph_copier;

struct play_settings {
  bool loop = true;  ///< If not, the last pose is held.
  double speed = 1;  ///< Below 0 it plays backward, from its end.
  seconds fade{0};   ///< How long it takes to replace what was playing.
};

/// Moves the nodes beneath a root as clips say. It sets only what the playing clips have keys for, in every `advance`;
/// and when no clip moves a node any longer, it puts it back at rest and leaves it to the app.
class player {
 public:
  /// `root` must outlive the player.
  explicit player(group_node& root) : root_{root} {}

  /// Finds the clip's targets by their names. As they stand when they are first found is how they rest.
  /// Throws an error that names the clip if a target is missing, or lacks a morph target.
  void add(const clip& movement);
  std::span<const clip> clips() const { return clips_; }

  /// Says which node the clips that are added later mean by `name`, and how it rests.
  void name_target(std::string name, transform_node& target, const pose& rest);

  /// Starts the first clip of that name; or, if it is playing and has not ended, only changes its speed and looping.
  /// Throws an error that lists the clips if there is none.
  void play(std::string_view name, const play_settings& how = {});
  void play(const clip& movement, const play_settings& how = {});  ///< Adds it, if it is new.

  /// Fades to the pose at rest.
  void stop(seconds fade = {});

  // These are about the clip that was started last.

  const clip* current() const;  ///< Null if there is none. Valid until a clip is added.
  seconds time() const { return layers_.empty() ? seconds{} : layers_.back().time; }
  void seek(seconds time);  ///< A looping clip wraps it round, and any other clamps it.
  double speed() const { return layers_.empty() ? 1 : layers_.back().how.speed; }
  void set_speed(double speed);

  /// Whether a clip that does not loop has reached its end. The `advance` in which it does calls `ended`.
  bool has_ended() const { return current() != nullptr && is_at_end(layers_.back()); }
  void on_end(std::function<void(const clip&)> ended) { ended_ = std::move(ended); }

  bool paused() const { return paused_; }
  void set_paused(bool paused) { paused_ = paused; }

  /// An `actor` calls it for its own player.
  void advance(seconds elapsed);

 private:
  friend class actor;

  struct target {
    transform_node* moved;
    deforming_node* morphed;      ///< The same node, if it is of that class.
    std::shared_ptr<node> owner;  ///< Null for the root, which may own the player.
    pose rest;
    std::vector<double> rest_weights;
    bool is_posed = false, is_morphed = false;
  };

  /// A clip that is playing. Each is blended over those before it, which are dropped once it has faded in.
  struct layer {
    std::size_t number;                  ///< In `clips_`. Beyond them it is the pose at rest.
    std::vector<const motion*> motions;  ///< For each target, or null.
    play_settings how;
    seconds time{}, age{};
    bool end_was_told = false;

    double weight() const { return age < how.fade ? age / how.fade : 1; }
    const motion* motion_of(std::size_t target) const { return target < motions.size() ? motions[target] : nullptr; }
  };

  void copy_clips(const player& original, const graph_copier& copier);
  std::uint32_t target_for(const motion& moved, const clip& movement);
  void begin(layer next);
  void set_time(layer& playing, seconds time) const;
  bool is_at_end(const layer& playing) const;
  void show();
  void show_pose(std::size_t index);
  void show_weights(std::size_t index);

  group_node& root_;
  std::vector<clip> clips_;
  std::vector<std::vector<std::uint32_t>> targets_of_clips_;  ///< One for each motion.
  std::vector<target> targets_;
  std::unordered_map<std::string, std::uint32_t> targets_by_name_;
  std::vector<layer> layers_;
  std::function<void(const clip&)> ended_;
  bool paused_ = false;
};

}  // namespace l3d
