#include "tools/l3d-bench/scenes/other_apps.h"

#include <l3d/app/pipeline_world.h>
#include <l3d/geometry/shapes.h>
#include <l3d/io/io.h>
#include <l3d/math/projections.h>
#include <l3d/math/transforms.h>
#include <l3d/raster/immediate_3d.h>

#include "tools/l3d-bench/scenes/props.h"
#include "tools/l3d-bench/scenes/scene.h"

namespace l3d::bench {
namespace {

screen_settings full_hd_screen() { return {.width = full_hd.width, .height = full_hd.height}; }

class tumbler final : public object {
 public:
  explicit tumbler(dice& random)
      : object{translation(random.in_box({-30, -10, -30}, {30, 10, 30}) - point{})},
        axis_{random.direction()},
        speed_{degrees(random.between(20, 200))} {}

  void update(seconds elapsed) override {
    const angle turn = speed_ * elapsed.count();
    set_transform(rotation_y(turn) * transform() * rotation(axis_, turn));
  }

 private:
  vector axis_;
  angle speed_;
};

class swarm_app final : public pipeline_world {
 public:
  swarm_app(const factory_manager& factories, dice random) : pipeline_world{factories, full_hd_screen()} {
    rasterizer_3d().set_samples(1);
    orbit_from({0, 35, 65});
    std::vector<scene::part> kinds(8);
    for (std::size_t i = 0; i < kinds.size(); ++i) {
      kinds[i] = {i % 2 == 0 ? cube() : sphere(12), {.diffuse = random.pale_color(), .specular = gray}};
    }
    for (int i = 0; i < 5000; ++i) {
      const scene::part& kind = kinds[random.below(kinds.size())];
      world().add(std::make_shared<tumbler>(random)).add(kind.shape, kind.look);
    }
  }
};

class immediate_app final : public pipeline {
 public:
  immediate_app(const factory_manager& factories, dice random) : pipeline{factories, full_hd_screen()} {
    for (int i = 0; i < 2000; ++i) {
      const matrix place = translation(random.in_box({-20, -6, -20}, {20, 6, 20}) - point{});
      cubes_.emplace_back(place * random.orientation(), to_color(random.pale_color()));
    }
    pen_.projection().load(perspective(45_deg, picture().bounds().aspect(), 1, 200));
    pen_.set_material({});
  }

  void update_event(seconds elapsed) override { time_ += elapsed; }

  void draw_event() override {
    rasterizer_3d().clear(backdrop);
    const matrix view = circling{.offset = {0, 22, 42}}.at(time_).view();
    const mesh_data& corners = cube_.data();
    for (const auto& [model, paint] : cubes_) {
      pen_.model_view().load(view * model);
      pen_.set_color(paint);
      pen_.begin(immediate_mode::triangles);
      for (const std::uint32_t i : corners.indices) {
        pen_.set_normal(corners.normals[i].as_vector());
        pen_.vertex(corners.positions[i].as_point());
      }
      pen_.end();
    }
  }

 private:
  immediate_3d pen_{rasterizer_3d()};
  mesh cube_ = cube();
  std::vector<std::pair<matrix, color>> cubes_;
  seconds time_{};
};

class model_app final : public pipeline {
 public:
  model_app(const factory_manager& factories, const std::filesystem::path& file)
      : pipeline{factories, full_hd_screen()}, stage_{world_, load(file), {}, picture().bounds().aspect()} {
    if (stage_.is_framed()) stage_.frame_for_turning(picture().bounds().aspect());
  }

  void update_event(seconds elapsed) override {
    stage_.camera().orbit(stage_.target(), stage_.up(), circling::speed * elapsed.count());
  }
  void draw_event() override { stage_.draw(rasterizer_3d()); }

 private:
  world world_;
  stage stage_;
};

}  // namespace

std::unique_ptr<pipeline> make_swarm_app(const factory_manager& factories, std::uint32_t seed) {
  return std::make_unique<swarm_app>(factories, dice{seed});
}

std::unique_ptr<pipeline> make_immediate_app(const factory_manager& factories, std::uint32_t seed) {
  return std::make_unique<immediate_app>(factories, dice{seed});
}

std::unique_ptr<pipeline> make_model_app(const factory_manager& factories, const std::filesystem::path& file) {
  return std::make_unique<model_app>(factories, file);
}

}  // namespace l3d::bench
