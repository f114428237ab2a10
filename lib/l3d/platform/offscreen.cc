#include <l3d/platform/offscreen.h>

namespace l3d {

void batch_dispatcher::post(event happened) { posted_.push_back(std::move(happened)); }

seconds batch_dispatcher::wait_for_frame(event_source& source, bool forced) {
  const seconds period{1.0 / (settings().fps > 0 ? settings().fps : 60)};
  for (const event& happened : std::exchange(posted_, {})) {
    if (!source.has_quit()) source.deliver(happened);
  }
  source.advance_timer(period);
  if (!forced && !source.wants_frame()) source.quit();  // No input will ever come to wake it.
  return period;
}

}  // namespace l3d
