// What is under the mouse: point at a piece to see the triangle, and drag it across the table.

#include <l3d/l3d.h>

#include <format>
#include <map>
#include <optional>
#include <string>

class picking : public l3d::pipeline_world {
 public:
  explicit picking(const l3d::factory_manager& factories)
      : pipeline_world{factories, {.title = "picking", .width = 800, .height = 500}} {
    world().add(l3d::grid(6), {.diffuse = l3d::color{52, 60, 78}});
    add_piece("ball", l3d::sphere(12), {0, 1, 0}, {100, 160, 250}, 2);
    add_piece("box", l3d::cube(), {-2.6, 0.7, 0.4}, {240, 110, 90}, 1.4);
    add_piece("cone", l3d::cone(12), {2.5, 0.9, -0.6}, {110, 210, 140}, 1.8);
    add_piece("ring", l3d::torus(0.3, 14), {1.6, 0.3, 2}, {250, 200, 90}, 2);
    add_piece("gem", l3d::icosahedron(), {-1, 0.6, 2.3}, {200, 130, 240}, 1.4);
    orbit_from({0.5, 4.5, 7.2}, {0, 0.6, 0});
  }

  // [drag]
  void mouse_press_event(const l3d::mouse& pointer) override {
    const std::optional<l3d::hit> found = pick(pointer.position);
    if (!found || pointer.button != l3d::mouse_button::left) return;
    held_ = pieces_.at(&found->object());
    grip_ = found->position;
    steering().enabled = false;
  }

  void mouse_move_event(const l3d::mouse& pointer) override {
    pointer_ = pointer.position;
    if (held_ == nullptr) return;
    const l3d::plane level{grip_, l3d::vector{0, 1, 0}};
    if (const auto reached = world().camera().unproject(pointer.position.center(), level, picture().bounds())) {
      held_->apply(l3d::translation(*reached - grip_));
      grip_ = *reached;
    }
  }

  void mouse_release_event(const l3d::mouse& /*pointer*/) override {
    held_ = nullptr;
    steering().enabled = true;
  }
  // [/drag]

  void draw_event() override {
    draw_world();
    set_status("Point at a piece, and drag it. Drag elsewhere to go round.");
    if (const std::optional<l3d::hit> found =
            pick(pointer_.value_or(l3d::pixel{width() * 53 / 100, height() * 41 / 100}))) {
      highlight(*found);
      set_status(std::format("{}, triangle {}, at {:.2f}", found->object().name(), found->triangle, found->position));
    }
    draw_overlay();
  }

 private:
  void add_piece(const char* name, const l3d::mesh& form, const l3d::vector& place, l3d::color paint, double size) {
    l3d::transform_node& handle = world().add_transform(l3d::translation(place) * l3d::scaling(size));
    l3d::object_node& piece = handle.add(form, {.diffuse = paint, .shading = l3d::shading::flat});
    piece.set_name(name);
    pieces_[&piece] = &handle;
  }

  void highlight(const l3d::hit& found) {
    const l3d::mesh_data& whole = found.mesh.data();
    l3d::mesh_data triangle;
    for (std::size_t k = 0; k < 3; ++k)
      triangle.positions.push_back(whole.positions[whole.indices[3 * found.triangle + k]]);
    rasterizer_3d().draw(l3d::mesh{triangle}, composite(found.path),
                         {.shading = l3d::shading::unlit, .depth_test = false});
    rasterizer_3d().clear_depth();
    rasterizer_3d().draw(l3d::arrow(found.position, found.position + found.normal), {}, {.emission = l3d::orange});
  }

  std::map<const l3d::object_node*, l3d::transform_node*> pieces_;
  l3d::transform_node* held_ = nullptr;
  l3d::point grip_;
  std::optional<l3d::pixel> pointer_;
};

int main(int argc, char** argv) { return l3d::run<picking>(argc, argv); }
