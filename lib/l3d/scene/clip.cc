#include <l3d/error.h>
#include <l3d/scene/clip.h>

#include <algorithm>
#include <cmath>
#include <format>
#include <string_view>
#include <unordered_set>

namespace l3d {
namespace {

template <class Visit>
void for_each_track(motion& moved, const Visit& visit) {
  visit("translation", moved.translation);
  visit("rotation", moved.rotation);
  visit("scale", moved.scale);
  for (track<double>& weight : moved.weights) visit("morph weight", weight);
}

/// Exporters write keys for every joint, though most never change their place or their size.
template <class Value>
void shorten_if_constant(track<Value>& changes) {
  const auto is_as_first = [&changes](const keyframe<Value>& key) { return key.value == changes.keys.front().value; };
  if (changes.keys.size() < 2 || !changes.slopes.empty() || !std::ranges::all_of(changes.keys, is_as_first)) return;
  changes = {.keys = {changes.keys.front()}};
}

}  // namespace

pose motion::pose_at(seconds time, const pose& rest) const {
  return {translation.at(time.count(), rest.translation), rotation.at(time.count(), rest.rotation),
          scale.at(time.count(), rest.scale)};
}

clip::clip(std::string name, std::vector<motion> motions, seconds start) {
  if (!std::isfinite(start.count()))
    throw error{std::format("clip \"{}\": it cannot start at {}", name, start.count())};
  seconds end = start;
  std::unordered_set<std::string_view> targets;
  for (motion& moved : motions) {
    if (!targets.insert(moved.target).second) {
      throw error{std::format("clip \"{}\": \"{}\" has more than one motion", name, moved.target)};
    }
    for_each_track(moved, [&](std::string_view what, auto& changes) {
      if (changes.keys.empty()) return;
      try {
        changes.require_valid();
      } catch (const error& fault) {
        throw error{std::format("clip \"{}\": the {} of \"{}\": {}", name, what, moved.target, fault.what())};
      }
      end = std::max(end, seconds{changes.keys.back().time});
      shorten_if_constant(changes);
    });
    if (!moved.rotation.slopes.empty()) continue;
    for (keyframe<quaternion>& key : moved.rotation.keys) key.value = normalized(key.value);
  }
  shared_ = std::make_shared<const contents>(std::move(name), std::move(motions), start, end);
}

}  // namespace l3d
