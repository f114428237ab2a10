#include <fcntl.h>
#include <l3d/error.h>
#include <l3d/io/import/formats.h>
#include <l3d/io/import/isolation.h>
#include <l3d/io/import/transfer.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstring>
#include <fstream>
#include <system_error>

namespace l3d::io {
namespace {

[[noreturn]] void throw_system_error(const char* action) {
  throw std::system_error{errno, std::generic_category(), action};
}

/// Counts from what the process already has, which under a sanitizer is terabytes.
void limit_memory(std::uint64_t bytes) {
  std::uint64_t pages = 0;
  std::ifstream{"/proc/self/statm"} >> pages;
  const std::uint64_t present = pages * getpagesize();
  rlimit limit{};
  getrlimit(RLIMIT_AS, &limit);
  if (limit.rlim_cur > present && bytes < limit.rlim_cur - present) limit.rlim_cur = present + bytes;
  setrlimit(RLIMIT_AS, &limit);
}

/// A large import spends a third of its time in page faults. The child is short-lived, so it can keep what it frees.
void keep_freed_memory() {
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
}

/// Ends the process by SIGPROF once it has used its processor time, so a busy machine does not fail a good file.
class time_allowance {
 public:
  void extend(seconds more) {
    allowed_ += more;
    const double used = static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
    const double left = std::clamp(allowed_.count() - used, 1e-3, 1e7);
    const itimerval timer{.it_value = {static_cast<time_t>(left), static_cast<suseconds_t>(std::fmod(left, 1) * 1e6)}};
    setitimer(ITIMER_PROF, &timer, nullptr);

    // A process that waits for ever, as on a lock that another thread held at the fork, uses no processor time.
    alarm(static_cast<unsigned>(60 + 30 * left));
  }

 private:
  seconds allowed_{};
};

/// Leaves behind what the parent would do about signals, and keeps an importer's last words off its terminal.
void detach_from_parent() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (int number = 1; number < SIGRTMIN; ++number) std::signal(number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);

  const rlimit no_core_file{};
  setrlimit(RLIMIT_CORE, &no_core_file);
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
}

[[noreturn]] void be_the_child(const std::filesystem::path& file, const load_options& options,
                               std::FILE* out) noexcept {
  detach_from_parent();
  limit_memory(options.memory_limit);
  keep_freed_memory();
  time_allowance time;
  time.extend(options.time_limit);
  const auto add_time = [&](std::size_t bytes) { time.extend(options.time_per_megabyte * bytes / 1e6); };
  try {
    send_model(out, import_model(file, add_time));
  } catch (const std::exception& failure) {
    std::fseek(out, 0, SEEK_SET);
    send_failure(out, about(file, failure.what()));
  }
  _exit(std::fflush(out));
}

void wait_for(pid_t child) {
  // If the program reaps its own children this finds none, and only the result says how it went.
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  if (status == 0) return;

  const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : SIGABRT;
  if (signal == SIGPROF || signal == SIGALRM) throw error{"the importer ran out of time; the file may be corrupt"};
  if (signal == SIGKILL) throw error{"the importer was killed, most likely for lack of memory"};
  throw error{std::string{"the importer crashed ("} + sigdescr_np(signal) +
              "); the file may be corrupt, or need more memory than is allowed"};
}

}  // namespace

model import_in_child(const std::filesystem::path& file, const load_options& options) try {
  const auto close = [](std::FILE* stream) { std::fclose(stream); };
  const std::unique_ptr<std::FILE, decltype(close)> result{fdopen(memfd_create("l3d-import", MFD_CLOEXEC), "w+")};
  if (!result) throw_system_error("cannot make room for the importer's result");

  const pid_t child = fork();
  if (child < 0) throw_system_error("cannot start the importer");
  if (child == 0) be_the_child(file, options, result.get());
  wait_for(child);
  std::fseek(result.get(), 0, SEEK_SET);
  return receive_model(result.get());
} catch (const std::exception& failure) {
  throw error{about(file, failure.what())};
}

}  // namespace l3d::io
