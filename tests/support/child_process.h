#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/scratch_folder.h"

namespace l3d::testing {

/// A program that runs beside the test, and is ended with it at the latest. No shell is involved.
class child_process {
 public:
  explicit child_process(const std::vector<std::string>& command);
  child_process(const child_process&) = delete;
  child_process& operator=(const child_process&) = delete;
  ~child_process();

  pid_t id() const { return id_; }
  bool is_running();
  void send_signal(int signal);

  /// The exit status, or 128 + the signal that ended it. Throws if it does not end within the limit of `eventually`.
  int wait();

  /// What it has written so far to standard output and to standard error.
  std::string output() const;
  std::string errors() const;

 private:
  scratch_folder folder_;
  pid_t id_;
  std::optional<int> status_;
};

/// Runs a program to its end and returns its output. Throws if it fails.
std::string output_of(const std::vector<std::string>& command);

/// The path of one of the project's programs, from the same build as the test.
std::string program(const std::string& name);

/// Asks again and again until the answer is yes. It gives up only after far longer than anything should take.
bool eventually(const std::function<bool()>& condition);

}  // namespace l3d::testing
