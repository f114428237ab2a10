#pragma once

#include <l3d/platform/dispatcher.h>
#include <l3d/standard.h>

#include <optional>
#include <vector>

namespace l3d {

/// Paces frames by the clock and sleeps between them. A kind of display needs only `wait_for_events`.
class real_time_dispatcher : public dispatcher {
 protected:
  using dispatcher::dispatcher;

  /// Sleeps until there are events or `timeout` has passed; with none, there is no limit. It may return early.
  virtual std::vector<event> wait_for_events(screen& shown, std::optional<seconds> timeout) = 0;

  /// Sleeps in that way until a file descriptor can be read or is closed, and says whether it came to that.
  static bool wait_for_input(int descriptor, std::optional<seconds> timeout);

 private:
  seconds wait_for_frame(event_source& source, bool forced) final;
  void deliver_events(event_source& source, std::optional<seconds> timeout);
};

}  // namespace l3d
