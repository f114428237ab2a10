#include "tools/l3d-render/sequence.h"

#include <cmath>
#include <format>

namespace l3d::render {

sequence::sequence(const request& asked, stage& shown, std::optional<int> turntable)
    : shown_{shown},
      first_camera_{shown.camera()},
      turntable_{turntable},
      length_{turntable},
      fps_{asked.frame_rate()} {
  if (shown.current_clip() != nullptr && !asked.view.time) playing_ = *shown.current_clip();
  if (turntable || !asked.wants_whole_clip()) return;

  // The allowance is for a last key that was rounded to a float.
  const double frames = std::floor(playing_.value().duration().count() * fps_ + 1e-3) + 1;
  if (frames > most_frames) throw error{std::format("its clip has more than {} frames", most_frames)};
  length_ = static_cast<int>(frames);
  if (asked.frames && asked.frames->last > length_) {
    throw error{std::format("--frame-range goes beyond the clip's last frame, which is {}", *length_)};
  }
}

/// Frame 1 of a turntable has the eye where it was; after the last it would be back there. The clip loops meanwhile.
void sequence::go_to(int frame) {
  if (playing_) {
    shown_.player()->play(*playing_, {.loop = turntable_.has_value()});
    shown_.player()->seek(playing_->start() + seconds{(frame - 1) / fps_});
  }
  if (!turntable_) return shown_.follow_camera();
  shown_.camera() = first_camera_;
  if (frame > 1) shown_.camera().orbit(shown_.target(), shown_.up(), 360_deg * (frame - 1) / *turntable_);
}

}  // namespace l3d::render
