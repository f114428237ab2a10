#include <fcntl.h>
#include <l3d/io/import/formats.h>
#include <l3d/io/import/isolation.h>
#include <l3d/io/import/transfer.h>
#include <malloc.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <fstream>

namespace l3d::io {
namespace {

/// Counts from what the process already has, which under a sanitizer is terabytes.
void limit_memory(std::uint64_t bytes) {
  std::uint64_t pages = 0;
  std::ifstream{"/proc/self/statm"} >> pages;
  const std::uint64_t present = pages * getpagesize();
  rlimit limit{};
  getrlimit(RLIMIT_AS, &limit);
  if (limit.rlim_cur > present && bytes < limit.rlim_cur - present) limit.rlim_cur = present + bytes;
  setrlimit(RLIMIT_AS, &limit);

  // A large import spends a third of its time in page faults. The child is short-lived, so it can keep what it frees.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
}

/// Ends the process by SIGPROF once it has used that much processor time, so a busy machine does not fail a good file.
void limit_time(seconds allowed) {
  const double left = std::clamp(allowed.count() - static_cast<double>(std::clock()) / CLOCKS_PER_SEC, 1e-3, 1e7);
  const itimerval timer{.it_value = {static_cast<time_t>(left), static_cast<suseconds_t>(std::fmod(left, 1) * 1e6)}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

/// A process that waits for ever, as on a lock that another thread held at the fork, uses no processor time. So this
/// counts the seconds in which it is awake and gets nowhere. A suspension, however long, is only one of them.
void watch_for_standstill(int /*signal*/) {
  constexpr int most_idle_seconds = 300;
  static volatile std::sig_atomic_t idle_seconds = 0, used_before = 0;
  const auto used = static_cast<std::sig_atomic_t>(std::clock() / CLOCKS_PER_SEC);
  idle_seconds = used == used_before ? idle_seconds + 1 : 0;
  used_before = used;
  if (idle_seconds > most_idle_seconds) std::raise(SIGPROF);
  alarm(1);
}

/// Leaves the parent's handlers behind. What the parent ignores, as `nohup` does SIGHUP, stays ignored.
void detach_from_parent() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (int number = 1; number < SIGRTMIN; ++number) {
    struct sigaction before{};
    sigaction(number, nullptr, &before);
    if (before.sa_handler != SIG_IGN || number == SIGPROF) std::signal(number, SIG_DFL);
  }
  sigset_t no_signals;
  sigemptyset(&no_signals);
  sigprocmask(SIG_SETMASK, &no_signals, nullptr);
  const rlimit no_core_file{};
  setrlimit(RLIMIT_CORE, &no_core_file);
}

[[noreturn]] void be_the_child(const std::filesystem::path& file, const load_options& options, int out) noexcept {
  detach_from_parent();
  std::FILE* const stream = fdopen(out, "w");
  limit_memory(options.memory_limit);
  seconds allowed = options.time_limit;
  limit_time(allowed);
  std::signal(SIGALRM, watch_for_standstill);
  alarm(1);
  model_data data =
      read_model(file, [&](std::size_t bytes) { limit_time(allowed += options.time_per_megabyte * bytes / 1e6); });
  alarm(0);
  try {
    transfer<std::fwrite>(stream, data);
  } catch (const std::exception&) {
    _exit(EXIT_FAILURE);  // The parent has stopped listening.
  }
  _exit(std::fflush(stream));
}

/// Waits for the child, and says what ended it if a signal did.
std::string cause_of_death(pid_t child) {
  int status = 0;
  rusage usage{};
  while (wait4(child, &status, 0, &usage) < 0 && errno == EINTR) continue;
  const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  if (signal == 0 || signal == SIGPIPE) return "";
  if (signal == SIGPROF) return "the importer ran out of time; the file may be corrupt";

  rlimit time{};
  getrlimit(RLIMIT_CPU, &time);
  const rlim_t most_seconds_used = usage.ru_utime.tv_sec + usage.ru_stime.tv_sec + 2;
  if (signal == SIGXCPU || (signal == SIGKILL && most_seconds_used >= time.rlim_max)) {
    return "there is not enough processor time to read it under this process's ulimit";
  }
  if (signal == SIGKILL) return "the importer was killed, most likely for lack of memory";
  const std::string name = sigdescr_np(signal) != nullptr ? sigdescr_np(signal) : "a signal";
  if (!std::ranges::contains(std::array{SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL}, signal)) {
    return "the importer was stopped from outside (" + name + ")";
  }
  return "the importer crashed (" + name + "); the file may be corrupt, or need more memory than is allowed";
}

}  // namespace

model_data read_in_child(const std::filesystem::path& file, const load_options& options) {
  const auto cannot_start = [] { return std::system_error{errno, std::generic_category(), "cannot start a process"}; };
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw cannot_start();
  const auto [in, out] = ends;
  fcntl(in, F_SETPIPE_SZ, 1 << 20);

  const pid_t child = fork();
  if (child == 0) {
    close(in);
    be_the_child(file, options, out);
  }
  close(out);

  // The program's own signal handlers may interrupt a read, which the C library would take for an error.
  const auto read_on = [](void* from, char* bytes, std::size_t size) -> ssize_t {
    return TEMP_FAILURE_RETRY(::read(*static_cast<int*>(from), bytes, size));
  };
  std::FILE* const stream = fopencookie(ends.data(), "r", {.read = read_on});
  model_data data;
  try {
    if (child < 0 || stream == nullptr) throw cannot_start();
    transfer<std::fread>(stream, data);
  } catch (const std::exception&) {
    data = {.failure = current_failure()};
  }
  if (stream != nullptr) std::fclose(stream);
  close(in);
  if (const std::string cause = child > 0 ? cause_of_death(child) : ""; !cause.empty()) data.failure = cause;
  return data;
}

}  // namespace l3d::io
