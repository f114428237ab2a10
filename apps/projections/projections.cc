// One house in four views. The last one looks from outside at the camera that the first one looks through.

#include <l3d/l3d.h>

#include <algorithm>
#include <array>
#include <cmath>

class projections : public l3d::pipeline_world {
 public:
  explicit projections(const l3d::factory_manager& factories)
      : pipeline_world{factories, {.title = "projections", .width = 900, .height = 600}} {
    build_house();
    choose(0);
    on_key('n', "next projection", [this] { choose(chosen_ + 1); });
    on_key('p', "previous projection", [this] { choose(chosen_ + lenses.size() - 1); });
    set_status("n, p: next and previous projection    drag: move the camera    ?: keys");
  }

  void draw_event() override {
    const int w = width() / 2, h = height() / 2;
    const l3d::camera& subject = world().camera();
    l3d::camera front, top, outside;
    front.look_at(target + l3d::vector{0, 0, 9}, target);
    front.set_orthographic(4.5);
    top.look_at(target + l3d::vector{0, 9, 0}, target);
    top.set_orthographic(4.5);
    outside.look_at({18, 8, -7}, {0, 0, 0.5});

    rasterizer_3d().clear({18, 21, 30});
    // [views]
    draw_view({0, h, w, h}, front);
    draw_view({w, h, w, h}, top);
    draw_view({0, 0, w, h}, subject);
    draw_view({w, 0, w, h}, outside);
    const l3d::mesh volume = l3d::edges_between(subject.volume(1.0 * std::max(w, 1) / std::max(h, 1)));
    rasterizer_3d().draw(volume, {}, {.diffuse = l3d::yellow, .line_width = 1.5});
    // [/views]
    rasterizer_3d().draw(l3d::sphere(), subject.to_world() * l3d::scaling(0.4), {.emission = l3d::yellow});
    if (w > 0 && h > 0) draw_vanishing_lines({0, 0, w, h});

    rasterizer_2d().draw_line({w, 0}, {w, height()}, l3d::gray);
    rasterizer_2d().draw_line({0, h}, {width(), h}, l3d::gray);
    rasterizer_2d().draw_text({10, 6}, lenses[chosen_].name, l3d::yellow);
    rasterizer_2d().draw_text({w + 10, 6}, "that camera's volume", l3d::white);
    rasterizer_2d().draw_text({10, h + 6}, "front", l3d::white);
    rasterizer_2d().draw_text({w + 10, h + 6}, "top", l3d::white);
    draw_overlay();
  }

 private:
  static constexpr l3d::point target{0, 1.1, 0}, eye{3.5, 3.5, 5};

  struct lens {
    const char* name;
    void (*set)(l3d::camera&);
  };
  // [lenses]
  static constexpr std::array<lens, 8> lenses{{
      {"three-point perspective", [](l3d::camera& c) { c.set_point_perspective(3, eye, target); }},
      {"two-point perspective", [](l3d::camera& c) { c.set_point_perspective(2, eye, target); }},
      {"one-point perspective", [](l3d::camera& c) { c.set_point_perspective(1, {3, 2.5, 6}, target); }},
      {"off-centre frustum", [](l3d::camera& c) { c.set_frustum(-0.7, 1.7, -0.65, 0.95, 2, 10); }},
      {"orthographic", [](l3d::camera& c) { c.set_orthographic(4.5); }},
      {"isometric", [](l3d::camera& c) { c.set_isometric(target, 6, 4.5); }},
      {"cavalier", [](l3d::camera& c) { c.set_cavalier(4.5, 6); }},
      {"cabinet", [](l3d::camera& c) { c.set_cabinet(4.5, 6); }},
  }};
  // [/lenses]

  void choose(std::size_t index) {
    chosen_ = index % lenses.size();
    orbit_from(target + l3d::vector{0, 0, 6}, target);
    world().camera().set_depth_range(2, 10);
    lenses[chosen_].set(world().camera());
  }

  void draw_view(const l3d::rectangle& area, const l3d::camera& viewer) {
    rasterizer_3d().set_viewport(area);
    world().draw(rasterizer_3d(), viewer);
  }

  /// Carries the house's edges on toward the points where they meet.
  void draw_vanishing_lines(const l3d::rectangle& area) {
    const l3d::camera& viewer = world().camera();
    l3d::mesh_data lines{.kind = l3d::primitive::lines};
    for (const l3d::vector& axis : {l3d::vector{1, 0, 0}, l3d::vector{0, 1, 0}, l3d::vector{0, 0, 1}}) {
      if (!viewer.vanishing_point(axis, area)) continue;
      const l3d::vector away = axis * std::copysign(1000, dot(axis, viewer.forward()));
      for (const l3d::point& corner : l3d::box{{-1, 0, -1}, {1, 1.6, 1}}.corners()) {
        if (dot(corner - target, away) > 0) lines.positions.insert(lines.positions.end(), {corner, corner + away});
      }
    }
    l3d::camera far_sighted = viewer;
    far_sighted.set_depth_range(viewer.near(), 2000);
    rasterizer_3d().set_viewport(area);
    far_sighted.apply_to(rasterizer_3d());
    rasterizer_3d().draw(l3d::mesh{lines}, {}, {.diffuse = l3d::cyan, .opacity = 0.4, .depth_test = false});
  }

  void build_house() {
    const auto add_block = [this](const l3d::vector& center, const l3d::vector& size, l3d::color paint) {
      world().add_transform(l3d::translation(center) * l3d::scaling(size)).add(l3d::cube(), {.diffuse = paint});
    };
    add_block({0, -0.05, 0}, {3.2, 0.1, 3.2}, {96, 150, 90});
    add_block({0, 0.8, 0}, {2, 1.6, 2}, {245, 230, 200});
    add_block({-0.4, 0.5, 1}, {0.5, 1, 0.06}, {130, 80, 50});
    add_block({0.45, 0.9, 1}, {0.5, 0.5, 0.06}, {90, 160, 230});
    add_block({1, 0.9, 0}, {0.06, 0.5, 0.9}, {90, 160, 230});
    add_block({0.55, 2.2, -0.4}, {0.3, 0.9, 0.3}, {150, 140, 135});
    world()
        .add_transform(l3d::translation({0, 2.15, 0}) * l3d::rotation_y(45_deg) * l3d::scaling({3.2, 1.1, 3.2}))
        .add(l3d::cone(4), {.diffuse = l3d::color{215, 90, 65}, .shading = l3d::shading::flat});
    world().add(l3d::ambient_light{{0.45, 0.45, 0.5}});
    world().add(l3d::directional_light{.direction = {-0.3, -0.7, -0.65}, .color = {0.7, 0.68, 0.6}});
  }

  std::size_t chosen_ = 0;
};

int main(int argc, char** argv) { return l3d::run<projections>(argc, argv); }
