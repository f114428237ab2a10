// One jointed robot, built once and instanced into a marching crowd.

#include <l3d/l3d.h>

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

namespace {

const l3d::material steel{.diffuse = {0.78, 0.82, 0.88}, .specular = {0.5, 0.5, 0.5}};
const l3d::material enamel{.diffuse = {0.95, 0.45, 0.2}, .specular = {0.4, 0.4, 0.4}};
const l3d::material rubber{.diffuse = {0.2, 0.22, 0.27}};
const l3d::material glow{.diffuse = l3d::black, .emission = {0.4, 1.0, 1.0}};

void add_part(l3d::group_node& to, const l3d::shape& form, const l3d::vector& center, const l3d::vector& size,
              const l3d::material& look) {
  to.add_transform(l3d::translation(center) * l3d::scaling(size)).add(form, look);
}

// [limb]
/// An arm or a leg: two bones that hang from the origin, with a joint at the top of each.
class limb {
 public:
  limb(l3d::group_node& body, const l3d::vector& socket, l3d::group_node& bone, l3d::group_node& end)
      : upper_{body.add_transform(l3d::translation(socket)).add_transform()},
        lower_{upper_.add_transform(l3d::translation({0, -0.5, 0})).add_transform()} {
    upper_.add(bone);
    lower_.add(bone);
    lower_.add(end);
  }

  void bend(l3d::angle top, l3d::angle middle) {
    upper_.set_transform(l3d::rotation_x(top));
    lower_.set_transform(l3d::rotation_x(middle));
  }

 private:
  l3d::transform_node& upper_;
  l3d::transform_node& lower_;
};
// [/limb]

class walker : public l3d::object {
 public:
  walker() {
    add_part(*this, l3d::cube(), {0, 1.5, 0}, {0.7, 0.85, 0.42}, enamel);
    add_part(*this, l3d::sphere(), {0, 1.62, 0.2}, {0.22, 0.22, 0.1}, glow);
    add_part(head_, l3d::sphere(), {0, 2.2, 0}, {0.6, 0.52, 0.54}, steel);
    add_part(head_, l3d::sphere(), {0, 2.22, 0.16}, {0.44, 0.2, 0.28}, rubber);
    add_part(head_, l3d::cone(), {0, 2.55, 0}, {0.08, 0.3, 0.08}, enamel);
    for (const double x : {-0.09, 0.09}) add_part(head_, l3d::sphere(), {x, 2.23, 0.27}, {0.08, 0.08, 0.05}, glow);

    const auto bone = std::make_shared<l3d::group_node>();
    const auto hand = std::make_shared<l3d::group_node>(), foot = std::make_shared<l3d::group_node>();
    add_part(*bone, l3d::sphere(), {0, 0, 0}, {0.24, 0.24, 0.24}, rubber);
    add_part(*bone, l3d::cylinder(), {0, -0.25, 0}, {0.17, 0.5, 0.17}, steel);
    add_part(*hand, l3d::sphere(), {0, -0.52, 0}, {0.24, 0.24, 0.24}, enamel);
    add_part(*foot, l3d::cube(), {0, -0.5, 0.07}, {0.24, 0.12, 0.4}, enamel);
    for (const double side : {-1, 1}) {
      arms_.emplace_back(*this, l3d::vector{side * 0.47, 1.8, 0}, *bone, *hand);
      legs_.emplace_back(*this, l3d::vector{side * 0.2, 1.05, 0}, *bone, *foot);
    }
  }

  // [update]
  void update(l3d::seconds elapsed) override {
    if (walking) stride_ += 270_deg * elapsed.count();
    for (int side = 0; side < 2; ++side) {
      const l3d::angle phase = stride_ + 180_deg * side;
      legs_[side].bend(-30_deg * sin(phase), 55_deg * std::max(0.0, cos(phase)));
      arms_[side].bend(side == 0 && waving ? -150_deg : 35_deg * sin(phase), -35_deg - 20_deg * cos(phase));
    }
    head_.set_transform(l3d::rotation_y(25_deg * sin(stride_ / 4)));
    set_transform(l3d::translation({0, 0.05 * cos(2 * stride_), 0}));
  }
  // [/update]

  bool walking = true, waving = false;

 private:
  l3d::transform_node& head_ = add_transform();
  std::vector<limb> arms_, legs_;
  l3d::angle stride_;
};

}  // namespace

class robot : public l3d::pipeline_world {
 public:
  explicit robot(const l3d::factory_manager& factories)
      : pipeline_world{factories, {.title = "robot", .width = 800, .height = 500}} {
    world().add_transform(l3d::scaling(300)).add(l3d::square(), {.diffuse = {0.3, 0.36, 0.45}});
    world().add(l3d::ambient_light{{0.35, 0.37, 0.42}});
    world().add(l3d::directional_light{.direction = {-0.5, -0.7, -0.6}, .color = {0.8, 0.76, 0.68}});
    world().options().fog = l3d::fog{haze, 6, 45};
    world().camera().set_depth_range(0.1, 45);
    set_background(haze);
    orbit_from({3.2, 2.8, 5}, {0, 1.4, -0.5});
    line_up(4);

    on_key('+', "more robots", [this] { line_up(std::min(ranks_ * 2, 256)); });
    on_key('-', "fewer", [this] { line_up(std::max(ranks_ / 2, 1)); });
    on_key('w', "wave", [this] { walker_->waving = !walker_->waving; });
    on_key('p', "pause", [this] { walker_->walking = !walker_->walking; });
    show_help();
  }

  void draw_event() override {
    const l3d::draw_statistics drawn = draw_world();
    set_status(std::to_string(ranks_ * ranks_) + " robots: " + std::to_string(drawn.objects) + " of " +
               std::to_string(world().counts().objects) + " objects drawn");
    draw_overlay();
  }

 private:
  static constexpr l3d::color haze{176, 196, 220};

  // [crowd]
  void line_up(int ranks) {
    ranks_ = ranks;
    crowd_.clear();
    const auto rank = std::make_shared<l3d::group_node>();
    for (int i = 0; i < ranks; ++i) {
      rank->add_transform(l3d::translation({-2.2 * i, 0, 0})).add(walker_);
      crowd_.add_transform(l3d::translation({0, 0, -2.6 * i})).add(rank);
    }
  }
  // [/crowd]

  const std::shared_ptr<walker> walker_ = std::make_shared<walker>();
  l3d::group_node& crowd_ = world().add_group();
  int ranks_ = 0;
};

int main(int argc, char** argv) { return l3d::run<robot>(argc, argv); }
