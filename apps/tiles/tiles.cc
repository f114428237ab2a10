// One tile of the fast rasterizer, magnified. Drag the triangle's corners to see which blocks it has to test.

#include <l3d/l3d.h>

#include <algorithm>
#include <array>
#include <string>

class tiles : public l3d::pipeline {
 public:
  explicit tiles(const l3d::factory_manager& factories)
      : pipeline{factories, {.title = "tiles", .width = side * zoom, .height = side * zoom + 28}} {
    painter_.set_projection(l3d::orthographic(0, side, side, 0, -1, 1));
    redraw_on_demand();
  }

  void key_event(const l3d::key& key) override {
    if (key.character == U's') painter_.set_samples(painter_.samples() == 1 ? 4 : 1);
    if (key.character == U'q') quit();
  }

  void mouse_press_event(const l3d::mouse& pointer) override {
    const auto away = [&](const l3d::point_2d& corner) { return distance(corner, in_tile(pointer)); };
    held_ = std::ranges::min_element(corners_, {}, away) - corners_.begin();
    mouse_move_event(pointer);
  }

  void mouse_move_event(const l3d::mouse& pointer) override {
    if (is_down(l3d::mouse_button::left)) corners_[held_] = in_tile(pointer);
  }

  void draw_event() override {
    l3d::mesh_data triangle;
    for (const l3d::point_2d& corner : corners_) triangle.positions.emplace_back(corner.x, corner.y, 0);
    painter_.clear(l3d::transparent);
    painter_.draw(l3d::mesh{triangle}, {},
                  {.diffuse = l3d::orange, .shading = l3d::shading::unlit, .cull = l3d::culling::none});

    rasterizer_2d().clear({20, 24, 34});
    int tested = 0;
    for (int y = 0; y < side; y += block) {
      for (int x = 0; x < side; x += block) {
        const bool worth_testing = may_touch({x, y});
        tested += worth_testing ? 1 : 0;
        rasterizer_2d().fill_rectangle({x * zoom, y * zoom, block * zoom - 1, block * zoom - 1},
                                       worth_testing ? l3d::color{60, 100, 170} : l3d::color{38, 44, 60});
      }
    }
    rasterizer_2d().draw_scaled_image(tile_, {0, 0, side * zoom, side * zoom},
                                      {.opacity = 200, .filter = l3d::texture_filter::nearest});
    for (const l3d::point_2d& corner : corners_)
      rasterizer_2d().fill_disc({corner.x * zoom, corner.y * zoom}, 5, l3d::white);
    rasterizer_2d().draw_text({8, side * zoom + 5}, std::to_string(tested) + " of 256 blocks are tested", l3d::white);
  }

 private:
  static constexpr int side = 64, block = 4, zoom = 6;

  static l3d::point_2d in_tile(const l3d::mouse& pointer) {
    return {pointer.position.center().x / zoom, pointer.position.center().y / zoom};
  }

  // [may-touch]
  /// A block is passed over if it is outside the triangle's box, or wholly outside one of its edges.
  bool may_touch(l3d::pixel top_left) const {
    const l3d::point_2d first = top_left.center(), last = first + l3d::vector_2d{block - 1, block - 1};
    const auto [left, right] = std::minmax({corners_[0].x, corners_[1].x, corners_[2].x});
    const auto [top, bottom] = std::minmax({corners_[0].y, corners_[1].y, corners_[2].y});
    if (last.x < left || first.x > right || last.y < top || first.y > bottom) return false;

    const double inward = cross(corners_[1] - corners_[0], corners_[2] - corners_[0]) < 0 ? -1 : 1;
    for (std::size_t i = 0; i < 3; ++i) {
      const l3d::vector_2d edge = (corners_[(i + 1) % 3] - corners_[i]) * inward;
      const l3d::point_2d farthest_in{edge.y < 0 ? last.x : first.x, edge.x > 0 ? last.y : first.y};
      if (cross(edge, farthest_in - corners_[i]) < 0) return false;
    }
    return true;
  }
  // [/may-touch]

  l3d::image tile_{side, side};
  l3d::rasterizer_3d painter_{tile_};
  std::array<l3d::point_2d, 3> corners_{{{6, 10}, {58, 22}, {22, 58}}};
  std::size_t held_ = 0;
};

int main(int argc, char** argv) { return l3d::run<tiles>(argc, argv); }
