// A ring carved from wood by a shader. With --screen terminal it is drawn in the terminal. q quits.

#include <l3d/l3d.h>

#include <cmath>
#include <cstddef>
#include <memory>
#include <string>

// [shader]
// Growth rings around a trunk that runs along z, a little off centre, with a ripple in the grain.
class wood final : public l3d::shader {
 public:
  void shade(const l3d::fragments& batch) const override {
    constexpr float rings_per_unit = 12;
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const float x = batch.x[i] - 0.1F, y = batch.y[i] - 0.2F;
      const float age = rings_per_unit * std::sqrt(x * x + y * y) + 0.2F * std::sin(14 * batch.z[i]);
      const float season = age - std::floor(age);
      const float lightness = 1 - 0.55F * season * season;
      batch.red[i] *= lightness;
      batch.green[i] *= lightness * lightness;
      batch.blue[i] *= lightness * lightness;
    }
  }
  // [/shader]

  // [glsl]
  std::string glsl() const override {
    return R"(
      void shade(inout fragment f) {
        float age = 12.0 * length(f.position.xy - vec2(0.1, 0.2)) + 0.2 * sin(14.0 * f.position.z);
        float lightness = 1.0 - 0.55 * fract(age) * fract(age);
        f.color.rgb *= lightness * vec3(1, lightness, lightness);
      })";
  }
  // [/glsl]
};

class extending : public l3d::pipeline {
 public:
  explicit extending(const l3d::factory_manager& factories)
      : pipeline{factories, {.title = "extending", .resizable = true}} {}

  void key_event(const l3d::key& key) override {
    if (key.character == U'q') quit();
  }

  void update_event(l3d::seconds elapsed) override { turn_ += 30_deg * elapsed.count(); }

  void draw_event() override {
    rasterizer_3d().clear({24, 28, 40});
    rasterizer_3d().set_view(l3d::look_at({0, 0, 1.7}, {0, 0, 0}));
    rasterizer_3d().set_projection(l3d::perspective(40_deg, picture().bounds().aspect(), 0.1, 10));
    rasterizer_3d().draw(ring_, l3d::rotation_y(turn_) * l3d::rotation_x(55_deg), look_);
  }

 private:
  l3d::mesh ring_ = l3d::torus(0.32, 64);
  l3d::material look_{
      .diffuse = l3d::color{240, 185, 120}, .specular = l3d::rgb{0.3, 0.3, 0.3}, .shader = std::make_shared<wood>()};
  l3d::angle turn_;
};

// [main]
int main(int argc, char** argv) {
  return l3d::run<extending>(argc, argv, [](l3d::setup& app) { l3d_add_factories(app.factories); });
}
// [/main]
