#include "tools/l3d-bench/scenes/other_scenes.h"

#include <l3d/geometry/shapes.h>
#include <l3d/geometry/surface.h>
#include <l3d/math/transforms.h>

#include <cmath>

#include "tools/l3d-bench/scenes/five_scenes.h"

namespace l3d::bench {
namespace {

class marble_veins final : public shader {
 public:
  void shade(const fragments& batch) const override {
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const float phase = 100 + 9 * batch.x[i] + 7 * batch.y[i] * batch.z[i];
      const float vein = std::abs(2 * (phase - static_cast<float>(static_cast<int>(phase))) - 1);
      batch.red[i] *= vein;
      batch.green[i] *= 0.5F + 0.5F * vein;
    }
  }

  std::string glsl() const override {
    return R"(
      void shade(inout fragment f) {
        float vein = abs(2.0 * fract(100.0 + 9.0 * f.position.x + 7.0 * f.position.y * f.position.z) - 1.0);
        f.color.rg *= vec2(vein, 0.5 + 0.5 * vein);
      }
    )";
  }
};

/// Lifts a flat square of `side` × `side` vertices into waves that run along x.
mesh rippled(mesh_data water, int side, seconds time) {
  for (int column = 0; column < side; ++column) {
    const double phase = 30.0 * column / side + 4 * time.count();
    const float height = 0.03F * std::sin(phase);
    const float3 normal = normalized(vector{-0.3 * std::cos(phase), 1, 0});
    for (std::size_t i = column; i < water.positions.size(); i += side) {
      water.positions[i].y = height;
      water.normals[i] = normal;
    }
  }
  return mesh{std::move(water)};
}

}  // namespace

scene cube_scene(dice& random) { return {.parts = {{cube(), {.diffuse = random.pale_color()}}}}; }

scene lamps_scene(dice& random) {
  scene made = interior_scene(random);
  made.lights = {ambient_light{{0.1, 0.1, 0.1}}};
  constexpr attenuation fading{.linear = 0.05, .quadratic = 0.01};
  for (int i = 0; i < 4; ++i) {
    made.lights.emplace_back(point_light{random.in_box({-14, 2, -14}, {14, 7, 14}), random.pale_color(), fading});
    const vector_2d way = around_circle(random.between(0, 1));
    made.lights.emplace_back(spot_light{.position = random.in_box({-2, 5, -2}, {2, 7, 2}),
                                        .direction = {way.x, -0.5, way.y},
                                        .color = random.pale_color(),
                                        .attenuation = fading});
  }
  return made;
}

scene foliage_scene(dice& random) {
  mesh_data crown;
  for (int i = 0; i < 300; ++i) {
    const vector outward = random.direction();
    const matrix place = translation(outward * random.between(0.8, 2));
    append(crown, square().data(), place * random.orientation());
  }
  const material look{.texture = leaves(random, 256), .alpha = alpha_mode::test, .cull = culling::none};
  scene made{.parts = {{mesh{std::move(crown)}, look}}, .placements = {}, .eye = {.offset = {0, 7, 14}}};
  for (int i = 0; i < 20; ++i) {
    const matrix place = translation(random.in_box({-8, -1, -8}, {8, 1, 8}) - point{});
    made.placements.push_back({0, place * random.orientation()});
  }
  return made;
}

scene wireframe_scene(dice& random) {
  scene made = boulder_scene(random, 250, 201);
  made.parts.front().look = {.diffuse = random.pale_color(), .style = surface_style::wireframe};
  return made;
}

scene points_scene(dice& random) {
  mesh_data cloud{.positions = boulder(random, 999, 999).positions, .kind = primitive::points};
  for (float3& p : cloud.positions) {
    p = p.as_point() + random.direction() * 0.01;
    cloud.colors.push_back(to_color({0.5 + p.x / 2, 0.5 + p.y / 2, 0.5 + p.z / 2}));
  }
  return {.parts = {{mesh{std::move(cloud)}, {}}}};
}

scene waves_scene(dice& random) {
  constexpr int cells = 200;
  const mesh_data still = parametric_surface(
      cells, cells, [](double u, double v) { return surface_point{{3 * u - 1.5, 0, 1.5 - 3 * v}, {0, 1, 0}}; });
  const material look{.specular = gray, .texture = masonry(random, 1024)};
  const auto draw = [still, look](rasterizer_3d& rasterizer, seconds time) {
    rasterizer.draw(rippled(still, cells + 1, time), {}, look);
  };
  return {.placements = {}, .draw_more = draw, .eye = {.offset = {0, 2, 2.5}}};
}

scene shader_scene(dice& random) {
  scene made = model_scene(random);
  made.parts.front().look.shader = std::make_shared<marble_veins>();
  return made;
}

scene orthographic_scene(dice& random) {
  scene made = crowd_scene(random);
  made.eye.parallel_height = 100;
  return made;
}

}  // namespace l3d::bench
