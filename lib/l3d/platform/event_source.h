#pragma once

#include <l3d/platform/events.h>
#include <l3d/platform/screen.h>
#include <l3d/seconds.h>

#include <optional>
#include <vector>

namespace l3d {

/// The callbacks of an app, which a dispatcher calls. A frame is: all waiting events, `update_event`, `draw_event`, and
/// the blit.
class event_source {
 public:
  event_source() = default;
  event_source(const event_source&) = delete;
  event_source& operator=(const event_source&) = delete;
  virtual ~event_source() = default;

  virtual l3d::screen& screen() = 0;

  virtual void update_event(seconds /*elapsed*/) {}
  virtual void draw_event() {}

  /// Presses only, repeats among them.
  virtual void key_event(const key& /*pressed*/) {}
  virtual void key_release_event(const key& /*released*/) {}
  virtual void mouse_press_event(const mouse& /*pointer*/) {}
  virtual void mouse_release_event(const mouse& /*pointer*/) {}
  virtual void mouse_move_event(const mouse& /*pointer*/) {}
  virtual void wheel_event(const mouse& /*pointer*/) {}

  /// The picture already has the new size, and has kept its top left.
  virtual void resize_event(int /*width*/, int /*height*/) {}
  virtual void close_event() { quit(); }

  /// See `set_timer`.
  virtual void timer_event() {}

  bool is_down(key_code code) const;
  bool is_down(mouse_button button) const;

  /// Ends the dispatcher's loop. A frame that has begun its update is finished first.
  void quit() { has_quit_ = true; }
  bool has_quit() const { return has_quit_; }

  /// On demand, the app sleeps until `request_redraw` or some input. Moving the pointer with no button down does not
  /// count, and time spent asleep is not part of `elapsed`.
  void redraw_on_demand(bool on_demand = true) { on_demand_ = on_demand; }
  void request_redraw() { redraw_requested_ = true; }

  /// Calls `timer_event` this often, even while the app sleeps; nothing stops it. Throws unless it is positive.
  void set_timer(std::optional<seconds> interval);

  // The rest is for dispatchers. A base class for apps can extend the first two, and leave the callbacks to the app.

  /// Notes what is held down, and calls the event's callback.
  virtual void deliver(const event& happened);

  /// Updates, draws and blits.
  virtual void run_frame(seconds elapsed);

  bool wants_frame() const { return !on_demand_ || redraw_requested_; }
  std::optional<seconds> time_to_timer() const;
  void advance_timer(seconds passed);

 private:
  friend class real_time_dispatcher;

  /// Each app keeps its own, so that one dispatcher can run several by turns. Times are those of the steady clock.
  struct pacing {
    std::optional<seconds> last_frame, last_delivery;
    seconds next_frame{};
  };

  void handle(const key_press& press);
  void handle(const key_release& release);
  void handle(const mouse_press& press);
  void handle(const mouse_release& release);
  void handle(const mouse_move& move) { mouse_move_event(move.mouse); }
  void handle(const wheel_turn& turn) { wheel_event(turn.mouse); }
  void handle(const size_change& size);
  void handle(const keyboard_state& keyboard);
  void handle(const close_request& /*request*/) { close_event(); }

  std::vector<key> held_keys_;
  std::vector<mouse_button> held_buttons_;
  std::optional<seconds> timer_interval_;
  seconds since_timer_{};
  pacing pacing_;
  bool has_quit_ = false;
  bool on_demand_ = false;
  bool redraw_requested_ = true;
};

}  // namespace l3d
