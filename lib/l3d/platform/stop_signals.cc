#include <l3d/platform/stop_signals.h>
#include <sys/eventfd.h>

#include <atomic>
#include <csignal>
#include <string>

namespace l3d {
namespace {

// Signals belong to the whole process, and a handler can reach nothing but what is static.
std::atomic<int>& noted_signal() {
  static constinit std::atomic<int> number = 0;
  return number;
}

void note_signal(int number) {
  noted_signal() = number;
  eventfd_write(stop_signals::descriptor(), 1);
}

}  // namespace

interrupted::interrupted(int signal) : error{"stopped by signal " + std::to_string(signal)}, signal_{signal} {}

stop_signals::stop_signals() {
  descriptor();  // It must be made before a handler needs it.
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    sigaction(number, nullptr, &action);
    if (action.sa_handler != SIG_DFL) continue;
    taken_over_.push_back(number);
    action.sa_handler = note_signal;
    // Only a person means more by sending it twice: timeout(1) always sends SIGTERM twice.
    action.sa_flags = number == SIGINT ? SA_RESTART | SA_RESETHAND : SA_RESTART;
    sigaction(number, &action, nullptr);
  }
}

stop_signals::~stop_signals() {
  if (taken_over_.empty()) return;
  for (const int number : taken_over_) std::signal(number, SIG_DFL);
  noted_signal() = 0;
  eventfd_t count = 0;
  eventfd_read(descriptor(), &count);
}

void stop_signals::check() {
  if (const int number = noted_signal(); number != 0) throw interrupted{number};
}

int stop_signals::descriptor() {
  static const int wake_up = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  return wake_up;
}

}  // namespace l3d
