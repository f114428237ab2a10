#include <l3d/error.h>
#include <l3d/scene/collision.h>
#include <l3d/scene/searching/beam_walk.h>

#include <algorithm>
#include <span>

namespace l3d {
namespace {

/// Calls `visit(corners, object)` for the triangles near a beam. That returns how far along to go on looking.
template <class Visit>
class triangle_walk final : public beam_walk {
 public:
  triangle_walk(const beam& in_world, const Visit& visit) : beam_walk{in_world}, visit_{visit} {}

 private:
  void reach(const object_node& leaf, const step& /*here*/, const space& placed) override {
    for_each_triangle(leaf, leaf.shape().standard_mesh(), placed,
                      [&](std::size_t /*triangle*/, const triangle_corners& face) { shorten_to(visit_(face, leaf)); });
  }

  const Visit& visit_;
};

template <class Shape>
bool touches_any(const Shape& solid, const box& bounds, const node& obstacles) {
  bool found = false;
  const auto test = [&](const triangle_corners& face, const object_node& /*owner*/) {
    found = overlaps(solid, face);
    return found ? -1.0 : 0.0;
  };
  triangle_walk{beam::standing_in(bounds), test}.run(obstacles);
  return found;
}

double skin_of(const capsule& body) { return body.radius / 1000; }

/// The shortest move that takes the capsule off the triangle.
vector way_off(const capsule& body, const triangle_corners& face) {
  const segment core = body.core();
  if (squared_gap(box_around(std::array{core.from, core.to}), box_around(face)) >= body.radius * body.radius) return {};
  const vector gap = nearest_between(core, face).gap();
  if (gap != vector{}) return normalized(gap) * std::max(body.radius - length(gap), 0.0);

  // The triangle passes through the core, which leaves by the side that most of it is on.
  const vector normal = normalized(face_normal(face));
  const auto [low, high] = std::minmax({dot(core.from - face[0], normal), dot(core.to - face[0], normal)});
  return high >= -low ? normal * (body.radius - low) : normal * -(body.radius + high);
}

// [deflect]
/// The move that is most like `wanted` and goes into none of the walls: along one, or along the crease between two.
vector deflected(const vector& wanted, std::span<const vector> walls) {
  vector best;
  const auto consider = [&](const vector& move) {
    const auto is_clear = [&](const vector& normal) { return dot(move, normal) >= -1e-9 * length(wanted); };
    if (length(move) > length(best) && std::ranges::all_of(walls, is_clear)) best = move;
  };
  for (const vector& wall : walls) {
    consider(wanted - wall * dot(wanted, wall));
    for (const vector& other : walls) {
      const vector crease = normalized(cross(wall, other));
      consider(crease * dot(wanted, crease));
    }
  }
  return best;
}
// [/deflect]

/// A slope that is too steep to climb stands upright.
vector as_wall(const vector& normal, const vector& up, angle steepest) {
  const double rise = dot(normal, up);
  const bool too_steep = rise > 1e-9 && rise < cos(steepest) - 1e-9;
  return too_steep ? normalized(normal - up * rise) : normal;
}

}  // namespace

std::optional<scene_contact> sweep(const capsule& body, const vector& move, const node& obstacles) {
  require_valid(body);
  if (!is_finite(body.foot + move)) throw error{"sweep: the move is not finite"};
  std::optional<scene_contact> first;
  const auto test = [&](const triangle_corners& face, const object_node& owner) {
    // What is left of the move is shorter, so more triangles are passed by at a glance.
    const double left = first ? first->time : 1;
    if (std::optional<contact> touch = sweep(body, move * left, face)) {
      touch->time *= left;
      first = {*touch, &owner};
    }
    return !first ? 1 : first->time > 0 ? first->time : -1;
  };
  triangle_walk{beam_of(body, move), test}.run(obstacles);
  return first;
}

bool overlaps(const capsule& body, const node& obstacles) {
  require_valid(body);
  return touches_any(body, body.bounds(), obstacles);
}

bool overlaps(const box& bounds, const node& obstacles) {
  return !bounds.empty() && touches_any(bounds, bounds, obstacles);
}

capsule pushed_out(capsule body, const node& obstacles) {
  require_valid(body);
  constexpr int most_pushes = 8;
  for (int push = 0; push < most_pushes; ++push) {
    vector longest;
    const auto test = [&](const triangle_corners& face, const object_node& /*owner*/) {
      if (const vector way = way_off(body, face); dot(way, way) > dot(longest, longest)) longest = way;
      return 0.0;
    };
    triangle_walk{beam::standing_in(body.bounds()), test}.run(obstacles);
    if (length(longest) < skin_of(body) / 100) break;
    body.foot += longest + normalized(longest) * skin_of(body);
  }
  return body;
}

// [slide]
capsule slide(capsule body, const vector& move, const node& obstacles, angle steepest) {
  body = pushed_out(body, obstacles);
  std::array<vector, 6> walls;
  vector wanted = move, next = move;
  for (std::size_t met = 0; met < walls.size() && next != vector{}; ++met) {
    const std::optional<scene_contact> touch = sweep(body, next, obstacles);
    if (!touch) return body.moved(next);
    walls[met] = as_wall(touch->normal, body.up, steepest);
    body.foot += next * touch->time + walls[met] * skin_of(body);
    wanted *= 1 - touch->time;
    next = deflected(wanted, std::span{walls}.first(met + 1));
  }
  return body;
}
// [/slide]

}  // namespace l3d
