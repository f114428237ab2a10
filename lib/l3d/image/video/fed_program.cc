#include <fcntl.h>
#include <l3d/error.h>
#include <l3d/files.h>
#include <l3d/image/video/fed_program.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <format>
#include <ranges>
#include <string_view>
#include <system_error>
#include <utility>

namespace l3d {
namespace {

std::string system_message(int number) { return std::generic_category().message(number); }

int wait_for(pid_t process) {
  int status = 0;
  while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

}  // namespace

std::optional<std::filesystem::path> find_program(const std::string& name) {
  const char* folders = std::getenv("PATH");
  for (const auto folder : std::string_view{folders ? folders : "/usr/bin"} | std::views::split(':')) {
    const std::filesystem::path candidate = std::filesystem::path{std::string_view{folder}} / name;
    if (access(candidate.c_str(), X_OK) == 0 && !is_directory(candidate)) return absolute(candidate);
  }
  return std::nullopt;
}

fed_program::descriptor::descriptor(int opened) : number{opened} {
  if (opened < 0) throw error{system_message(errno)};
}

fed_program::descriptor::~descriptor() { close(number); }

std::string fed_program::descriptor::contents() const { return read_file(std::format("/proc/self/fd/{}", number)); }

fed_program::fed_program(std::vector<std::string> words)
    : name_{std::filesystem::path{words.front()}.filename()},
      output_{memfd_create("output", MFD_CLOEXEC)},
      complaints_{memfd_create("complaints", MFD_CLOEXEC)} {
  // A socket, because writing to a pipe whose reader has died would end this process with SIGPIPE.
  std::array<int, 2> ends{-1, -1};
  socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
  input_.emplace(ends[0]);
  const descriptor its_end{ends[1]};

  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, its_end.number, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&streams, output_.number, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&streams, complaints_.number, STDERR_FILENO);
  // In a session of its own it misses a Ctrl+C that is meant for us, and we can still finish the work.
  posix_spawnattr_t apart;
  posix_spawnattr_init(&apart);
  posix_spawnattr_setflags(&apart, POSIX_SPAWN_SETSID);
  const int failure = posix_spawn(&process_, arguments.front(), &streams, &apart, arguments.data(), environ);
  posix_spawnattr_destroy(&apart);
  posix_spawn_file_actions_destroy(&streams);
  if (failure != 0) throw error{std::format("cannot start {}: {}", name_, system_message(failure))};
}

fed_program::~fed_program() {
  if (process_ == 0) return;
  kill(process_, SIGKILL);
  wait_for(process_);
}

void fed_program::feed(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = input_ ? send(input_->number, bytes.data(), bytes.size(), MSG_NOSIGNAL) : -1;
    if (sent < 0 && (!input_ || errno != EINTR)) {
      finish();
      throw error{name_ + " stopped before its input had ended"};
    }
    bytes = bytes.subspan(std::max<ssize_t>(sent, 0));
  }
}

std::string fed_program::finish() {
  if (process_ == 0) throw error{name_ + " has stopped"};
  input_.reset();
  const int status = wait_for(std::exchange(process_, 0));
  if (status == 0) return output_.contents();

  const std::string said = complaints_.contents();
  if (!said.empty()) throw error{std::format("{} says: {}", name_, said.substr(0, said.find('\n')))};
  throw error{WIFSIGNALED(status) ? std::format("{} was ended by signal {}", name_, WTERMSIG(status))
                                  : std::format("{} failed with status {}", name_, WEXITSTATUS(status))};
}

}  // namespace l3d
