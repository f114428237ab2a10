#pragma once

#include <l3d/math/pose.h>
#include <l3d/scene/track.h>
#include <l3d/seconds.h>

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace l3d {

/// What a clip does to one node, with times in seconds. Whatever has no keys keeps the value that it has at rest.
struct motion {
  std::string target{};  ///< The name of a `transform_node`.
  track<vector> translation{};
  track<quaternion> rotation{};
  track<vector> scale{};
  std::vector<track<double>> weights{};  ///< For the morph targets of a `deforming_node`, in order.

  bool has_pose() const { return !translation.keys.empty() || !rotation.keys.empty() || !scale.keys.empty(); }
  pose pose_at(seconds time, const pose& rest = {}) const;
};

/// A named, unchanging movement, such as a stride. Copies share their keys.
class clip {
 public:
  /// Throws an error that names the clip, the target and the cause if a track is not valid or a target has two motions.
  clip(std::string name, std::vector<motion> motions, seconds start = {});

  const std::string& name() const { return shared_->name; }
  std::span<const motion> motions() const { return shared_->motions; }

  /// Its clock runs from its start to the time of its last key.
  seconds start() const { return shared_->start; }
  seconds end() const { return shared_->end; }
  seconds duration() const { return end() - start(); }

  friend bool operator==(const clip&, const clip&) = default;

 private:
  struct contents {
    std::string name;
    std::vector<motion> motions;
    seconds start, end;
  };

  std::shared_ptr<const contents> shared_;
};

}  // namespace l3d
