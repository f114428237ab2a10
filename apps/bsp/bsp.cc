// Walls drawn from far to near by a BSP tree, with no depth buffer. The map shows how the tree cuts up the floor.

#include <l3d/l3d.h>
#include <l3d/scene/bsp_group.h>
#include <l3d/scene/overhead_map.h>

#include <cstddef>
#include <format>
#include <vector>

namespace {

constexpr l3d::box hall{{-10, 0, -10}, {10, 3, 10}};

using region = std::vector<l3d::point>;

/// Upright walls along a ring of corners (x, z). They face outward if it runs counter-clockwise on the map.
void add_walls(l3d::mesh_data& walls, const std::vector<l3d::point_2d>& ring, l3d::color paint) {
  l3d::point_2d from = ring.back();
  for (const l3d::point_2d& to : ring) {
    const l3d::point a{from.x, 0, from.y}, b{to.x, 0, to.y};
    const l3d::vector up{0, hall.max.y, 0};
    walls.positions.insert(walls.positions.end(), {a, b, b + up, a, b + up, a + up});
    from = to;
  }
  walls.colors.resize(walls.positions.size(), paint);
}

l3d::mesh all_walls() {
  l3d::mesh_data walls;
  add_walls(walls, {{-10, -6}, {-4, -10}, {10, -10}, {10, 10}, {-10, 10}}, {190, 195, 210});
  add_walls(walls, {{-6, 1}, {-3, 2}, {-2, -1}, {-5, -2}}, {240, 110, 90});
  add_walls(walls, {{2, 3}, {5, 1}, {3, 0}}, {110, 210, 140});
  add_walls(walls, {{-1, -4}, {7, -4}, {7, -7}, {6, -7}, {6, -5}, {-1, -5}}, {100, 160, 250});
  add_walls(walls, {{6, 7}, {8, 6}, {7, 4}, {5, 5}}, {250, 200, 90});
  return l3d::mesh{walls};
}

/// The part of a convex region in front of the plane, or with `side` −1 the part behind it.
region part_of(const region& whole, const l3d::plane& divider, double side) {
  region part;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    const l3d::point &from = whole[i], &to = whole[(i + 1) % whole.size()];
    const double before = side * divider.signed_distance(from), after = side * divider.signed_distance(to);
    if (before >= 0) part.push_back(from);
    if (before * after < 0) part.push_back(lerp(from, to, before / (before - after)));
  }
  return part;
}

}  // namespace

class bsp : public l3d::pipeline_world {
 public:
  explicit bsp(const l3d::factory_manager& factories)
      : pipeline_world{factories, {.title = "bsp", .width = 800, .height = 500}} {
    world().add(l3d::ambient_light{{0.45, 0.45, 0.5}});
    world().add(l3d::directional_light{.direction = {-0.6, -0.4, -0.7}, .color = {0.6, 0.6, 0.55}});
    world().add(l3d::grid(10), {.diffuse = l3d::color{62, 72, 94}});
    world().add(walls_);
    world().options().hidden_surfaces = l3d::hidden_surfaces::culling_only;
    world().camera().look_at(last_open_place_, {2, 1.7, -2});
    world().camera().set_perspective(60_deg);
    on_key('n', "draw again, slowly", [this] { started_ = time(); });
    on_key('t', "show the cuts", [this] {
      std::optional<l3d::surface_style>& style = world().options().style;
      style = style ? std::nullopt : std::optional{l3d::surface_style::wireframe};
    });
  }

  // [solid]
  void update_event(l3d::seconds /*elapsed*/) override {
    if (walls_->tree().is_solid(world().camera().position())) world().camera().move_to(last_open_place_);
    last_open_place_ = world().camera().position();
  }
  // [/solid]

  void draw_event() override {
    const auto due = static_cast<std::size_t>((time() - started_).count() * 3);
    std::vector<std::size_t> order;
    walls_->tree().from_far_to_near(
        l3d::homogeneous{world().camera().position()}, [](const l3d::box&) { return true; },
        [&](std::size_t partition) {
          walls_->children()[partition]->set_visible(order.size() < due);
          order.push_back(partition);
        });
    draw_world();

    const l3d::overhead_map map{grown(hall, 0.7), l3d::overhead_map::corner_of(picture().bounds(), 0.55)};
    rasterizer_2d().fill_rectangle(map.area(), solid_color);
    draw_leaves(map, 0, {hall.corners()[0], hall.corners()[1], hall.corners()[5], hall.corners()[4]});
    map.draw_viewer(rasterizer_2d(), world().camera(), picture().bounds().aspect(), 8);
    for (std::size_t turn = 0; turn < order.size() && turn < due; ++turn) {
      const l3d::point_2d at = map.place_of(walls_->children()[order[turn]]->bounds().center());
      rasterizer_2d().draw_text({static_cast<int>(at.x), static_cast<int>(at.y)}, std::format("{}", turn + 1),
                                l3d::white, {.anchor = {0.5, 0.5}});
    }
    set_status(std::format("{} partitions, drawn in the order on the map.  n: slowly  ?: keys", order.size()));
    draw_overlay();
  }

 private:
  static constexpr l3d::color solid_color{28, 24, 34};

  void draw_leaves(const l3d::overhead_map& map, int number, const region& space) {
    if (number >= 0) {
      const l3d::bsp_tree::partition& at = walls_->tree().partitions()[number];
      draw_leaves(map, at.front, part_of(space, at.divider, 1));
      draw_leaves(map, at.back, part_of(space, at.divider, -1));
    } else if (number == l3d::bsp_tree::open_leaf) {
      std::vector<l3d::point_2d> corners;
      for (const l3d::point& p : space) corners.push_back(map.place_of(p));
      rasterizer_2d().fill_polygon(corners, l3d::color{64, 84, 120});
      rasterizer_2d().stroke_polygon(corners, l3d::color{130, 160, 210});
    }
  }

  std::shared_ptr<l3d::bsp_group> walls_ = std::make_shared<l3d::bsp_group>(all_walls());
  l3d::point last_open_place_{-2, 1.7, 9};
  l3d::seconds started_{-1000};
};

int main(int argc, char** argv) { return l3d::run<bsp>(argc, argv); }
