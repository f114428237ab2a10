// Swarms in an octree, whose cells follow them. Those that come near the white ball are found by a search, and light
// up.

#include <l3d/l3d.h>
#include <l3d/scene/octree_group.h>
#include <l3d/scene/overhead_map.h>

#include <cmath>
#include <format>
#include <random>
#include <vector>

class octree : public l3d::pipeline_world {
 public:
  explicit octree(const l3d::factory_manager& factories)
      : pipeline_world{factories, {.title = "octree", .width = 800, .height = 500}} {
    std::mt19937 random{1};
    std::normal_distribution<double> scatter{0, 1.3};
    for (int i = 0; i < 2000; ++i) {
      l3d::transform_node& place = swarm_.add_transform();
      bees_.push_back(
          {&place, &place.add(l3d::icosahedron()), {scatter(random), scatter(random), scatter(random)}, i % swarms});
    }
    probe_.add(l3d::sphere(), {.opacity = 0.25});
    world().camera().look_at({-3, 4, 15}, {3, 0, 0});
    world().camera().set_perspective(55_deg);
    on_key('o', "show the cells", [this] { cells_shown_ = !cells_shown_; });
    on_key(' ', "pause", [this] { paused_ = !paused_; });
  }

  void update_event(l3d::seconds elapsed) override {
    if (!paused_) clock_ += elapsed.count();
    for (const bee& each : bees_) {
      const l3d::vector offset = l3d::rotation_y(l3d::radians(clock_ * 2 / (1 + length(each.offset)))) * each.offset;
      each.place->set_transform(l3d::translation(center_of(each.swarm) + offset) * l3d::scaling(0.25));
      each.body->material().diffuse =
          lerp(l3d::rgb{0.3, 0.6, 1.0}, l3d::rgb{0.4, 0.9, 0.5}, each.swarm / (swarms - 1.0));
    }
    const l3d::vector center = center_of(1) + l3d::vector{2 * std::cos(clock_), 0, 2 * std::sin(clock_)};
    probe_.set_transform(l3d::translation(center) * l3d::scaling(2 * reach));
    light_up_near(l3d::point{} + center);
  }

  void draw_event() override {
    const l3d::draw_statistics drawn = draw_world();
    const std::vector<l3d::box> cells = cells_shown_ ? swarm_.tree().occupied_cells() : std::vector<l3d::box>{};
    for (const l3d::box& cell : cells) {
      rasterizer_3d().draw(edges_, l3d::translation(cell.min - l3d::point{}) * l3d::scaling(cell.size()),
                           {.opacity = 0.14F});
    }

    const l3d::overhead_map map{space, l3d::overhead_map::corner_of(picture().bounds())};
    rasterizer_2d().fill_rectangle(map.area(), l3d::color{30, 35, 50});
    for (const l3d::box& cell : cells)
      rasterizer_2d().stroke_polygon(map.place_of(cell).corners(), l3d::white.with_alpha(30));
    map.draw(world(), rasterizer_3d());
    map.draw_viewer(rasterizer_2d(), world().camera(), picture().bounds().aspect(), 40);
    set_status(std::format("{} of {} drawn.  {} near the ball, found by testing {} boxes.  ?: keys", drawn.objects - 1,
                           bees_.size(), found_, tests_));
    draw_overlay();
  }

 private:
  static constexpr l3d::box space{{-16, -16, -16}, {16, 16, 16}};
  static constexpr int swarms = 6;
  static constexpr double reach = 1.5;

  struct bee {
    l3d::transform_node* place;
    l3d::object_node* body;
    l3d::vector offset;
    int swarm;
  };

  l3d::vector center_of(int swarm) const {
    const double turn = swarm * 2.1 + clock_ * 0.3 / (1 + swarm), radius = 1 + 2 * swarm;
    return {radius * std::cos(turn), 3 * std::sin(swarm * 3 + clock_ / 3), radius * std::sin(turn)};
  }

  // [near]
  void light_up_near(const l3d::point& center) {
    tests_ = found_ = 0;
    swarm_.tree().search(
        [&](const l3d::box& bounds) {
          ++tests_;
          return distance(center, nearest_point(bounds, center)) <= reach;
        },
        [&](std::size_t index) {
          ++found_;
          bees_[index].body->material().diffuse = l3d::orange;
        });
  }
  // [/near]

  l3d::octree_group& swarm_ = world().add(std::make_shared<l3d::octree_group>(space));
  l3d::transform_node& probe_ = world().add_transform();
  l3d::mesh edges_ = l3d::edges_between(l3d::box{{0, 0, 0}, {1, 1, 1}}.corners());
  std::vector<bee> bees_;
  double clock_ = 0;
  int tests_ = 0, found_ = 0;
  bool cells_shown_ = true, paused_ = false;
};

int main(int argc, char** argv) { return l3d::run<octree>(argc, argv); }
