#pragma once

#include <l3d/io/staging.h>

#include "tools/l3d-render/request.h"

namespace l3d::render {

/// The frames of one model: a turntable, a clip, both at once, or a single picture. They count from 1.
class sequence {
 public:
  /// Throws if the request needs frames that there are not. The camera is put back when this dies.
  sequence(const request& asked, stage& shown, std::optional<int> turntable);
  sequence(const sequence&) = delete;
  sequence& operator=(const sequence&) = delete;
  ~sequence() { shown_.camera() = first_camera_; }

  /// Nothing for a single picture.
  std::optional<int> length() const { return length_; }

  /// Sets the camera and the pose.
  void go_to(int frame);

 private:
  stage& shown_;
  camera first_camera_;
  std::optional<int> turntable_, length_;
  std::optional<clip> playing_;
  double fps_;
};

}  // namespace l3d::render
