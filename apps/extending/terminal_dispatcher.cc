#include <l3d/error.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <filesystem>
#include <string>
#include <utility>

#include "terminal.h"

namespace {

// A terminal reports no releases, so a key counts as held until its repeats have stopped for this long.
constexpr l3d::seconds hold_time{0.1};

// Takes one key or report off the front of the input: an escape sequence, or a character in UTF-8.
std::string_view take_token(std::string_view& input) {
  const auto* end = input.begin() + 1;
  if (input.starts_with("\x1b[")) {
    const auto* const letter = std::find_if(input.begin() + 2, input.end(), [](char c) { return c >= '@'; });
    end = std::min(letter, input.end() - 1) + 1;
  } else {
    end = std::find_if(end, input.end(), [](char c) { return (c & 0xc0) != 0x80; });
  }
  const std::string_view token{input.begin(), end};
  input.remove_prefix(token.size());
  return token;
}

// Nothing for the keys that we do not know.
std::optional<l3d::key> key_of(std::string_view token) {
  if (token == "\x1b[A") return l3d::key_for(U'↑');
  if (token == "\x1b[B") return l3d::key_for(U'↓');
  if (token == "\x1b[C") return l3d::key_for(U'→');
  if (token == "\x1b[D") return l3d::key_for(U'←');
  if (token == "\r") return l3d::key_for(U'\n');
  if (token == "\x7f") return l3d::key_for(U'\b');
  if (token.starts_with("\x1b[")) return std::nullopt;
  try {
    return l3d::key_for(std::filesystem::path{token}.u32string().front());
  } catch (const std::filesystem::filesystem_error&) {
    return std::nullopt;  // It was not UTF-8.
  }
}

}  // namespace

// [wait]
std::vector<l3d::event> terminal_dispatcher::wait_for_events(l3d::screen& shown, std::optional<l3d::seconds> timeout) {
  auto& terminal = dynamic_cast<terminal_screen&>(shown);
  std::vector<l3d::event> events;

  if (const l3d::rectangle bounds = raw_terminal::bounds(); std::exchange(bounds_, bounds) != bounds) {
    if (terminal.is_resizable()) return {l3d::size_change{bounds.width, bounds.height}};
    terminal.blit_screen();
  }
  if (wait_for_input(STDIN_FILENO, std::min(timeout.value_or(hold_time), hold_time))) {
    read_input(terminal.place(), events);
  }
  if (held_ && std::chrono::steady_clock::now() - pressed_at_ > hold_time) {
    events.emplace_back(l3d::key_release{*std::exchange(held_, std::nullopt)});
  }
  return events;
}
// [/wait]

void terminal_dispatcher::read_input(const l3d::placement& place, std::vector<l3d::event>& events) {
  std::array<char, 4096> bytes{};
  const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
  if (count <= 0) throw l3d::error{"the terminal was closed"};

  for (std::string_view input(bytes.data(), count); !input.empty();) {
    constexpr std::string_view control_c = "\x03";
    const std::string_view token = take_token(input);
    if (token == control_c) {
      events.emplace_back(l3d::close_request{});
    } else if (token.starts_with("\x1b[<")) {
      events.push_back(mouse_event(token, place));
    } else if (const std::optional<l3d::key> pressed = key_of(token)) {
      press(*pressed, events);
    }
  }
}

void terminal_dispatcher::press(l3d::key pressed, std::vector<l3d::event>& events) {
  const std::optional<l3d::key> before = std::exchange(held_, pressed);
  pressed.repeat = before == pressed;
  if (before && !pressed.repeat) events.emplace_back(l3d::key_release{*before});
  events.emplace_back(l3d::key_press{pressed});
  pressed_at_ = std::chrono::steady_clock::now();
}

// A report is "ESC [ < what ; column ; line", and then M, or m for a release.
l3d::event terminal_dispatcher::mouse_event(std::string_view report, const l3d::placement& place) {
  constexpr int button_bits = 3, is_move = 32, is_wheel = 64;
  int what = 0, column = 1, line = 1;
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): four digits cannot overflow.
  std::sscanf(std::string{report}.c_str(), "\x1b[<%3d;%4d;%4d", &what, &column, &line);

  l3d::mouse mouse{.position = place.to_picture({column - 1, 2 * (line - 1)})};
  const l3d::pixel before = std::exchange(pointer_, mouse.position);
  if ((what & is_wheel) != 0) {
    mouse.wheel = (what & 1) == 0 ? 1 : -1;
    return l3d::wheel_turn{mouse};
  }
  if ((what & is_move) != 0) {
    mouse.movement = mouse.position.center() - before.center();
    return l3d::mouse_move{mouse};
  }
  using enum l3d::mouse_button;
  mouse.button = std::array{left, middle, right, none}[what & button_bits];
  return report.back() == 'm' ? l3d::event{l3d::mouse_release{mouse}} : l3d::event{l3d::mouse_press{mouse}};
}
