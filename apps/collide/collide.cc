// An obstacle course. A runner heads straight for each flag in turn, and you can walk it too. The ball shows a sweep.

#include <l3d/l3d.h>
#include <l3d/scene/overhead_map.h>

#include <array>
#include <format>
#include <vector>

namespace {

constexpr std::array<l3d::point, 4> flags{{{6, 0, 0}, {6, 0, -8}, {-6, 0, -6}, {-6, 0, 1}}};

/// Upright on the origin.
l3d::shape shape_of(const l3d::capsule& body) {
  std::vector<l3d::point_2d> profile;
  for (int step = -6; step <= 7; ++step) {
    const l3d::angle rise = 15_deg * (step > 0 ? step - 1 : step);
    profile.emplace_back(body.radius * cos(rise),
                         (step > 0 ? body.height - body.radius : body.radius) + body.radius * sin(rise));
  }
  return l3d::revolution(profile);
}

}  // namespace

class collide : public l3d::pipeline_world {
 public:
  explicit collide(const l3d::factory_manager& factories)
      : pipeline_world{factories, {.title = "collide", .width = 800, .height = 500}} {
    build_course();
    figure_.add(shape_of(runner_.body), {.diffuse = l3d::color{250, 200, 90}});
    for (const l3d::point& flag : flags) {
      world()
          .add_transform(l3d::translation(flag - l3d::point{}) * l3d::scaling({0.4, 1.4, 0.4}))
          .add(l3d::cone(), {.diffuse = l3d::red});
    }
    world().add(l3d::ambient_light{{0.4, 0.42, 0.5}});
    world().add(l3d::directional_light{.direction = {0.5, -1, -0.6}, .color = {0.75, 0.7, 0.6}, .casts_shadows = true});
    set_background({120, 150, 200});
    world().camera().look_at({-3.5, 1.65, 7.5}, {0.3, 0.7, 0});
    world().camera().set_perspective(55_deg);
    runner_.body.foot = flags.back();
    steering().ground = &course_;
    steering().speed = 4;
  }

  // [run]
  void update_event(l3d::seconds elapsed) override {
    l3d::vector to_flag = flags[next_flag_] - runner_.body.foot;
    to_flag.y = 0;
    if (length(to_flag) < 0.6) next_flag_ = (next_flag_ + 1) % flags.size();
    runner_.walk(normalized(to_flag) * 3, elapsed, course_);
    figure_.set_transform(l3d::translation(runner_.body.foot - l3d::point{}));
  }
  // [/run]

  void draw_event() override {
    draw_world();
    draw_sweep();
    if (trail_.empty() || distance(trail_.back(), runner_.body.foot) > 0.1) trail_.push_back(runner_.body.foot);
    if (trail_.size() > 400) trail_.erase(trail_.begin());

    const l3d::overhead_map map{course_.bounds(), l3d::overhead_map::corner_of(picture().bounds(), 0.4)};
    map.draw(world(), rasterizer_3d());
    for (const l3d::point& p : trail_) rasterizer_2d().fill_disc(map.place_of(p), 1, l3d::yellow);
    map.draw_viewer(rasterizer_2d(), world().camera(), picture().bounds().aspect(), 4);
    draw_overlay();
  }

 private:
  void add_block(const l3d::matrix& place, const l3d::vector& size, l3d::color paint) {
    course_.add_transform(place * l3d::scaling(size)).add(l3d::cube(), {.diffuse = paint});
  }

  void build_course() {
    using l3d::translation;
    constexpr l3d::color stone{190, 195, 205}, gentle{110, 210, 140}, steep{240, 110, 90};
    add_block(translation({0, -0.5, 0}), {20, 1, 20}, {105, 115, 125});
    for (const l3d::angle turn : {0_deg, 90_deg, 180_deg, 270_deg}) {
      add_block(l3d::rotation_y(turn) * translation({0, 0.75, 9.8}), {20, 1.5, 0.4}, stone);
    }
    for (int step = 0; step < 5; ++step) {
      add_block(translation({-1 + step * 0.25, 0.125 + step * 0.25, 0.5}), {4 - step * 0.5, 0.25, 3}, stone);
    }
    add_block(translation({1, 1.25, 0.5}) * l3d::rotation_z(-25_deg) * translation({1.6, -0.6, 0}), {3.2, 1.2, 2.99},
              gentle);
    add_block(translation({6, 0, -4}) * l3d::rotation_y(50_deg) * l3d::rotation_x(30_deg), {3, 3, 1}, steep);
    add_block(translation({0, 1, -6.6}) * l3d::rotation_y(-35_deg), {4, 2, 0.3}, {100, 160, 250});
    course_.add_transform(translation({-5.7, 1.25, -2.5}) * l3d::scaling({1.4, 2.5, 1.4}))
        .add(l3d::cylinder(), {.diffuse = stone});
  }

  // [sweep]
  void draw_sweep() {
    const l3d::camera& eye = world().camera();
    const l3d::vector move = eye.forward() * 30;
    const std::optional<l3d::scene_contact> touch = sweep(l3d::ball(eye.position(), 0.25), move, course_);
    set_status(touch ? std::format("The ball touches at t = {:.3f}.  ?: keys", touch->time) : "?: keys");
    if (!touch) return;
    const l3d::point center = eye.position() + move * touch->time;
    rasterizer_3d().draw(l3d::arrow(touch->position, touch->position + touch->normal), {}, {.emission = l3d::orange});
    rasterizer_3d().draw(l3d::sphere(), l3d::translation(center - l3d::point{}) * l3d::scaling(0.5), {.opacity = 0.5F});
  }
  // [/sweep]

  l3d::group_node& course_ = world().add_group();
  l3d::transform_node& figure_ = world().add_transform();
  l3d::walker runner_;
  std::size_t next_flag_ = 0;
  std::vector<l3d::point> trail_;
};

int main(int argc, char** argv) { return l3d::run<collide>(argc, argv); }
