// Pictures on surfaces: filtering, wrapping, and the two uses of alpha.

#include <l3d/l3d.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

namespace {

// [paint]
/// A texture whose colour at (u, v) is `paint(u, v)`.
template <class Paint>
l3d::texture painted(int size, Paint paint) {
  l3d::image picture{size, size};
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < size; ++x) {
      picture.true_pixels()[{x, y}] = paint((x + 0.5) / size, 1 - (y + 0.5) / size).packed();
    }
  }
  return l3d::texture{picture};
}

l3d::color checks(double u, double v) {
  return (u < 0.5) == (v < 0.5) ? l3d::color{235, 228, 210} : l3d::color{60, 80, 110};
}
// [/paint]

/// Lopsided, so that mirroring shows.
l3d::color rainbow(double u, double v) {
  constexpr std::array<l3d::color, 5> bands{
      {{255, 220, 90}, {250, 150, 60}, {230, 70, 90}, {130, 70, 170}, {40, 60, 120}}};
  return bands[std::min(static_cast<int>(std::hypot(u, v) * 4.3), 4)];
}

l3d::color planet(double u, double v) {
  const double swirl = std::sin(v * 38 + 1.6 * sin(360_deg * 3 * u) * std::sin(v * 11)) * std::sin(v * 9);
  return to_color(lerp(l3d::rgb{0.75, 0.35, 0.2}, l3d::rgb{1.0, 0.92, 0.75}, 0.5 + swirl / 2));
}

l3d::color lattice(double u, double v) {
  return l3d::color{90, 200, 130}.with_alpha(std::hypot(u - 0.5, v - 0.5) < 0.4 ? 0 : 255);
}

}  // namespace

class textures : public l3d::pipeline_world {
 public:
  explicit textures(const l3d::factory_manager& factories)
      : pipeline_world{factories, {.title = "textures", .width = 800, .height = 500}} {
    // [materials]
    add({0, 0, 0}, 200, l3d::square(), {.texture = painted(64, checks), .sampler = {.repeat_u = 100, .repeat_v = 100}});
    add({-3, 0.8, 0}, 1.6, l3d::cube(), {.texture = painted(24, rainbow), .sampler = {.repeat_u = 2, .repeat_v = 2}});
    add({-0.8, 0.9, 0}, 1.8, l3d::sphere(), {.texture = painted(256, planet)});
    add({1.2, 0.81, 0}, 1.6, l3d::cylinder(),
        {.texture = painted(64, lattice),
         .sampler = {.repeat_u = 9, .repeat_v = 3},
         .alpha = l3d::alpha_mode::test,
         .cull = l3d::culling::none});
    add({3.2, 0.81, 0}, 1.6, l3d::cube(),
        {.texture = painted(128, rainbow), .opacity = 0.5, .cull = l3d::culling::none});
    // [/materials]
    world().add(l3d::ambient_light{{0.5, 0.5, 0.5}});
    world().add(l3d::directional_light{.direction = {0.4, -0.7, -0.6}, .color = {0.65, 0.63, 0.6}});
    set_background({150, 185, 225});
    orbit_from({0.8, 2.6, 7.8}, {0, 1.2, 0});

    on_key('f', "next filter", [this] { filter_ = (filter_ + 1) % filters.size(); });
    on_key('w', "next wrap, on the left cube", [this] { wrap_ = (wrap_ + 1) % wraps.size(); });
    show_help();
  }

  void update_event(l3d::seconds /*elapsed*/) override {
    for (l3d::material* look : looks_) look->sampler.filter = filters[filter_].first;
    looks_[1]->sampler.wrap_u = looks_[1]->sampler.wrap_v = wraps[wrap_].first;
    set_status(std::string{filters[filter_].second} + ", " + wraps[wrap_].second);
  }

 private:
  static constexpr std::array filters{std::pair{l3d::texture_filter::trilinear, "trilinear"},
                                      std::pair{l3d::texture_filter::nearest, "nearest"},
                                      std::pair{l3d::texture_filter::bilinear, "bilinear"}};
  static constexpr std::array wraps{std::pair{l3d::texture_wrap::repeat, "repeat"},
                                    std::pair{l3d::texture_wrap::mirror, "mirror"},
                                    std::pair{l3d::texture_wrap::clamp, "clamp"}};

  void add(const l3d::vector& place, double size, const l3d::shape& form, const l3d::material& look) {
    looks_.push_back(&world().add_transform(l3d::translation(place) * l3d::scaling(size)).add(form, look).material());
  }

  std::vector<l3d::material*> looks_;
  std::size_t filter_ = 0, wrap_ = 0;
};

int main(int argc, char** argv) { return l3d::run<textures>(argc, argv); }
