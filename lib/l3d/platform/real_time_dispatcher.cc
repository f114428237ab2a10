#include <l3d/platform/real_time_dispatcher.h>
#include <l3d/platform/stop_signals.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <utility>

namespace l3d {
namespace {

seconds steady_now() { return std::chrono::steady_clock::now().time_since_epoch(); }

}  // namespace

bool real_time_dispatcher::wait_for_input(int descriptor, std::optional<seconds> timeout) {
  // Rounded up, so that a sleep never ends just short of its time.
  const auto limit = std::chrono::ceil<std::chrono::microseconds>(
      std::clamp<seconds>(timeout.value_or(seconds{}), seconds{}, std::chrono::days{1}));
  const timespec span{.tv_sec = limit.count() / 1'000'000, .tv_nsec = limit.count() % 1'000'000 * 1000};
  std::array inputs{pollfd{.fd = descriptor, .events = POLLIN},
                    pollfd{.fd = stop_signals::descriptor(), .events = POLLIN}};
  return ppoll(inputs.data(), inputs.size(), timeout ? &span : nullptr, nullptr) > 0 && inputs[0].revents != 0;
}

seconds real_time_dispatcher::wait_for_frame(event_source& source, bool forced) {
  event_source::pacing& pace = source.pacing_;
  const auto wanted = [&] { return forced || source.wants_frame(); };
  do {
    stop_signals::check();
    if (wanted()) {
      deliver_events(source, std::max(pace.next_frame - steady_now(), seconds{}));
    } else {
      pace.last_frame.reset();
      deliver_events(source, std::nullopt);
    }
  } while (!source.has_quit() && (!wanted() || steady_now() < pace.next_frame));

  // Frames keep to a grid of times, so that late wake-ups do not add up. A frame that misses it starts a new one.
  const seconds start = steady_now();
  const seconds period{settings().fps > 0 ? 1.0 / settings().fps : 0};
  pace.next_frame = (start < pace.next_frame + period ? pace.next_frame : start) + period;
  return start - std::exchange(pace.last_frame, start).value_or(start - period);
}

void real_time_dispatcher::deliver_events(event_source& source, std::optional<seconds> timeout) {
  if (const auto timer = source.time_to_timer()) timeout = std::min(timeout.value_or(*timer), *timer);
  for (const event& happened : wait_for_events(source.screen(), timeout)) {
    if (!source.has_quit()) source.deliver(happened);
  }
  const seconds now = steady_now();
  source.advance_timer(now - std::exchange(source.pacing_.last_delivery, now).value_or(now));
}

}  // namespace l3d
