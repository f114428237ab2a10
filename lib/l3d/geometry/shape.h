#pragma once

#include <l3d/geometry/mesh.h>
#include <l3d/standard.h>

#include <memory>
#include <numbers>

namespace l3d {

/// What a scene draws: a fixed mesh, or a curved surface that has a mesh for every size on the screen.
/// Each mesh is made when it is first needed, and copies share them. Any thread may use a shape.
class shape {
 public:
  static constexpr int min_segments = 4, max_segments = 512;

  shape(mesh fixed = {});

  /// A curved surface inside `bounds`. `tessellate(n)` gives a mesh that strays from it by at most `roughness / n²`.
  shape(std::function<mesh(int segments)> tessellate, double roughness, const box& bounds);

  bool curved() const { return curved_ != nullptr; }
  const box& bounds() const;

  /// The coarsest mesh that strays from the surface by at most `tolerance`, or else that of `max_segments`.
  const mesh& within(double tolerance) const { return curved() ? curved_within(tolerance) : fixed_; }

  /// A mesh for when the size on the screen is not known. A curved shape has 48 segments.
  const mesh& standard_mesh() const;
  operator mesh() const { return standard_mesh(); }

  friend bool operator==(const shape&, const shape&) = default;

 private:
  class tessellations;
  const mesh& curved_within(double tolerance) const;

  mesh fixed_;
  std::shared_ptr<tessellations> curved_;
};

/// One of n chords of a circle of radius r strays from it by r·(1 − cos(π/n)), which is less than this over n².
constexpr double circle_roughness(double radius) { return radius * std::numbers::pi * std::numbers::pi / 2; }

}  // namespace l3d
