#pragma once

#include <l3d/spatial/nearest.h>

#include <optional>

namespace l3d {

/// The points within `radius` of a segment. It stands on its `foot`, and is never less than twice its radius high.
struct capsule {
  point foot{};
  double radius = 0.5;
  double height = 0;
  vector up{0, 1, 0};  ///< Of length 1.

  segment core() const { return {foot + up * radius, foot + up * std::max(height - radius, radius)}; }
  box bounds() const { return grown(box_around(std::array{core().from, core().to}), radius); }

  capsule moved(const vector& offset) const { return {foot + offset, radius, height, up}; }
};

/// A sphere is a capsule whose core has no length.
constexpr capsule ball(const point& center, double radius) { return {center - vector{0, radius, 0}, radius}; }

/// Throws unless it is finite, its radius is above 0, and `up` has length 1.
void require_valid(const capsule& body);

// Shapes that touch overlap. Boxes are solid.

bool overlaps(const capsule& a, const capsule& b);
bool overlaps(const capsule& body, const box& bounds);
bool overlaps(const capsule& body, const triangle_corners& face);
bool overlaps(const box& bounds, const triangle_corners& face);

/// Where a moving capsule first touches something.
struct contact {
  double time = 0;  ///< The share of the move that is made by then, from 0 to 1.
  point position;
  vector normal;  ///< Of length 1, from there into the capsule.
};

// Both sides of a triangle are solid. A capsule that only grazes something does not touch it. One that overlaps it
// already touches it at time 0 if it moves further in, and is free to move out.

std::optional<contact> sweep(const capsule& body, const vector& move, const triangle_corners& face);
std::optional<contact> sweep(const capsule& body, const vector& move, const box& bounds);
std::optional<contact> sweep(const capsule& body, const vector& move, const capsule& other);
std::optional<contact> sweep(const capsule& body, const vector& move, const mesh_bvh& obstacle);

/// A beam that holds the capsule throughout the move, with the same times.
beam beam_of(const capsule& body, const vector& move);

}  // namespace l3d
