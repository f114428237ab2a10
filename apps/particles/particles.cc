// A camp fire, a fountain and fireworks, among trees that are only pictures.

#include <l3d/l3d.h>

#include <array>
#include <format>
#include <memory>

namespace {

using l3d::seconds;

// [fire]
const l3d::particle_settings flames{.rate = 500,
                                    .lifetime = seconds{0.9},
                                    .lifetime_spread = 0.4,
                                    .source{-1.8, 0.2, 0},
                                    .source_radii{0.4, 0.05, 0.4},
                                    .velocity{0, 0.5, 0},
                                    .spread = 0.3,
                                    .gravity{0, 2.2, 0},
                                    .size{{{0, 0.35}, {0.2, 0.55}, {1, 0.1}}},
                                    .color{{{0, {1.0, 0.6, 0.2}}, {0.4, {1.0, 0.3, 0.05}}, {1, {0.6, 0.05, 0.0}}}},
                                    .opacity{{{0, 0}, {0.1, 0.3}, {1, 0}}}};
// [/fire]

const l3d::particle_settings smoke{.rate = 30,
                                   .lifetime = seconds{4},
                                   .source{-1.8, 1.2, 0},
                                   .source_radii{0.2, 0.1, 0.2},
                                   .spread = 0.35,
                                   .gravity{0.25, 0.4, 0},
                                   .drag = 0.6,
                                   .size{{{0, 0.4}, {1, 1.8}}},
                                   .color{{{0, {0.35, 0.3, 0.3}}, {1, {0.5, 0.52, 0.58}}}},
                                   .opacity{{{0, 0}, {0.2, 0.3}, {1, 0}}}};

const l3d::particle_settings water{.rate = 4000,
                                   .lifetime = seconds{1.35},
                                   .source{1.8, 0, 0},
                                   .velocity{0, 7.2, 0},
                                   .spread = 1.2,
                                   .gravity{0, -9.8, 0},
                                   .drag = 0.3,
                                   .size{{{0, 0.05}}},
                                   .color{{{0, {0.85, 0.95, 1.0}}, {1, {0.3, 0.55, 1.0}}}},
                                   .opacity{{{0.8, 0.7}, {1, 0}}}};

const l3d::particle_settings sparks{.rate = 0,
                                    .lifetime = seconds{1.8},
                                    .lifetime_spread = 0.3,
                                    .velocity{},
                                    .spread = 4,
                                    .gravity{0, -1, 0},
                                    .drag = 2,
                                    .color{{{0, l3d::white}, {0.3, {0.4, 1.0, 0.6}}, {1, {0.7, 0.2, 1.0}}}}};

l3d::texture fir() {
  l3d::image picture{128, 256, l3d::transparent};
  l3d::rasterizer_2d pen{picture};
  pen.fill_rectangle({57, 200, 14, 56}, l3d::color{50, 36, 28});
  for (int tier = 3; tier >= 0; --tier) {
    const double top = 36.0 * tier, reach = 28.0 + 12 * tier, bottom = 76.0 + 48 * tier;
    const std::array<l3d::point_2d, 3> corners{{{64, top}, {64 + reach, bottom}, {64 - reach, bottom}}};
    pen.fill_polygon(corners, l3d::color{30 - 3 * tier, 84 - 10 * tier, 58 - 5 * tier});
  }
  return l3d::texture{picture};
}

}  // namespace

class particles : public l3d::pipeline_world {
 public:
  explicit particles(const l3d::factory_manager& factories)
      : pipeline_world{factories, {.title = "particles", .width = 800, .height = 500}} {
    world().add(l3d::ambient_light{{0.3, 0.33, 0.45}});
    world().add(l3d::point_light{.position = {-1.8, 0.8, 0}, .color = {1.6, 0.9, 0.4}});
    world().add_transform(l3d::scaling({22, 0.02, 22})).add(l3d::cylinder(), {.diffuse = {0.3, 0.34, 0.28}});
    // [trees]
    const std::shared_ptr<l3d::facing_node> tree = l3d::sprite(fir(), 3.5);
    for (int i = 0; i < 30; ++i) {
      world().add_transform(l3d::rotation_y(12_deg * i) * l3d::translation({8.5 + i % 3 * 0.9, 0, 0})).add(tree);
    }
    // [/trees]
    orbit_from({0, 2.4, 7}, {0, 1.7, 0});

    on_key('f', "a firework", [this] {
      sparks_.settings().source = {2 * sin(137_deg * rockets_++), 3.4, -1};
      sparks_.burst(1500);
    });
    on_key('a', "add or blend the flames", [this] {
      l3d::alpha_mode& mixing = flames_.material().alpha;
      mixing = mixing == l3d::alpha_mode::add ? l3d::alpha_mode::blend : l3d::alpha_mode::add;
    });
    on_key('v', "a vortex", [this] { water_.settings().force = water_.settings().force ? nullptr : vortex; });
    on_key('+', "more water", [this] { water_.settings().rate = std::min(water_.settings().rate * 2, 256'000.0); });
    on_key('-', "less", [this] { water_.settings().rate /= 2; });
    show_help();
  }

  void update_event(seconds /*elapsed*/) override {
    std::size_t count = 0;
    for (const l3d::emitter* each : {&flames_, &smoke_, &water_, &sparks_}) count += each->particles().size();
    set_status(std::format("{} particles", count));
  }

 private:
  // [vortex]
  static l3d::vector vortex(const l3d::particle& drop) {
    const l3d::vector out{drop.position.x - water.source.x, 0, drop.position.z - water.source.z};
    return cross({0, 14, 0}, out) - out * 6;
  }
  // [/vortex]

  l3d::emitter& add_emitter(const l3d::particle_settings& how, l3d::alpha_mode mixing) {
    return world().add(std::make_shared<l3d::emitter>(how, l3d::particle_material(mixing)));
  }

  l3d::emitter& flames_ = add_emitter(flames, l3d::alpha_mode::add);
  l3d::emitter& smoke_ = add_emitter(smoke, l3d::alpha_mode::blend);
  l3d::emitter& water_ = add_emitter(water, l3d::alpha_mode::blend);
  l3d::emitter& sparks_ = add_emitter(sparks, l3d::alpha_mode::add);
  int rockets_ = 0;
};

int main(int argc, char** argv) { return l3d::run<particles>(argc, argv); }
