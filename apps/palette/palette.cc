// Indexed colour: rings that flow although no pixel changes, and four colours under light and behind fog.
// Space pauses, r reverses, and q quits.

#include <l3d/l3d.h>

#include <array>
#include <cmath>

class palette : public l3d::pipeline {
 public:
  // [reserve]
  explicit palette(const l3d::factory_manager& factories)
      : pipeline{factories, {.title = "palette", .width = 320, .height = 240, .color = l3d::color_mode::indexed}} {
    if (l3d::screen_info_indexed* const indexed = picture().indexed_info()) {
      first_entry_ = indexed->reserve_entries(rainbow_length);
      for (int place = 0; place < rainbow_length; ++place) indexed->set_entry(first_entry_ + place, rainbow(place));
    }
    screen().info().set_fog_color({190, 200, 215});
    redraw_on_demand();
    set_timer(l3d::seconds{1.0 / 30});
  }
  // [/reserve]

  void key_event(const l3d::key& key) override {
    if (key.character == U' ') is_paused_ = !is_paused_;
    if (key.character == U'r') direction_ = -direction_;
    if (key.character == U'q') quit();
  }

  // [cycle]
  void timer_event() override {
    if (is_paused_) return;
    if (l3d::screen_info_indexed* const indexed = picture().indexed_info()) {
      indexed->cycle_entries(first_entry_, rainbow_length, direction_);
      screen().refresh_palette();
    } else {
      // With --color true there is no palette, and the same effect costs a new picture.
      shift_ = (shift_ + direction_) % rainbow_length;
      request_redraw();
    }
  }
  // [/cycle]

  void draw_event() override {
    const int third = height() / 3;
    draw_rings(height() - 2 * third);
    draw_shades(height() - 2 * third, third);
  }

 private:
  static constexpr int rainbow_length = 64;

  static l3d::color rainbow(int place) {
    const l3d::angle phase = 360_deg * place / rainbow_length;
    const auto wave = [phase](l3d::angle lag) { return 0.5 + 0.5 * l3d::cos(phase - lag); };
    return l3d::to_color({wave(0_deg), wave(120_deg), wave(240_deg)});
  }

  void draw_rings(int rows) {
    std::array<l3d::native_color, rainbow_length> rings;
    for (int place = 0; place < rainbow_length; ++place) {
      rings[place] = picture().mode() == l3d::color_mode::indexed
                         ? l3d::native_color(first_entry_ + place)
                         : screen().info().ext_to_native(rainbow(place - shift_));
    }
    for (int y = 0; y < rows; ++y) {
      for (int x = 0; x < width(); ++x) {
        const auto distance = static_cast<int>(std::hypot(x - width() / 2, y - rows / 2));
        rasterizer_2d().draw_point({x, y}, rings[distance % rainbow_length]);
      }
    }
  }

  // [shades]
  void draw_shades(int top, int rows) {
    constexpr std::array<l3d::color, 4> paints{{{230, 60, 40}, {250, 200, 40}, {40, 170, 80}, {50, 100, 230}}};
    constexpr int steps = 16;
    l3d::screen_info& info = screen().info();
    for (int row = 0; row < 4; ++row) {
      const l3d::native_color paint = info.ext_to_native(paints[row]);
      for (int step = 0; step < steps; ++step) {
        const int amount = step * 255 / (steps - 1);
        l3d::rectangle patch{step * width() / steps, top + row * rows / 4, width() / steps - 1, rows / 4 - 1};
        rasterizer_2d().fill_rectangle(patch, info.light_native(paint, 255 - amount));
        patch.y += rows;
        rasterizer_2d().fill_rectangle(patch, info.fog_native(paint, amount));
      }
    }
  }
  // [/shades]

  int first_entry_ = 0;
  int direction_ = 1, shift_ = 0;
  bool is_paused_ = false;
};

int main(int argc, char** argv) { return l3d::run<palette>(argc, argv); }
