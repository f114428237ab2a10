#include <l3d/app/steering.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace l3d {
namespace {

/// Orbiting uses the first four.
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

}  // namespace

void steering::follow(camera& viewer, const event& happened, const event_source& input) const {
  if (!enabled) return;
  if (const auto* move = std::get_if<mouse_move>(&happened); move && input.is_down(mouse_button::left)) {
    const auto [x, y] = move->mouse.movement * (orbit_center ? -0.4 : -0.2);
    turn_camera(viewer, world_up, orbit_center.value_or(viewer.position()), degrees(x), degrees(y));
  } else if (const auto* turn = std::get_if<wheel_turn>(&happened)) {
    if (orbit_center) return approach(viewer, *orbit_center, std::pow(1.12, turn->mouse.wheel));
    viewer.move_forward(turn->mouse.wheel * speed / 5);
  }
}

bool steering::follow(camera& viewer, seconds elapsed, const event_source& input) const {
  if (std::ranges::none_of(steering_keys, [&](key_code code) { return uses(code) && input.is_down(code); }))
    return false;
  using enum key_code;
  const auto held = [&input](key_code more, key_code less) { return 1.0 * input.is_down(more) - input.is_down(less); };
  const angle turn = turn_rate * elapsed.count(), to_the_left = turn * held(left, right),
              upward = turn * held(up, down);
  if (orbit_center) {
    turn_camera(viewer, world_up, *orbit_center, -to_the_left, -upward);
    return true;
  }

  // [flying]
  // Half of the turn comes before the move and half after it, so that a curve is the same at any frame rate.
  const double haste = input.is_down(left_shift) || input.is_down(right_shift) ? 4 : 1;
  turn_camera(viewer, world_up, viewer.position(), to_the_left / 2, upward / 2);
  const vector heading = viewer.forward() * held(w, s) + viewer.right() * held(d, a) + world_up * held(e, c);
  viewer.move(normalized(heading) * (speed * haste * elapsed.count()));
  turn_camera(viewer, world_up, viewer.position(), to_the_left / 2, upward / 2);
  // [/flying]
  return true;
}

bool steering::uses(key_code code) const {
  return enabled &&
         std::count(steering_keys.begin(), orbit_center ? steering_keys.begin() + 4 : steering_keys.end(), code) > 0;
}

std::string_view steering::help() const {
  if (!enabled) return "";
  if (orbit_center) return "drag\tgo round (or arrows)\nwheel\tzoom\n";
  return "drag\tlook (or arrows)\nwasd\tfly (Shift: fast)\ne c\trise, sink\n";
}

}  // namespace l3d
