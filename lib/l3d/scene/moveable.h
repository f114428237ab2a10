#pragma once

#include <l3d/math/angle.h>
#include <l3d/math/frames.h>
#include <l3d/math/matrix.h>

namespace l3d {

/// A position with three axes of its own, which always have length 1 and stand at right angles.
/// In Lin's book these four are VRP, VRI, VUP and VFW.
class moveable {
 public:
  /// At the origin with x to its right and y up. It faces −z, or +z if it is left-handed.
  explicit moveable(handedness hand = handedness::right);

  handedness hand() const { return hand_; }
  const point& position() const { return position_; }
  const vector& right() const { return right_; }
  const vector& up() const { return up_; }
  const vector& forward() const { return forward_; }

  void move_to(const point& position) { position_ = position; }
  void move(const vector& offset) { position_ += offset; }
  void move_right(double distance) { move(right_ * distance); }
  void move_up(double distance) { move(up_ * distance); }
  void move_forward(double distance) { move(forward_ * distance); }

  void yaw(angle to_the_left);
  void pitch(angle upward);
  void roll(angle to_the_left);

  /// Turns on the spot by `rotation(axis, amount)`. The axis is in world space.
  void turn(const vector& axis, angle amount);

  /// Turns likewise, and goes round `center` as it does.
  void orbit(const point& center, const vector& axis, angle amount);

  /// Goes to `eye` and faces `target`, with its top as near to `up` as can be. Looking straight along `up` is allowed.
  /// Throws if `eye` is `target`, or if a value is not finite.
  void look_at(const point& eye, const point& target, const vector& up = {0, 1, 0});

  /// Is carried along by the affine transform `m`. Throws if that leaves it no forward direction.
  void apply(const matrix& m);

  /// Its frame: x is right, y is up, and z is backward, or forward if it is left-handed.
  matrix to_world() const;
  matrix from_world() const;

 private:
  void face(const vector& forward, const vector& up);
  double hand_sign() const { return hand_ == handedness::right ? 1 : -1; }

  handedness hand_;
  point position_;
  vector right_{1, 0, 0}, up_{0, 1, 0}, forward_;
};

}  // namespace l3d
