#pragma once

#include <l3d/error.h>
#include <l3d/standard.h>

#include <filesystem>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace l3d {

/// The command line was wrong.
class usage_error : public error {
 public:
  using error::error;
};

/// The command line asked for a text, as `--help` does. `what()` is that text, and the program has no more to do.
class text_request : public error {
 public:
  using error::error;
};

struct picture_size {
  int width, height;
};

/// A program's flags, taken as `--flag value` or `--flag=value`. Each is bound to a variable, which must last until
/// `parse` and keeps its value if the flag is not given; if the flag is given twice, the last one counts.
///
/// `names` is "--fov" or "-o,--output". A name with no dash, such as "file", is an argument given by position.
class command_line {
 public:
  command_line();
  command_line(const command_line&) = delete;
  command_line& operator=(const command_line&) = delete;
  ~command_line();

  /// The first lines of `--help`.
  void describe(const std::string& description);

  /// A flag with no value.
  void add(const std::string& names, bool& is_given, const std::string& help);

  void add(const std::string& names, std::string& text, const std::string& help);
  void add(const std::string& names, std::filesystem::path& file, const std::string& help);
  void add(const std::string& names, std::optional<picture_size>& size, const std::string& help);
  void add(const std::string& names, std::string& choice, const std::vector<std::string>& choices,
           const std::string& help);

  /// A flag that may be given many times, or any number of arguments by position.
  void add(const std::string& names, std::vector<std::string>& texts, const std::string& help);

  /// Numbers must be finite, and from `least` to `most`.
  void add(const std::string& names, int& number, const std::string& help, int least = -any_int, int most = any_int);
  void add(const std::string& names, std::optional<int>& number, const std::string& help, int least = -any_int,
           int most = any_int);
  void add(const std::string& names, double& number, const std::string& help, double least = -any_double,
           double most = any_double);
  void add(const std::string& names, std::optional<double>& number, const std::string& help, double least = -any_double,
           double most = any_double);

  /// A value of any other form, such as "X,Y,Z". To refuse it, `read` throws an `error` that says why.
  void add(const std::string& names, const std::string& form, std::function<void(const std::string&)> read,
           const std::string& help);

  /// Makes it an error to leave out a flag or argument that was added.
  void require(const std::string& name);

  /// Throws a `usage_error`, or a `text_request` for `--help` and `--version`.
  void parse(int argc, const char* const* argv);

 private:
  static constexpr int any_int = std::numeric_limits<int>::max();
  static constexpr double any_double = std::numeric_limits<double>::max();

  struct parser;
  std::unique_ptr<parser> parser_;
};

/// The finite numbers in a text such as "1,2.5,-3". Throws unless there are exactly `count`.
std::vector<double> parse_numbers(const std::string& text, std::size_t count);

}  // namespace l3d
