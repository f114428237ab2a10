// A dot that leaves a trail. h, j, k and l or the arrows steer it, space stops it, and q quits.

#include <l3d/l3d.h>

#include <algorithm>

// [pipeline]
// Step 2: subclass the pipeline.
class drawdot : public l3d::pipeline {
 public:
  explicit drawdot(const l3d::factory_manager& factories)
      : pipeline{factories, {.title = "drawdot", .width = 320, .height = 200}} {
    rasterizer_2d().draw_point(dot_, color_);  // The first frame may already have moved it.
  }

  void key_event(const l3d::key& key) override {
    if (key.character == U'h' || key.code == l3d::key_code::left) step_ = {-1, 0};
    if (key.character == U'j' || key.code == l3d::key_code::down) step_ = {0, 1};
    if (key.character == U'k' || key.code == l3d::key_code::up) step_ = {0, -1};
    if (key.character == U'l' || key.code == l3d::key_code::right) step_ = {1, 0};
    if (key.character == U' ') step_ = {0, 0};
    if (key.character == U'q') quit();
  }

  void update_event(l3d::seconds /*elapsed*/) override {
    dot_.x = std::clamp(dot_.x + step_.x, 0, width() - 1);
    dot_.y = std::clamp(dot_.y + step_.y, 0, height() - 1);
  }

  void draw_event() override { rasterizer_2d().draw_point(dot_, color_); }

 private:
  l3d::pixel dot_, step_;
  l3d::native_color color_ = screen().info().ext_to_native({0, 255, 128});
};
// [/pipeline]

// [five-steps]
int main(int argc, char** argv) try {
  const l3d::factory_manager factories = l3d::choose_factories(argc, argv);  // Step 1: choose the factories.
  const auto dispatcher = factories.create_dispatcher();                     // Step 3: create a dispatcher.
  drawdot pipeline{factories};                                               // Step 4: create the pipeline.
  dispatcher->start(pipeline);                                               // Step 5: start the dispatcher.
  return 0;
} catch (...) {
  return l3d::report_exception(argv[0]);
}
// [/five-steps]
