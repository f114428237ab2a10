#include <l3d/error.h>
#include <l3d/scene/walker.h>

#include <algorithm>
#include <cmath>

namespace l3d {
namespace {

/// One short move of a walker.
class stride {
 public:
  stride(walker& person, const node& level) : person_{person}, level_{level} {}

  // [stride]
  /// Tries the move with the feet lifted enough for a slope, then enough for a step, then not at all.
  void on_ground(const vector& move) {
    const double slope_lift = length(move) * tan(person_.steepest);
    std::optional<footing> best;
    for (const double lift : {slope_lift, person_.step_height, 0.0}) {
      const std::optional<footing> tried = up_over_and_down(move, lift, slope_lift);
      if (tried && (!best || progress(*tried, move) > progress(*best, move) + skin())) best = tried;
      if (best && progress(*best, move) >= length(move) - skin()) break;
    }
    if (!best) return;
    person_.body = best->body;
    person_.stand = best->stand;
  }
  // [/stride]

  void in_air(const vector& move, double time) {
    capsule& body = person_.body;
    const double rise = (person_.rising - person_.gravity * time / 2) * time;
    person_.rising -= person_.gravity * time;
    body = slide(body, move, level_, 0_deg);
    const auto [stopped, touch] = straight(body, rise);
    if (!touch) {
      body = stopped;
      return;
    }
    const capsule slid = slide(body, up_ * rise, level_);
    const double share_made = height_of(slid.foot, body.foot) / rise;
    if (rise < 0 && bears(*touch, stopped.foot, true)) return land(stopped, *touch);
    if (rise < 0 && share_made < 1e-3 && -rise > 4 * skin()) return land(slid, *touch);  // It is wedged.
    body = slid;
    if (rise > 0) person_.rising = std::min(person_.rising, person_.rising * share_made);
  }

 private:
  struct footing {
    capsule body;
    std::optional<point> stand;
  };

  double skin() const { return person_.body.radius / 1000; }
  double height_of(const point& p, const point& base) const { return dot(p - base, up_); }
  bool is_gentle(const vector& normal) const { return dot(normal, up_) >= cos(person_.steepest) - 1e-6; }

  double progress(const footing& reached, const vector& move) const {
    return dot(reached.body.foot - person_.body.foot, normalized(move));
  }

  void land(const capsule& body, const contact& touch) {
    person_.body = body;
    person_.stand = touch.position;
    person_.rising = 0;
  }

  /// Goes up, or down for a negative `rise`, and stops short of what it touches.
  std::pair<capsule, std::optional<contact>> straight(const capsule& body, double rise) const {
    const std::optional<contact> touch = rise != 0 ? sweep(body, up_ * rise, level_) : std::nullopt;
    if (!touch) return {body.moved(up_ * rise), touch};
    return {body.moved(up_ * std::copysign(std::max(std::abs(rise) * touch->time - skin(), 0.0), rise)), touch};
  }

  /// Whether one can stand on that, coming from `base`: on a gentle slope, or on the edge of a step.
  bool bears(const contact& touch, const point& base, bool at_any_height) const {
    const double height = height_of(touch.position, base), highest = person_.step_height + skin();
    if (is_gentle(touch.normal)) return at_any_height || height <= highest;

    // An edge's normal says nothing of the tread, so a small ball is let down just beyond it.
    const double size = person_.body.radius / 50;
    const vector beyond = normalized(up_ * dot(touch.normal, up_) - touch.normal) * (10 * size);
    const capsule probe = ball(touch.position + beyond + up_ * (highest - height + size), size);
    if (height > highest || overlaps(probe.moved(up_ * skin()), level_)) return false;
    const std::optional<contact> tread = sweep(probe, up_ * (height - highest - size), level_);
    return tread && is_gentle(tread->normal);
  }

  // [up-over-down]
  std::optional<footing> up_over_and_down(const vector& move, double lift, double slope_lift) const {
    const point start = person_.body.foot;
    const capsule over = slide(straight(person_.body, lift).first, move, level_, 0_deg);
    const double lifted = std::max(height_of(over.foot, start), 0.0);
    const auto [down, touch] = straight(over, -(lifted + std::max(person_.step_height, slope_lift) + 2 * skin()));
    if (touch && bears(*touch, *person_.stand, lift <= slope_lift)) return footing{down, touch->position};
    if (height_of(down.foot, start) > skin()) return std::nullopt;  // It has come down on what it may not climb.
    return footing{over.moved(up_ * -lifted), std::nullopt};
  }
  // [/up-over-down]

  walker& person_;
  const node& level_;
  vector up_ = person_.body.up;
};

}  // namespace

void walker::walk(const vector& velocity, seconds elapsed, const node& level) {
  require_valid(body);
  const vector move = (velocity - body.up * dot(velocity, body.up)) * elapsed.count();
  if (!is_finite(point{} + move)) throw error{"walker: the velocity or the time is not finite"};
  if (!(steepest >= 0_deg && steepest < 90_deg)) throw error{"walker: the steepest slope must be from 0° to under 90°"};

  // Strides are short so that they follow the ground. Long ones would not tunnel either.
  constexpr double most_strides = 64;
  const auto strides = static_cast<int>(std::clamp(std::ceil(2 * length(move) / body.radius), 1.0, most_strides));
  if (stand && distance(*stand, body.foot) > 2 * body.radius) stand.reset();  // It has been put somewhere else.
  for (int i = 0; i < strides; ++i) {
    stride next{*this, level};
    stand ? next.on_ground(move / strides) : next.in_air(move / strides, elapsed.count() / strides);
  }
}

void walker::jump(double height) {
  if (!stand) return;
  stand.reset();
  rising = std::sqrt(std::max(2 * gravity * height, 0.0));
}

}  // namespace l3d
