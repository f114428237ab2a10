#include <l3d/math/angle.h>
#include <l3d/math/vector.h>
#include <l3d/raster/environment.h>
#include <l3d/raster/panorama.h>

#include <algorithm>
#include <array>
#include <utility>

namespace l3d {
namespace {

/// A round lamp with a soft rim.
struct soft_lamp {
  vector toward;
  double cos_inner, cos_outer, light;
};

soft_lamp lamp_at(const vector& toward, angle radius, double light) {
  return {normalized(toward), cos(radius * 0.8), cos(radius * 1.1), light};
}

}  // namespace

panorama studio_panorama() {
  // A key light above and to the left of the front, a fill from the right, two behind, and a weak one overhead.
  const std::array lamps{lamp_at({-0.35, 0.65, 0.8}, 22_deg, 11), lamp_at({1, 0.25, 0.35}, 24_deg, 3.5),
                         lamp_at({0.5, 0.6, -0.9}, 18_deg, 8), lamp_at({-1, 0.2, -0.45}, 22_deg, 4),
                         lamp_at({0, 1, 0}, 25_deg, 1.5)};
  constexpr int rows = 128;
  panorama room{2 * rows, rows};
  for_each_pixel(room.view().bounds(), [&](pixel p) {
    const angle around = 180_deg * (p.center().x / rows - 1), up = 180_deg * (0.5 - p.center().y / rows);
    const vector way{cos(up) * cos(around), sin(up), cos(up) * sin(around)};
    double light = std::lerp(0.2, 0.42 + 0.1 * way.y, std::clamp(0.5 + 4 * way.y, 0.0, 1.0));
    for (const soft_lamp& lamp : lamps) {
      const double t =
          std::clamp((dot(way, lamp.toward) - lamp.cos_outer) / (lamp.cos_inner - lamp.cos_outer), 0.0, 1.0);
      light += lamp.light * 0.55 * t * t * (3 - 2 * t);
    }
    room.view()[p] = {light, light, light};
  });
  return room;
}

environment environment::studio() {
  static const environment room{studio_panorama()};
  return room;
}

}  // namespace l3d
