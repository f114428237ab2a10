#include <l3d/error.h>
#include <l3d/math/transforms.h>
#include <l3d/scene/moveable.h>

#include <cmath>

namespace l3d {

moveable::moveable(handedness hand) : hand_{hand}, forward_{0, 0, -hand_sign()} {}

void moveable::yaw(angle to_the_left) { face(forward_ * cos(to_the_left) - right_ * sin(to_the_left), up_); }

void moveable::pitch(angle upward) {
  face(forward_ * cos(upward) + up_ * sin(upward), up_ * cos(upward) - forward_ * sin(upward));
}

void moveable::roll(angle to_the_left) { face(forward_, up_ * cos(to_the_left) - right_ * sin(to_the_left)); }

void moveable::turn(const vector& axis, angle amount) { orbit(position_, axis, amount); }

void moveable::orbit(const point& center, const vector& axis, angle amount) {
  const matrix turning = rotation(axis, amount);
  face(turning * forward_, turning * up_);
  position_ = center + turning * (position_ - center);
}

void moveable::look_at(const point& eye, const point& target, const vector& up) {
  if (eye == target) throw error{"look_at: the eye and the target are the same point"};
  face(target - eye, up);
  position_ = eye;
}

void moveable::apply(const matrix& m) {
  face(m * forward_, m * up_);
  position_ = m * position_;
}

matrix moveable::to_world() const { return frame(position_, right_, up_, forward_ * -hand_sign()); }

matrix moveable::from_world() const {
  return transposed(frame({}, right_, up_, forward_ * -hand_sign())) * translation(point{} - position_);
}

// Every turn ends here and builds the axes afresh, so rounding errors cannot pile up.
void moveable::face(const vector& forward, const vector& up) {
  if (!std::isnormal(length(forward)) || !std::isfinite(length(up))) {
    throw error{"moveable: the forward and up directions must be finite, and forward must have a length"};
  }
  // The rows of a view matrix are the axes. A left-handed moveable is the mirror image of a right-handed one.
  const auto mirrored = [this](const vector& v) { return hand_ == handedness::right ? v : other_hand(v); };
  const matrix axes = transposed(l3d::look_at({}, point{} + mirrored(forward), mirrored(up)));
  right_ = mirrored(x_axis(axes));
  up_ = mirrored(y_axis(axes));
  forward_ = mirrored(-z_axis(axes));
}

}  // namespace l3d
