#include "tools/l3d-bench/scenes/five_scenes.h"

#include <l3d/geometry/shapes.h>
#include <l3d/geometry/surface.h>
#include <l3d/math/transforms.h>

namespace l3d::bench {
namespace {

constexpr rgb sheen{0.3, 0.3, 0.3};

/// Floor, ceiling and walls, which face inward.
void add_hall(scene& made, const vector& size, const material& look) {
  const matrix to_hall = scaling(size) * translation({0, 0.5, 0});
  for (const matrix& turn : {matrix{}, rotation_x(180_deg), rotation_x(90_deg), rotation_x(-90_deg), rotation_z(90_deg),
                             rotation_z(-90_deg)}) {
    made.placements.push_back({made.parts.size(), to_hall * turn * translation({0, -0.5, 0})});
  }
  made.parts.push_back({square(), look});
}

}  // namespace

scene boulder_scene(dice& random, int columns, int rows) {
  const material look{.specular = sheen, .texture = masonry(random, 1024)};
  return {.parts = {{mesh{boulder(random, columns, rows)}, look}}, .eye = {.offset = {0, 0.9, 2.82}}};
}

scene model_scene(dice& random) { return boulder_scene(random, 80, 51); }
scene dense_scene(dice& random) { return boulder_scene(random, 1000, 501); }

scene interior_scene(dice& random) {
  constexpr double height = 8, spacing = 4;
  scene made{.parts = {{pillar(height), {.specular = sheen, .texture = masonry(random, 1024)}}},
             .placements = {},
             .eye = {.target = {0, 3, 0}, .offset = {0, -0.1, 1.2}, .field_of_view = 60_deg}};
  for (int i = 0; i < 200; ++i) {
    const int column = i % 20, row = i / 20;
    const matrix place = translation(vector{column - 9.5, 0, row - 4.5} * spacing);
    made.placements.push_back({0, place * rotation_y(degrees(random.between(0, 360)))});
    std::swap(made.placements.back(), made.placements[random.below(made.placements.size())]);
  }
  add_hall(made, {21 * spacing, height, 11 * spacing},
           {.specular = sheen, .texture = masonry(random, 1024), .sampler = {.repeat_u = 8, .repeat_v = 8}});
  made.lights = {ambient_light{{0.35, 0.35, 0.35}}, directional_light{{-0.6, -0.4, -0.7}, {0.7, 0.7, 0.7}}};
  return made;
}

scene crowd_scene(dice& random) {
  scene made{.placements = {}, .eye = {.offset = {0, 75, 130}, .near = 1, .far = 400}};
  for (int i = 0; i < 4; ++i) {
    made.parts.push_back({mesh{boulder(random, 12, 6)}, {.specular = sheen, .texture = masonry(random, 256)}});
  }
  for (int i = 0; i < 20'000; ++i) {
    const matrix place = translation(random.in_box({-60, -12, -60}, {60, 12, 60}) - point{});
    const matrix turn = random.orientation();
    made.placements.push_back({random.below(4), place * turn * scaling(random.between(0.4, 0.9))});
  }
  return made;
}

scene smoke_scene(dice& random) {
  // The squares are in order from far to near, and the camera circles the way that they face.
  constexpr int count = 8000;
  mesh_data squares;
  for (int i = 0; i < count; ++i) {
    const double z = 8.0 * i / count - 4, away = 30 - z;
    const point center = random.in_box({-0.68 * away, -0.38 * away, z}, {0.68 * away, 0.38 * away, z});
    const matrix spin = rotation_z(degrees(random.between(0, 360))) * rotation_x(90_deg);
    append(squares, square().data(), translation(center - point{}) * spin * scaling(random.between(0.85, 1.2)));
  }
  const material look{.diffuse = random.pale_color(), .texture = puff(random, 128), .alpha = alpha_mode::blend};
  return {.parts = {{mesh{std::move(squares)}, look}}, .eye = {.offset = {2, 0, 30}, .axis = {0, 0, 1}}};
}

}  // namespace l3d::bench
