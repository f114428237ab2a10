#include <l3d/error.h>
#include <l3d/scene/animation/copying.h>
#include <l3d/scene/paths.h>
#include <l3d/scene/player.h>

#include <algorithm>
#include <cmath>
#include <format>
#include <limits>
#include <ranges>

namespace l3d {
namespace {

constexpr std::size_t no_clip = std::numeric_limits<std::size_t>::max();

void require_finite_for_playing(double value, std::string_view what) {
  if (!std::isfinite(value)) throw error{std::format("player: the {} cannot be {}", what, value)};
}

std::string list_of_clips(std::span<const clip> clips) {
  if (clips.empty()) return "there are none";
  return "there are: " + (clips | std::views::transform(&clip::name) | std::views::join_with(std::string_view{", "}) |
                          std::ranges::to<std::string>());
}

}  // namespace

void player::name_target(std::string name, transform_node& target, const pose& rest) {
  auto* morphed = dynamic_cast<deforming_node*>(&target);
  targets_by_name_[std::move(name)] = static_cast<std::uint32_t>(targets_.size());
  targets_.push_back(
      {.moved = &target,
       .morphed = morphed,
       .owner = &target == &root_ ? nullptr : target.shared_from_this(),
       .rest = rest,
       .rest_weights = morphed ? std::ranges::to<std::vector>(morphed->weights()) : std::vector<double>{}});
}

void player::copy_clips(const player& original, const graph_copier& copier) {
  clips_ = original.clips_;
  targets_of_clips_ = original.targets_of_clips_;
  targets_by_name_ = original.targets_by_name_;
  targets_ = original.targets_;
  for (target& part : targets_) {
    if (part.owner) part.owner = copier.copy_of(*part.owner);
    part.moved = static_cast<transform_node*>(part.owner ? part.owner.get() : &root_);
    part.morphed = dynamic_cast<deforming_node*>(part.moved);
  }
}

std::uint32_t player::target_for(const motion& moved, const clip& movement) {
  if (!targets_by_name_.contains(moved.target)) {
    const node_path path = find_path(root_, [&moved](const node& candidate) {
      return candidate.kind() == node_kind::transform && candidate.name() == moved.target;
    });
    if (path.empty()) {
      throw error{std::format("clip \"{}\": there is no transform named \"{}\"", movement.name(), moved.target)};
    }
    auto& found = static_cast<transform_node&>(const_cast<node&>(*path.back()));
    name_target(moved.target, found, pose::of(found.transform()));
  }
  const std::uint32_t index = targets_by_name_[moved.target];
  if (const std::size_t count = targets_[index].rest_weights.size(); moved.weights.size() > count) {
    throw error{std::format("clip \"{}\": there are {} morph weights for \"{}\", which has {} targets", movement.name(),
                            moved.weights.size(), moved.target, count)};
  }
  return index;
}

void player::add(const clip& movement) {
  const auto index_of = [&](const motion& moved) { return target_for(moved, movement); };
  targets_of_clips_.push_back(movement.motions() | std::views::transform(index_of) | std::ranges::to<std::vector>());
  clips_.push_back(movement);
}

void player::play(std::string_view name, const play_settings& how) {
  const auto found = std::ranges::find(clips_, name, &clip::name);
  if (found == clips_.end()) throw error{std::format("there is no clip \"{}\"; {}", name, list_of_clips(clips_))};
  play(*found, how);
}

void player::play(const clip& movement, const play_settings& how) {
  require_finite_for_playing(how.speed, "speed");
  require_finite_for_playing(how.fade.count(), "time of a fade");
  if (current() != nullptr && *current() == movement && !has_ended()) {
    layers_.back().how.loop = how.loop;
    return set_speed(how.speed);
  }
  const std::size_t number = std::ranges::find(clips_, movement) - clips_.begin();
  if (number == clips_.size()) add(movement);

  std::vector<const motion*> motions(targets_.size());
  for (const auto& [index, moved] : std::views::zip(targets_of_clips_[number], movement.motions())) {
    motions[index] = &moved;
  }
  begin({number, std::move(motions), how, how.speed < 0 ? movement.end() : movement.start()});
}

void player::stop(seconds fade) {
  require_finite_for_playing(fade.count(), "time of a fade");
  if (current() != nullptr) begin({.number = no_clip, .how = {.fade = fade}});
}

void player::begin(layer next) {
  layers_.push_back(std::move(next));
  show();
}

const clip* player::current() const {
  return layers_.empty() || layers_.back().number == no_clip ? nullptr : &clips_[layers_.back().number];
}

void player::seek(seconds time) {
  require_finite_for_playing(time.count(), "time");
  if (current() == nullptr) return;
  set_time(layers_.back(), time);
  show();
}

void player::set_speed(double speed) {
  require_finite_for_playing(speed, "speed");
  if (current() != nullptr) layers_.back().how.speed = speed;
}

void player::set_time(layer& playing, seconds time) const {
  if (playing.number == no_clip) return;
  const clip& movement = clips_[playing.number];
  const seconds duration = movement.duration();
  if (playing.how.loop && duration > seconds{}) time -= duration * std::floor((time - movement.start()) / duration);
  playing.time = std::clamp(time, movement.start(), movement.end());
}

bool player::is_at_end(const layer& playing) const {
  const clip& movement = clips_[playing.number];
  return !playing.how.loop && playing.time == (playing.how.speed < 0 ? movement.start() : movement.end());
}

void player::advance(seconds elapsed) {
  if (layers_.empty()) return;
  if (paused_) elapsed = {};
  for (layer& playing : layers_) {
    playing.age += elapsed;
    set_time(playing, playing.time + elapsed * playing.how.speed);
  }
  show();

  if (current() == nullptr) return;
  const bool was_told = std::exchange(layers_.back().end_was_told, has_ended());
  // Copies, as the call may add a clip or replace the function.
  if (has_ended() && !was_told && ended_) auto{ended_}(auto{*current()});
}

void player::show() {
  const auto hiding = std::ranges::find_last(layers_, 1.0, &layer::weight);
  if (!hiding.empty()) layers_.erase(layers_.begin(), hiding.begin());
  if (layers_.size() == 1 && layers_.front().number == no_clip) layers_.clear();

  for (std::size_t index = 0; index < targets_.size(); ++index) {
    show_pose(index);
    if (targets_[index].morphed != nullptr) show_weights(index);
  }
}

// [layers]
void player::show_pose(std::size_t index) {
  target& part = targets_[index];
  pose mixed = part.rest;
  bool is_posed = false;
  for (const layer& playing : layers_) {
    const motion* moved = playing.motion_of(index);
    const pose wanted = moved ? moved->pose_at(playing.time, part.rest) : part.rest;
    mixed = playing.weight() == 1 ? wanted : blend(mixed, wanted, playing.weight());
    is_posed |= moved && moved->has_pose();
  }
  const bool was_posed = std::exchange(part.is_posed, is_posed);
  if (!is_posed && !was_posed) return;
  if (const matrix placed = to_matrix(mixed); placed != part.moved->transform()) part.moved->set_transform(placed);
}
// [/layers]

void player::show_weights(std::size_t index) {
  target& part = targets_[index];
  const auto has_weights = [index](const layer& playing) {
    return playing.motion_of(index) != nullptr && !playing.motion_of(index)->weights.empty();
  };
  const bool was_morphed = std::exchange(part.is_morphed, std::ranges::any_of(layers_, has_weights));
  if (!part.is_morphed && !was_morphed) return;

  for (const auto& [number, rest] : std::views::enumerate(part.rest_weights)) {
    double mixed = rest;
    for (const layer& playing : layers_) {
      const motion* moved = playing.motion_of(index);
      const bool has_track = moved && number < std::ssize(moved->weights);
      mixed =
          std::lerp(mixed, has_track ? moved->weights[number].at(playing.time.count(), rest) : rest, playing.weight());
    }
    part.morphed->set_weight(number, mixed);
  }
}

}  // namespace l3d
