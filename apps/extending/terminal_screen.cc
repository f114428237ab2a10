#include <l3d/error.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <format>
#include <string>

#include "terminal.h"

namespace {

void send(const std::string& text) {
  std::fputs(text.c_str(), stdout);
  std::fflush(stdout);
}

// [colors]
constexpr int foreground = 38, background = 48;

std::string set_color(int ground, l3d::color c) { return std::format("\x1b[{};2;{};{};{}m", ground, c.r, c.g, c.b); }

std::string move_cursor(int column, int line) { return std::format("\x1b[{};{}H", line + 1, column + 1); }
// [/colors]

// The mean colour from one pixel up to another, so that a thin line fades rather than vanishes.
l3d::color average(const l3d::image& picture, l3d::pixel from, l3d::pixel to) {
  l3d::rgb sum;
  int count = 0;
  for (int y = from.y; y < std::max(to.y, from.y + 1); ++y) {
    for (int x = from.x; x < std::max(to.x, from.x + 1); ++x, ++count) sum = sum + picture.color_at({x, y});
  }
  return l3d::to_color(sum * (1.0 / count));
}

}  // namespace

raw_terminal::raw_terminal() {
  if (isatty(STDOUT_FILENO) == 0 || tcgetattr(STDIN_FILENO, &original_) != 0) {
    throw l3d::error{"the terminal screen needs a terminal; without one, try --screen offscreen --frames 1"};
  }
  termios raw = original_;
  cfmakeraw(&raw);
  tcsetattr(STDIN_FILENO, TCSAFLUSH, &raw);
  send("\x1b[?1049;1002;1006h\x1b[?25l");  // A second page; report the mouse, in decimal; hide the cursor.
}

raw_terminal::~raw_terminal() {
  send("\x1b[0m\x1b[?25h\x1b[?1006;1002;1049l");
  tcsetattr(STDIN_FILENO, TCSAFLUSH, &original_);
}

l3d::rectangle raw_terminal::bounds() {
  winsize size{};
  ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
  return {0, 0, std::max<int>(size.ws_col, 1), 2 * std::max<int>(size.ws_row, 1)};
}

// [blit]
void terminal_screen::blit_screen() {
  const l3d::image frame = fitted();
  const bool is_fresh = !shown_ || shown_->bounds() != frame.bounds();
  const auto has_changed = [&](l3d::pixel p) { return is_fresh || shown_->color_at(p) != frame.color_at(p); };

  std::string text;
  for (int line = 0; line < frame.height() / 2; ++line) {
    int cursor = -1;
    for (int column = 0; column < frame.width(); ++column) {
      const l3d::pixel upper{column, 2 * line}, lower{column, 2 * line + 1};
      if (!has_changed(upper) && !has_changed(lower)) continue;
      if (cursor != column) text += move_cursor(column, line);
      text += set_color(foreground, frame.color_at(upper)) + set_color(background, frame.color_at(lower)) + "▀";
      cursor = column + 1;
    }
  }
  send(text);
  shown_ = frame;
}
// [/blit]

l3d::image terminal_screen::fitted() const {
  const l3d::rectangle whole = raw_terminal::bounds();
  const l3d::rectangle area = l3d::placement{picture().bounds(), whole}.area();
  const auto source = [&](int x, int y) {
    return l3d::pixel{x * picture().width() / area.width, y * picture().height() / area.height};
  };
  l3d::image frame{whole.width, whole.height};
  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x) {
      frame.true_pixels()[{area.x + x, area.y + y}] = average(picture(), source(x, y), source(x + 1, y + 1)).packed();
    }
  }
  return frame;
}
