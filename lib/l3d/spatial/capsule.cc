#include <l3d/error.h>
#include <l3d/spatial/capsule.h>

#include <algorithm>
#include <cmath>

namespace l3d {
namespace {

// [first-touch]
/// When a moving segment first comes within `radius` of a convex shape.
template <class Convex>
std::optional<contact> first_touch(const segment& core, double radius, const vector& move, const Convex& obstacle) {
  const double graze = radius * 1e-7;  // To sink in no further than this is not to touch.
  constexpr int most_steps = 64;
  double time = 0;
  for (int step = 0;; ++step) {
    const nearest_points near = nearest_between({core.from + move * time, core.to + move * time}, obstacle);
    const double gap = length(near.gap()) - radius;
    const vector normal = normalized(near.gap());
    const double closing = -dot(move, normal);
    if (!(closing * (1 - time) > std::max(gap + graze, graze / 4))) return std::nullopt;
    if (gap < -graze / 2 || step == most_steps) {
      return contact{std::max(0.0, time + gap / closing), near.on_second, normal};
    }
    time += (gap + graze) / closing;
  }
}
// [/first-touch]

}  // namespace

void require_valid(const capsule& body) {
  if (!is_finite(body.foot) || !std::isfinite(body.radius + body.height)) throw error{"capsule: it is not finite"};
  if (body.radius <= 0) throw error{"capsule: the radius must be above 0"};
  if (!(std::abs(dot(body.up, body.up) - 1) < 1e-5)) throw error{"capsule: up must have length 1"};
}

bool overlaps(const capsule& a, const capsule& b) {
  return length(nearest_between(a.core(), b.core()).gap()) <= a.radius + b.radius;
}

bool overlaps(const capsule& body, const box& bounds) {
  return !bounds.empty() && length(nearest_between(body.core(), bounds).gap()) <= body.radius;
}

bool overlaps(const capsule& body, const triangle_corners& face) {
  return length(nearest_between(body.core(), face).gap()) <= body.radius;
}

// Two convex shapes are apart if their shadows on some line are. Only their faces' normals, and the directions at
// right angles to an edge of each, need be tried.
bool overlaps(const box& bounds, const triangle_corners& face) {
  if (!overlaps(bounds, box_around(face))) return false;
  const vector half = bounds.size() / 2;
  const auto separates = [&](const vector& line) {
    const auto shadow = [&](std::size_t k) { return dot(face[k] - bounds.center(), line); };
    const auto [low, high] = std::minmax({shadow(0), shadow(1), shadow(2)});
    const double reach = half.x * std::abs(line.x) + half.y * std::abs(line.y) + half.z * std::abs(line.z);
    return !(low <= reach && high >= -reach);
  };
  for (const vector& edge : {face[1] - face[0], face[2] - face[1], face[0] - face[2]}) {
    for (const vector& axis : {vector{1, 0, 0}, vector{0, 1, 0}, vector{0, 0, 1}}) {
      if (separates(cross(edge, axis))) return false;
    }
  }
  return !separates(face_normal(face));
}

std::optional<contact> sweep(const capsule& body, const vector& move, const triangle_corners& face) {
  // Most triangles that come this far lie in a corner of the capsule's box, where this is enough to pass them by.
  const segment core = body.core();
  const box swept = box_around(std::array{core.from, core.to, core.from + move, core.to + move});
  if (squared_gap(swept, box_around(face)) > body.radius * body.radius) return std::nullopt;
  return first_touch(core, body.radius, move, face);
}

std::optional<contact> sweep(const capsule& body, const vector& move, const box& bounds) {
  return bounds.empty() ? std::nullopt : first_touch(body.core(), body.radius, move, bounds);
}

std::optional<contact> sweep(const capsule& body, const vector& move, const capsule& other) {
  std::optional<contact> touch = first_touch(body.core(), body.radius + other.radius, move, other.core());
  if (touch) touch->position += touch->normal * other.radius;
  return touch;
}

std::optional<contact> sweep(const capsule& body, const vector& move, const mesh_bvh& obstacle) {
  require_valid(body);
  std::optional<contact> first;
  beam path = beam_of(body, move);
  obstacle.triangles().trace_triangles(path, [&](std::size_t /*triangle*/, const triangle_corners& face) {
    const std::optional<contact> touch = sweep(body, move, face);
    if (!touch || touch->time > path.limit) return;
    first = touch;
    path.limit = touch->time;
  });
  return first;
}

beam beam_of(const capsule& body, const vector& move) {
  const box bounds = body.bounds();
  return {{bounds.center(), move}, bounds.size() / 2, 1};
}

}  // namespace l3d
