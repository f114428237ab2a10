// Physical materials in the light of a studio: paint and metal from smooth to rough, and five special finishes.

#include <l3d/l3d.h>

#include <optional>

namespace {

// [dimples]
/// A normal map of round dents. Each texel holds a direction, with −1 … 1 stored as 0 … 1.
l3d::texture dimples() {
  constexpr int size = 32;
  l3d::image picture{size, size};
  l3d::for_each_pixel(picture.bounds(), [&](l3d::pixel p) {
    const l3d::vector_2d inward{1 - 2 * p.center().x / size, 2 * p.center().y / size - 1};
    const double slope = length(inward) < 0.85 ? 0.5 : 0;
    const l3d::vector normal = normalized(l3d::vector{inward.x * slope, inward.y * slope, 1});
    picture.true_pixels()[p] = l3d::to_color({(normal.x + 1) / 2, (normal.y + 1) / 2, (normal.z + 1) / 2}).packed();
  });
  return l3d::texture{picture};
}
// [/dimples]

l3d::texture checks() {
  l3d::image picture{2, 2, l3d::color{150, 150, 155}};
  picture.true_pixels()[{0, 0}] = picture.true_pixels()[{1, 1}] = l3d::color{70, 72, 80}.packed();
  return l3d::texture{picture, l3d::texel_alpha::opacity, l3d::texel_encoding::srgb};
}

}  // namespace

class materials : public l3d::pipeline_world {
 public:
  explicit materials(const l3d::factory_manager& factories)
      : pipeline_world{factories, {.title = "materials", .width = 800, .height = 500}} {
    // [balls]
    for (int i = 0; i < 5; ++i) {
      const float roughness = 0.05F + 0.2F * i;
      add_ball(i, 0, {.diffuse = {0.8, 0.2, 0.15}, .physical = l3d::physical({.roughness = roughness})});
      add_ball(i, 1,
               {.diffuse = {1.0, 0.86, 0.57}, .physical = l3d::physical({.metalness = 1, .roughness = roughness})});
    }
    world().set_environment(l3d::environment::studio());
    // [/balls]

    // [finishes]
    const l3d::texture_map dents{dimples(), {.repeat_u = 24, .repeat_v = 12}};
    add_ball(0, 2, {.physical = l3d::physical({.roughness = 0.25, .normal_map = dents})});
    add_ball(1, 2, {.diffuse = {0.1, 0.3, 0.8}, .physical = l3d::physical({.metalness = 0.8, .clearcoat = 1})});
    add_ball(2, 2, {.physical = l3d::physical({.roughness = 0, .transmission = 1, .thickness = 1})});
    add_ball(3, 2,
             {.diffuse = {0.3, 0.05, 0.3},
              .physical = l3d::physical({.roughness = 1, .sheen = {1, 0.5, 0.9}, .sheen_roughness = 0.4})});
    add_ball(4, 2,
             {.diffuse = l3d::gray, .physical = l3d::physical({.metalness = 1, .roughness = 0.2, .iridescence = 1})});
    // [/finishes]

    const l3d::sampler tiles{.repeat_u = 20, .repeat_v = 20, .enlarged = l3d::texture_filter::nearest};
    world()
        .add_transform(l3d::scaling(24))
        .add(l3d::square(), {.texture = checks(), .sampler = tiles, .physical = l3d::physical({})});
    sun_.add(l3d::directional_light{.direction = {0.5, -1, -0.6}, .color = {0.75, 0.73, 0.7}, .casts_shadows = true});
    orbit_from({0, 4.6, 6}, {0, 0.2, 0});

    on_key('e', "environment", [this] {
      world().set_environment(world().options().environment ? l3d::environment{} : l3d::environment::studio());
    });
    on_key('l', "lamp", [this] { sun_.set_visible(!sun_.is_visible()); });
    on_key('x', "exposure", [this] { world().options().exposure *= world().options().exposure < 3 ? 2 : 1 / 16.0; });
    on_key('p', "the formula of chapter 16", [this] {
      auto& shading = world().options().shading;
      shading = shading ? std::nullopt : std::optional{l3d::shading::phong};
    });
    show_help();
  }

 private:
  void add_ball(int column, int row, const l3d::material& look) {
    world().add_transform(l3d::translation({1.3 * (column - 2), 0.5, 1.5 * (row - 1)})).add(l3d::sphere(), look);
  }

  l3d::group_node& sun_ = world().add_group();
};

int main(int argc, char** argv) { return l3d::run<materials>(argc, argv); }
