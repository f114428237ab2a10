#include <l3d/app/steering.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace l3d {
namespace {

/// Orbiting uses the first four, and walking the first eight.
constexpr std::array steering_keys{key_code::left, key_code::right, key_code::up, key_code::down, key_code::w,
                                   key_code::a,    key_code::s,     key_code::d,  key_code::e,    key_code::c};

/// Turns about `pivot`, but never tips over the top.
void turn_camera(camera& viewer, const vector& world_up, const point& pivot, angle to_the_left, angle upward) {
  const angle slope = radians(std::atan2(dot(viewer.forward(), world_up), dot(viewer.up(), world_up)));
  const angle wanted = std::clamp(slope + upward, std::min(slope, -89_deg), std::max(slope, 89_deg));
  const double hand = viewer.hand() == handedness::right ? 1 : -1;
  if (to_the_left != 0_deg) viewer.orbit(pivot, world_up, to_the_left * hand);
  if (upward != 0_deg) viewer.orbit(pivot, viewer.right(), (wanted - slope) * hand);
}

/// Coming nearer would not change a parallel view, so that is magnified instead.
void approach(camera& viewer, const point& center, double factor) {
  if (viewer.is_parallel()) return viewer.zoom(factor);
  const double away = distance(viewer.position(), center);
  if (factor > 1 ? away > viewer.near() : away < viewer.far()) {
    viewer.move_to(lerp(center, viewer.position(), 1 / factor));
  }
}

/// 1, −1 or 0, for a pair of keys that work against each other.
double balance_of(const event_source& input, key_code more, key_code less) {
  return 1.0 * input.is_down(more) - input.is_down(less);
}

bool is_hasty(const event_source& input) {
  return input.is_down(key_code::left_shift) || input.is_down(key_code::right_shift);
}

bool is_walking(const steering& how) { return how.ground != nullptr && !how.orbit_center; }

void walk_camera(const steering& how, camera& viewer, seconds elapsed, const event_source& input) {
  using enum key_code;
  capsule& body = how.walker.body;
  const vector to_eye = how.world_up * (std::max(body.height, 2 * body.radius) - body.radius / 2);
  body.up = how.world_up;
  body.foot = viewer.position() - to_eye;

  // Looking straight down, ahead is where the top of the picture is.
  const vector gaze = viewer.forward() - viewer.up() * dot(viewer.forward(), body.up);
  const vector ahead = normalized(gaze - body.up * dot(gaze, body.up));
  const vector heading = ahead * balance_of(input, w, s) + viewer.right() * balance_of(input, d, a);
  if (input.is_down(space)) how.walker.jump(body.height / 2);
  how.walker.walk(normalized(heading) * (how.speed * (is_hasty(input) ? 2 : 1)), elapsed, *how.ground);
  viewer.move_to(body.foot + to_eye);
}

}  // namespace

void steering::follow(camera& viewer, const event& happened, const event_source& input) const {
  if (!enabled) return;
  if (const auto* move = std::get_if<mouse_move>(&happened); move && input.is_down(mouse_button::left)) {
    const auto [x, y] = move->mouse.movement * (orbit_center ? -0.4 : -0.2);
    turn_camera(viewer, world_up, orbit_center.value_or(viewer.position()), degrees(x), degrees(y));
  } else if (const auto* turn = std::get_if<wheel_turn>(&happened)) {
    if (orbit_center) return approach(viewer, *orbit_center, std::pow(1.12, turn->mouse.wheel));
    if (!is_walking(*this)) viewer.move_forward(turn->mouse.wheel * speed / 5);
  }
}

bool steering::follow(camera& viewer, seconds elapsed, const event_source& input) const {
  const bool is_steered =
      std::ranges::any_of(steering_keys, [&](key_code code) { return uses(code) && input.is_down(code); });
  if (!enabled || (!is_steered && !is_walking(*this))) return false;
  using enum key_code;
  const auto held = [&input](key_code more, key_code less) { return balance_of(input, more, less); };
  const angle turn = turn_rate * elapsed.count(), to_the_left = turn * held(left, right),
              upward = turn * held(up, down);
  if (orbit_center) {
    turn_camera(viewer, world_up, *orbit_center, -to_the_left, -upward);
    return true;
  }
  if (is_walking(*this)) {
    turn_camera(viewer, world_up, viewer.position(), to_the_left / 2, upward / 2);
    const bool was_on_ground = walker.is_on_ground();
    walk_camera(*this, viewer, elapsed, input);
    turn_camera(viewer, world_up, viewer.position(), to_the_left / 2, upward / 2);
    return is_steered || !was_on_ground || !walker.is_on_ground();
  }

  // [flying]
  // Half of the turn comes before the move and half after it, so that a curve is the same at any frame rate.
  const double haste = is_hasty(input) ? 4 : 1;
  turn_camera(viewer, world_up, viewer.position(), to_the_left / 2, upward / 2);
  const vector heading = viewer.forward() * held(w, s) + viewer.right() * held(d, a) + world_up * held(e, c);
  viewer.move(normalized(heading) * (speed * haste * elapsed.count()));
  turn_camera(viewer, world_up, viewer.position(), to_the_left / 2, upward / 2);
  // [/flying]
  return true;
}

bool steering::uses(key_code code) const {
  const std::size_t count = orbit_center ? 4 : is_walking(*this) ? 8 : steering_keys.size();
  return enabled && (std::ranges::contains(std::span{steering_keys}.first(count), code) ||
                     (is_walking(*this) && code == key_code::space));
}

std::string_view steering::help() const {
  if (!enabled) return "";
  if (orbit_center) return "drag\tgo round (or arrows)\nwheel\tzoom\n";
  if (is_walking(*this)) return "drag\tlook (or arrows)\nwasd\twalk (Shift: run)\nspace\tjump\n";
  return "drag\tlook (or arrows)\nwasd\tfly (Shift: fast)\ne c\trise, sink\n";
}

}  // namespace l3d
