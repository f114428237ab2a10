#include "game.h"

#include <l3d/math/angle.h>

#include <algorithm>
#include <cmath>

namespace {

constexpr int paddle_width = 48, paddle_height = 5, paddle_top = 226;

bool overlap(const l3d::rectangle& a, const l3d::rectangle& b) { return !l3d::intersection(a, b).empty(); }

l3d::vector_2d upward(l3d::angle lean) { return {l3d::sin(lean), -l3d::cos(lean)}; }

}  // namespace

game::game() {
  build_wall();
  rest_ball_on_paddle();
}

void game::move_paddle_to(double x) {
  paddle_x_ = std::clamp(x, paddle_width / 2.0, field.width - paddle_width / 2.0);
  if (is_waiting()) rest_ball_on_paddle();
}

void game::serve() {
  if (is_over()) *this = game{};
  if (is_waiting()) velocity_ = upward(30_deg) * speed_;
}

// [advance]
void game::advance(l3d::seconds elapsed) {
  const double time = std::min(elapsed.count(), 0.1);  // After a hiccup the game goes on from where it was.
  const int steps = static_cast<int>(std::ceil(speed_ * time));
  for (int i = 0; i < steps && !is_waiting(); ++i) step(time / steps);
}

void game::step(double time) {
  const auto move_along = [&](double& position, double& velocity) {
    position += velocity * time;
    if (!hit_something()) return;
    position -= velocity * time;
    velocity = -velocity;
  };
  move_along(ball_.x, velocity_.x);
  move_along(ball_.y, velocity_.y);

  if (velocity_.y > 0 && overlap(ball(), paddle())) {
    velocity_ = upward(60_deg * ((ball_.x - paddle_x_) / (paddle_width / 2.0))) * speed_;
  }
  if (ball().y >= field.bottom()) {
    --lives_;
    rest_ball_on_paddle();
  } else if (bricks_.empty()) {
    speed_ *= 1.2;
    build_wall();
    rest_ball_on_paddle();
  }
}
// [/advance]

l3d::rectangle game::ball() const {
  const auto corner = [](double center) { return static_cast<int>(std::lround(center)) - ball_size / 2; };
  return {corner(ball_.x), corner(ball_.y), ball_size, ball_size};
}

l3d::rectangle game::paddle() const {
  return {static_cast<int>(std::lround(paddle_x_)) - paddle_width / 2, paddle_top, paddle_width, paddle_height};
}

void game::build_wall() {
  for (int row = 0; row < rows; ++row) {
    for (int x = 1; x < field.width; x += 32) bricks_.push_back({{x, 88 - 12 * row, 30, 10}, row});
  }
}

void game::rest_ball_on_paddle() {
  ball_ = {paddle_x_, paddle_top - ball_size / 2.0};
  velocity_ = {};
}

// A brick that is in the way breaks, and scores.
bool game::hit_something() {
  const l3d::rectangle place = ball();
  if (place.x < field.x || place.right() > field.right() || place.y < field.y) return true;
  const auto hit = std::ranges::find_if(bricks_, [&](const brick& each) { return overlap(place, each.area); });
  if (hit == bricks_.end()) return false;
  score_ += 10 * (hit->row + 1);
  bricks_.erase(hit);
  return true;
}
