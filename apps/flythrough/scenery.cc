#include "scenery.h"

#include <array>
#include <cmath>
#include <memory>
#include <random>

#include "landscape.h"

namespace {

using l3d::scaling;
using l3d::translation;

const l3d::material chalk{.diffuse = {0.98, 0.96, 0.92}, .emission = {0.15, 0.13, 0.12}};
const l3d::material brick{.diffuse = {0.85, 0.22, 0.18}};
const l3d::material timber{.diffuse = {0.45, 0.3, 0.2}};

// [circling]
/// Carries its children round a level circle, facing the way they go.
class circling : public l3d::object {
 public:
  circling(const l3d::matrix& center, double radius, l3d::angle start, l3d::angle rate)
      : center_{center}, radius_{radius}, heading_{start}, rate_{rate} {}

  void update(l3d::seconds elapsed) override {
    heading_ += rate_ * elapsed.count();
    set_transform(center_ * l3d::rotation_y(heading_) * translation({radius_, 0, 0}));
  }

 private:
  l3d::matrix center_;
  double radius_;
  l3d::angle heading_, rate_;
};
// [/circling]

void add_piece(l3d::group_node& to, const l3d::shape& form, const l3d::vector& center, const l3d::vector& size,
               const l3d::material& look) {
  to.add_transform(translation(center) * scaling(size)).add(form, look);
}

l3d::transform_node& stand_at(l3d::group_node& land, double x, double z) {
  return land.add_transform(translation({x, ground_height(x, z) - 0.2, z}));
}

l3d::texture stripes(int columns, int rows, l3d::color first, l3d::color second) {
  l3d::image picture{8 * columns, 8 * rows};
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x)
      picture.true_pixels()[{x, y}] = ((x / 8 + y / 8) % 2 ? first : second).packed();
  }
  return l3d::texture{picture};
}

void add_forest(l3d::group_node& land) {
  l3d::mesh_data tiers;
  for (const double tier : {0, 1, 2}) {
    append(tiers, l3d::cone(4).data(),
           translation({0, 0.8 + 0.55 * tier, 0}) * l3d::rotation_y(45_deg * tier) * scaling(1.35 - 0.3 * tier));
  }
  const l3d::mesh pine{tiers};

  std::mt19937 engine{7};
  std::uniform_real_distribution chance;
  for (int i = 0; i < 9000; ++i) {
    const double x = 200 * chance(engine) - 100, z = 200 * chance(engine) - 100, y = ground_height(x, z);
    const bool steep = std::hypot(ground_height(x + 1, z) - y, ground_height(x, z + 1) - y) > 0.8;
    if (y < 1.2 || y > 14 || steep || std::sin(x / 7) * std::cos(z / 6) < -0.3) continue;
    const l3d::rgb needles = lerp(l3d::rgb{0.16, 0.4, 0.24}, l3d::rgb{0.5, 0.6, 0.2}, chance(engine));
    l3d::transform_node& tree = stand_at(land, x, z);
    tree.set_transform(tree.transform() * l3d::rotation_y(l3d::degrees(i)) * scaling(0.8 + 0.7 * chance(engine)));
    tree.add(pine, {.diffuse = needles, .shading = l3d::shading::flat});
  }
}

void add_lighthouse(l3d::group_node& site) {
  add_piece(site, l3d::cylinder(), {0, 3, 0}, {1.9, 8, 1.9}, {.texture = stripes(1, 5, l3d::white, {220, 50, 40})});
  add_piece(site, l3d::cylinder(), {0, 7.1, 0}, {2.7, 0.25, 2.7}, chalk);
  add_piece(site, l3d::cylinder(), {0, 7.8, 0}, {1.3, 1.2, 1.3}, {.emission = {1.0, 0.9, 0.5}});
  add_piece(site, l3d::cone(), {0, 8.9, 0}, {2.1, 1.1, 2.1}, brick);

  l3d::mesh_data beam = l3d::cone(24).data();
  for (const l3d::float3& p : beam.positions) beam.colors.push_back(l3d::to_color({1.0, 0.95, 0.7}, 0.6 * (p.y + 0.5)));
  site.add(std::make_shared<circling>(translation({0, 7.8, 0}), 15, 0_deg, 40_deg))
      .add_transform(l3d::rotation_z(90_deg) * scaling({5, 30, 5}))
      .add(l3d::mesh{beam}, {.alpha = l3d::alpha_mode::blend, .shading = l3d::shading::unlit, .casts_shadows = false});
}

std::shared_ptr<l3d::group_node> windmill() {
  auto mill = std::make_shared<l3d::group_node>();
  add_piece(*mill, l3d::cylinder(), {0, 3.5, 0}, {0.35, 7, 0.35}, chalk);
  add_piece(*mill, l3d::sphere(), {0, 7, 0.1}, {0.6, 0.6, 1.3}, chalk);
  auto& rotor =
      mill->add(std::make_shared<circling>(translation({0, 7, 0.6}) * l3d::rotation_x(90_deg), 0, 0_deg, 70_deg));
  for (int i = 0; i < 3; ++i) {
    add_piece(rotor.add_transform(l3d::rotation_y(120_deg * i)), l3d::sphere(), {1.8, 0, 0}, {3.6, 0.1, 0.4}, chalk);
  }
  return mill;
}

void add_boat(l3d::group_node& site) {
  add_piece(site, l3d::sphere(), {0, 0.25, 0}, {1.1, 0.5, 3.6}, brick);
  add_piece(site, l3d::cone(), {0, 2.6, 0.5}, {0.15, 4, 2.2}, chalk);
  add_piece(site, l3d::cone(), {0, 2, -1}, {0.1, 2.8, 1.1}, chalk);
}

void add_balloon(l3d::group_node& site, l3d::color paint) {
  const l3d::material cloth{.emission = l3d::rgb{paint} * 0.22, .texture = stripes(12, 1, paint, {255, 240, 210})};
  add_piece(site, l3d::sphere(), {0, 0, 0}, {5, 5, 5}, cloth);
  add_piece(site, l3d::cone(), {0, -3.1, 0}, {3.7, -2.9, 3.7}, cloth);
  add_piece(site, l3d::cube(), {0, -4.8, 0}, {0.7, 0.6, 0.7}, timber);
}

}  // namespace

void add_scenery(l3d::group_node& land) {
  add_forest(land.add_group());
  add_lighthouse(stand_at(land, -58, 40));

  const auto mill = windmill();
  for (int i = 0; i < 4; ++i) stand_at(land, 16 + 8 * i, 48 - 5 * i).add(mill);

  for (int i = 0; i < 5; ++i)
    add_boat(land.add(std::make_shared<circling>(translation({-28, 0, 62}), 8 + 2.5 * i, 75_deg * i, 7_deg)));

  const std::array<l3d::color, 4> paints{{{230, 60, 60}, {40, 130, 220}, {250, 150, 30}, {140, 70, 190}}};
  for (int i = 0; i < 8; ++i) {
    const l3d::matrix height = translation({0, 21.0 + 7 * (i % 3), 0});
    add_balloon(land.add(std::make_shared<circling>(height, 42 + 6 * (i % 4), 45_deg * i, 1.5_deg)), paints[i % 4]);
  }
}
