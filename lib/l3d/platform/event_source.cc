#include <l3d/error.h>
#include <l3d/platform/event_source.h>

#include <algorithm>

namespace l3d {

bool event_source::is_down(key_code code) const { return std::ranges::count(held_keys_, code, &key::code) != 0; }

bool event_source::is_down(mouse_button button) const { return std::ranges::count(held_buttons_, button) != 0; }

void event_source::set_timer(std::optional<seconds> interval) {
  if (interval && !(interval->count() > 0)) throw error{"a timer's interval must be positive"};
  timer_interval_ = interval;
  since_timer_ = {};
}

void event_source::deliver(const event& happened) {
  const bool hovering = std::holds_alternative<mouse_move>(happened) && held_buttons_.empty();
  if (!hovering) request_redraw();
  std::visit([this](const auto& particular) { handle(particular); }, happened);
}

void event_source::run_frame(seconds elapsed) {
  redraw_requested_ = false;
  update_event(elapsed);
  draw_event();
  screen().blit_screen();
}

std::optional<seconds> event_source::time_to_timer() const {
  if (!timer_interval_) return std::nullopt;
  return *timer_interval_ - since_timer_;
}

void event_source::advance_timer(seconds passed) {
  if (!timer_interval_) return;
  constexpr seconds rounding{1e-9};  // Sixty sixtieths must make a second.
  since_timer_ += passed;
  if (since_timer_ + rounding < *timer_interval_) return;
  since_timer_ -= *timer_interval_;
  if (since_timer_ >= *timer_interval_) since_timer_ = {};  // Calls that were missed are not made up for.
  timer_event();
}

void event_source::handle(const key_press& press) {
  if (press.key.code != key_code::none && !is_down(press.key.code)) held_keys_.push_back(press.key);
  key_event(press.key);
}

void event_source::handle(const key_release& release) {
  std::erase_if(held_keys_, [&](const key& held) { return held.code == release.key.code; });
  key_release_event(release.key);
}

void event_source::handle(const mouse_press& press) {
  if (!is_down(press.mouse.button)) held_buttons_.push_back(press.mouse.button);
  mouse_press_event(press.mouse);
}

void event_source::handle(const mouse_release& release) {
  std::erase(held_buttons_, release.mouse.button);
  mouse_release_event(release.mouse);
}

void event_source::handle(const size_change& size) {
  const image& picture = screen().picture();
  if (size.width == picture.width() && size.height == picture.height()) return;
  screen().resize_picture(size.width, size.height);
  resize_event(size.width, size.height);
}

// A key that went down in another window is held, but was not typed here, so it gets no key_event.
void event_source::handle(const keyboard_state& keyboard) {
  for (const key& held : std::vector{held_keys_}) {
    if (std::ranges::count(keyboard.held, held.code) == 0) handle(key_release{{held.character, held.code}});
  }
  for (const key_code code : keyboard.held) {
    if (code != key_code::none && !is_down(code)) held_keys_.push_back({.code = code});
  }
}

}  // namespace l3d
