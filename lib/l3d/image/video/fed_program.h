#pragma once

#include <sys/types.h>

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace l3d {

/// The first executable file of that name on the PATH.
std::optional<std::filesystem::path> find_program(const std::string& name);

/// Another program, started with no shell, that reads what we write. It is killed if it has not been finished.
/// `feed` and `finish` throw its first complaint if it fails.
class fed_program {
 public:
  /// The first word is the program's path.
  explicit fed_program(std::vector<std::string> words);
  fed_program(const fed_program&) = delete;
  fed_program& operator=(const fed_program&) = delete;
  ~fed_program();

  void feed(std::span<const std::byte> bytes);

  /// Ends its input, waits for it, and returns its standard output. That is a file in memory, in which it may seek.
  std::string finish();

 private:
  class descriptor {
   public:
    explicit descriptor(int opened);  ///< Throws the system's error if it is negative.
    descriptor(const descriptor&) = delete;
    descriptor& operator=(const descriptor&) = delete;
    ~descriptor();

    std::string contents() const;

    const int number;
  };

  std::string name_;
  descriptor output_, complaints_;
  std::optional<descriptor> input_;
  pid_t process_ = 0;
};

}  // namespace l3d
