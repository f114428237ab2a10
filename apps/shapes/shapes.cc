// Ways to make a mesh: from a formula, by moving a flat figure, and from control points.

#include <l3d/l3d.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

namespace {

// [moved]
l3d::mesh star() {
  std::vector<l3d::point_2d> corners(10);
  for (int i = 0; i < 10; ++i) corners[i] += l3d::around_circle(0.25 + i / 10.0) * (i % 2 ? 0.24 : 0.55);
  return l3d::extrusion(corners, 0.2);
}

l3d::shape vase() {
  const std::vector<l3d::point_2d> controls{{0.2, -0.5}, {0.52, -0.1}, {0.1, 0.25}, {0.14, 0.42}, {0.26, 0.5}};
  std::vector<l3d::point_2d> profile{{0, -0.5}};
  for (int i = 0; i <= 24; ++i) profile.push_back(spline_at(l3d::spline::b_spline, controls, i / 24.0).position);
  return l3d::revolution(profile);
}

l3d::mesh knot() {
  std::vector<l3d::point> path;
  for (int i = 0; i < 120; ++i) {
    const l3d::angle t = 3_deg * i;
    path.push_back(l3d::scaling(0.17) * l3d::point{sin(t) + 2 * sin(2 * t), cos(t) - 2 * cos(2 * t), -sin(3 * t)});
  }
  return l3d::sweep(l3d::regular_polygon({}, 0.07, 12), path, l3d::closure::closed);
}
// [/moved]

l3d::shape saddle() {
  l3d::patch_controls rows;
  for (int i = 0; i < 16; ++i) {
    const int row = i / 4, column = i % 4;
    const double x = column / 3.0 - 0.5, z = 0.5 - row / 3.0;
    rows[row][column] = {x, 1.6 * (x * x - z * z), z};
  }
  return l3d::bezier_patch(rows);
}

// [flag]
/// A new mesh for every frame, with a colour at each vertex.
l3d::mesh flag(l3d::seconds time) {
  l3d::mesh_data cloth = l3d::parametric_surface(24, 12, [time](double u, double v) {
    return l3d::surface_point{{1.1 * u - 0.55, 0.8 * v - 0.4, 0.14 * u * std::sin(9 * u + 2 * v - 5 * time.count())}};
  });
  for (const auto& [u, v] : cloth.texture_coordinates) cloth.colors.push_back(l3d::to_color({1.0, 0.3 + 0.7 * v, u}));
  return l3d::mesh{with_normals(std::move(cloth))};
}
// [/flag]

}  // namespace

class shapes : public l3d::pipeline_world {
 public:
  explicit shapes(const l3d::factory_manager& factories)
      : pipeline_world{factories, {.title = "shapes", .width = 900, .height = 600}} {
    add("cube", l3d::cube(), 0.75);
    add("sphere", l3d::sphere());
    add("cylinder", l3d::cylinder(), 0.8);
    add("cone", l3d::cone(), 0.9);
    add("torus", l3d::torus(), 1.1);
    add("tetrahedron", l3d::tetrahedron(), 1.2);
    add("octahedron", l3d::octahedron(), 1.1);
    add("dodecahedron", l3d::dodecahedron(), 1.1);
    add("icosahedron", l3d::icosahedron(), 1.1);
    add("Bézier patch", saddle(), 0.9);
    add("extrusion", star());
    add("revolution", vase(), 1.1);
    add("sweep", knot());
    flag_ = &add("changing", {});
    flag_->material().diffuse = l3d::white;
    exhibits_.push_back({"immediate", 1, &world().add_transform()});

    world().add(l3d::ambient_light{{0.3, 0.3, 0.35}});
    world().add(l3d::directional_light{.direction = {0.4, -0.55, -0.75}, .color = {0.8, 0.78, 0.72}});
    world().camera().set_perspective(25_deg);
    orbit_from({0, -0.3, 13.5}, {0, -0.3, 0});
    on_key('t', "show the triangles", [this] { triangles_shown_ = !triangles_shown_; });
    on_key('+', "finer", [this] { world().options().tolerance = std::max(world().options().tolerance / 2, 0.125); });
    on_key('-', "coarser", [this] { world().options().tolerance = std::min(world().options().tolerance * 2, 16.0); });
  }

  void update_event(l3d::seconds /*elapsed*/) override {
    const l3d::matrix pose = l3d::rotation_x(22_deg) * l3d::rotation_y(25_deg * (1 + time().count()));
    for (std::size_t i = 0; i < exhibits_.size(); ++i) {
      exhibits_[i].stand->set_transform(l3d::translation(place(i)) * pose * l3d::scaling(exhibits_[i].size));
    }
    flag_->set_shape(flag(time()));
    world().options().style = triangles_shown_ ? l3d::surface_style::hidden_line : l3d::surface_style::solid;
    world().options().shading = triangles_shown_ ? l3d::shading::unlit : l3d::shading::phong;
  }

  void draw_event() override {
    const l3d::draw_statistics drawn = draw_world();
    draw_ribbon(exhibits_.back().stand->transform());
    for (std::size_t i = 0; i < exhibits_.size(); ++i) draw_label(l3d::point{0, -0.8, 0} + place(i), exhibits_[i].name);
    set_status(std::to_string(drawn.triangles) + " triangles, within " + l3d::to_string(world().options().tolerance) +
               " pixels    t: show them    +, -: finer, coarser");
    draw_overlay();
  }

 private:
  struct exhibit {
    const char* name;
    double size;
    l3d::transform_node* stand;
  };

  static l3d::vector place(std::size_t index) {
    const std::size_t row = index / 5, column = index % 5;
    return {1.7 * column - 3.4, 1.75 - 1.75 * row, 0};
  }

  l3d::object_node& add(const char* name, const l3d::shape& form, double size = 1) {
    const l3d::angle hue = 47_deg * exhibits_.size();
    const l3d::rgb paint{0.68 + 0.3 * cos(hue), 0.68 + 0.3 * cos(hue - 120_deg), 0.68 + 0.3 * cos(hue + 120_deg)};
    exhibits_.push_back({name, size, &world().add_transform()});
    return exhibits_.back().stand->add(form,
                                       {.diffuse = paint, .specular = {0.3, 0.3, 0.3}, .cull = l3d::culling::none});
  }

  // [immediate]
  void draw_ribbon(const l3d::matrix& placement) {
    l3d::immediate_3d pen{rasterizer_3d()};
    pen.set_material({.cull = l3d::culling::none});
    pen.model_view().multiply(placement);
    pen.begin(l3d::immediate_mode::triangle_strip);
    for (int i = 0; i <= 90; ++i) {
      const l3d::vector out{cos(10_deg * i), 0, sin(10_deg * i)};
      pen.set_color(l3d::to_color({i / 90.0, 0.8, 1 - i / 120.0}));
      pen.set_normal(out);
      pen.vertex(l3d::point{0, i / 110.0 - 0.5, 0} + out * 0.4);
      pen.vertex(l3d::point{0, i / 110.0 - 0.32, 0} + out * 0.4);
    }
    pen.end();
  }
  // [/immediate]

  std::vector<exhibit> exhibits_;
  l3d::object_node* flag_;
  bool triangles_shown_ = false;
};

int main(int argc, char** argv) { return l3d::run<shapes>(argc, argv); }
