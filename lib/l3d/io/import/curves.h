#pragma once

// FBX and Collada animate single numbers, such as Euler angles, from which a transform is then built. A clip has
// tracks of poses. So readers evaluate their curves, and as many poses are taken as are needed.

#include <l3d/io/import/import_job.h>

#include <functional>
#include <vector>

namespace l3d::io {

/// A number that changes with time.
struct curve {
  struct key {
    double time = 0, value = 0;
    enum : std::uint8_t { held, jumps, straight, bezier } onward = straight;  ///< `jumps` takes the next value at once.
    vector_2d in{}, out{};  ///< From the key to the control points on either side, in time and value.
  };

  std::vector<key> keys;

  /// Throws if there are no keys, times are out of order, or a number is not finite.
  void require_valid() const;
  double at(double time) const;
  void add_times_to(std::vector<double>& times) const;
};

/// Adds a clip to the job, and calls `read` to fill it. If that throws, there is a warning that names the clip, which
/// keeps its number but moves nothing.
void add_clip(import_job& job, std::string name, const std::function<void(clip_entry&)>& read);

/// Has a clip whose tracks are all there start at its first key.
void start_at_first_key(clip_entry& made);

// These turn a function of time into linear tracks, with keys at the given times, and between them wherever a line
// would stray. Poses that are not `curved` get no keys between.

void sample_poses(import_job& job, clip_entry& to, index node, std::vector<double> times,
                  const std::function<matrix(double)>& at, bool curved = true);
void sample_weight(import_job& job, clip_entry& to, index node, index target, std::vector<double> times,
                   const std::function<double(double)>& at);

}  // namespace l3d::io
