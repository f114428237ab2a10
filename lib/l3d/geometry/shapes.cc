#include <l3d/error.h>
#include <l3d/geometry/shapes.h>
#include <l3d/geometry/surface.h>

#include <algorithm>
#include <cmath>

#include "l3d/geometry/sharing/mesh_cache.h"

namespace l3d {
namespace {

constexpr box unit_box{{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}};

void require_thickness(double thickness) {
  if (!(thickness > 0 && thickness <= 0.5)) throw error{"torus: the thickness must be above 0 and at most 0.5"};
}

// [sphere]
/// The level direction that lies the share `u` of the way round the y axis.
vector outward(double u) {
  const auto [x, y] = around_circle(u);
  return {x, 0, -y};
}

mesh_data sphere_surface(int segments) {
  return parametric_surface(segments, (segments + 1) / 2, [](double u, double v) {
    const auto [out, up] = around_circle((v - 0.5) / 2);  // From the south pole to the north.
    const vector normal = outward(u) * out + vector{0, up, 0};
    return surface_point{point{} + normal / 2, normal};
  });
}
// [/sphere]

/// The end of a cylinder or cone; `side` is 1 for the top and −1 for the bottom.
mesh_data end_cap(int segments, double side) {
  mesh_data cap;
  for (int i = 0; i <= segments; ++i) {
    const vector offset = i < segments ? outward(1.0 * i / segments) / 2 : vector{};
    cap.positions.emplace_back(offset.x, side / 2, offset.z);
    cap.normals.emplace_back(0, side, 0);
    cap.texture_coordinates.emplace_back(0.5 + offset.x, 0.5 - side * offset.z);
  }
  const std::uint32_t center = segments;
  for (std::uint32_t i = 0; i < center; ++i) {
    const std::uint32_t next = (i + 1) % center;
    cap.indices.insert(cap.indices.end(), {center, side > 0 ? i : next, side > 0 ? next : i});
  }
  return cap;
}

mesh_data cylinder_surface(int segments) {
  mesh_data solid = parametric_surface(
      segments, 1, [](double u, double v) { return surface_point{point{0, v - 0.5, 0} + outward(u) / 2, outward(u)}; });
  append(solid, end_cap(segments, 1));
  append(solid, end_cap(segments, -1));
  return solid;
}

mesh_data cone_surface(int segments) {
  // The side is straight, but triangles that ran all the way to the tip would twist its normals and its texture.
  // More segments lessen that too, so the rows need not keep pace with them.
  constexpr int most_rows = 12;
  mesh_data solid = parametric_surface(segments, std::min((segments + 3) / 4, most_rows), [](double u, double v) {
    return surface_point{point{0, v - 0.5, 0} + outward(u) * (1 - v) / 2, outward(u) + vector{0, 0.5, 0}};
  });
  append(solid, end_cap(segments, -1));
  return solid;
}

mesh_data torus_surface(double thickness, int segments) {
  // A thinner tube needs fewer segments to stray no further than the ring does.
  const int around_tube = std::max(3, static_cast<int>(std::ceil(segments * std::sqrt(thickness))));
  return parametric_surface(segments, around_tube, [radius = thickness / 2](double u, double v) {
    const auto [out, up] = around_circle(v - 0.5);
    const vector normal = outward(u) * out + vector{0, up, 0};
    return surface_point{point{} + outward(u) * (0.5 - radius) + normal * radius, normal};
  });
}

/// A unit square, with `right` and `up` as seen from its front.
mesh_data square_face(const point& center, const vector& right, const vector& up) {
  return parametric_surface(1, 1, [&](double u, double v) {
    return surface_point{center + right * (u - 0.5) + up * (v - 0.5), cross(right, up)};
  });
}

mesh_data cube_faces() {
  constexpr vector x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};
  mesh_data faces;
  for (const auto& [right, up] : {std::pair{x, y}, {-z, y}, {-x, y}, {z, y}, {x, -z}, {x, z}}) {
    append(faces, square_face(point{} + cross(right, up) / 2, right, up));
  }
  return faces;
}

}  // namespace

mesh cube() {
  static const mesh shared{cube_faces()};
  return shared;
}

mesh square() {
  static const mesh shared{square_face({}, {1, 0, 0}, {0, 0, -1})};
  return shared;
}

mesh sphere(int segments) {
  require_segments(segments);
  static mesh_cache shared;
  return shared.find_or_make({segments}, [=] { return sphere_surface(segments); });
}

mesh cylinder(int segments) {
  require_segments(segments);
  static mesh_cache shared;
  return shared.find_or_make({segments}, [=] { return cylinder_surface(segments); });
}

mesh cone(int segments) {
  require_segments(segments);
  static mesh_cache shared;
  return shared.find_or_make({segments}, [=] { return cone_surface(segments); });
}

mesh torus(double thickness, int segments) {
  require_thickness(thickness);
  require_segments(segments);
  static mesh_cache shared;
  return shared.find_or_make({segments, thickness}, [=] { return torus_surface(thickness, segments); });
}

shape sphere() {
  static const shape shared{[](int segments) { return sphere(segments); }, 2 * circle_roughness(0.5), unit_box};
  return shared;
}

shape cylinder() {
  static const shape shared{[](int segments) { return cylinder(segments); }, circle_roughness(0.5), unit_box};
  return shared;
}

shape cone() {
  static const shape shared{[](int segments) { return cone(segments); }, circle_roughness(0.5), unit_box};
  return shared;
}

shape torus(double thickness) {
  require_thickness(thickness);
  return {[thickness](int segments) { return torus(thickness, segments); },
          2 * circle_roughness(0.5),
          {{-0.5, -thickness / 2, -0.5}, {0.5, thickness / 2, 0.5}}};
}

}  // namespace l3d
