#include "tests/support/child_process.h"

#include <fcntl.h>
#include <l3d/files.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <stdexcept>
#include <thread>

namespace l3d::testing {

child_process::child_process(const std::vector<std::string>& command) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const std::string& argument : command) arguments.push_back(const_cast<char*>(argument.c_str()));
  arguments.push_back(nullptr);
  const auto create = [this](const char* name) {
    return open((folder_ / name).c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
  };
  const int output = create("output"), errors = create("errors");

  id_ = fork();
  if (id_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);  // Even a test that crashes leaves nothing running.
    dup2(output, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    execvp(arguments[0], arguments.data());
    _exit(127);
  }
  close(output);
  close(errors);
  if (id_ < 0) throw std::runtime_error{"cannot start " + command[0]};
}

child_process::~child_process() {
  send_signal(SIGTERM);
  if (eventually([this] { return !is_running(); })) return;
  send_signal(SIGKILL);
  waitpid(id_, nullptr, 0);
}

bool child_process::is_running() {
  int status = 0;
  if (!status_ && waitpid(id_, &status, WNOHANG) == id_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return !status_;
}

void child_process::send_signal(int signal) {
  if (is_running()) kill(id_, signal);
}

int child_process::wait() {
  if (!eventually([this] { return !is_running(); })) throw std::runtime_error{"a program did not end: " + errors()};
  return *status_;
}

std::string child_process::output() const { return read_file(folder_ / "output"); }

std::string child_process::errors() const { return read_file(folder_ / "errors"); }

std::string output_of(const std::vector<std::string>& command) {
  child_process child{command};
  if (const int status = child.wait(); status != 0) {
    std::string line;
    for (const std::string& word : command) line += word + " ";
    throw std::runtime_error{line + "ended with status " + std::to_string(status) + ": " + child.errors()};
  }
  return child.output();
}

std::string program(const std::string& name) {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / "bin" / name;
}

bool eventually(const std::function<bool()>& condition) {
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + 30s;
  for (auto pause = 1ms; !condition(); pause = std::min(pause + 1ms, 50ms)) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(pause);
  }
  return true;
}

}  // namespace l3d::testing
