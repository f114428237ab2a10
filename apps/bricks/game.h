#pragma once

#include <l3d/math/pixel.h>
#include <l3d/math/point.h>
#include <l3d/seconds.h>

#include <vector>

// [game]
/// The rules, with no drawing and no input. Lengths are in pixels, and y grows downward.
class game {
 public:
  static constexpr l3d::rectangle field{0, 20, 320, 220};
  static constexpr int rows = 5, ball_size = 4;

  struct brick {
    l3d::rectangle area;
    int row;  ///< 0 at the bottom.
  };

  game();

  void move_paddle_to(double x);
  void serve();
  void advance(l3d::seconds elapsed);
  // [/game]

  const std::vector<brick>& bricks() const { return bricks_; }
  l3d::rectangle ball() const;
  l3d::rectangle paddle() const;
  double paddle_x() const { return paddle_x_; }
  int score() const { return score_; }
  int lives() const { return lives_; }
  bool is_waiting() const { return velocity_ == l3d::vector_2d{}; }
  bool is_over() const { return lives_ == 0; }

 private:
  void build_wall();
  void rest_ball_on_paddle();
  void step(double time);
  bool hit_something();

  std::vector<brick> bricks_;
  l3d::point_2d ball_;
  l3d::vector_2d velocity_;
  double paddle_x_ = field.width / 2.0;
  double speed_ = 150;
  int score_ = 0, lives_ = 3;
};
