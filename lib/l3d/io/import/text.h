#pragma once

#include <l3d/error.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace l3d::io {

/// A text file's bytes as UTF-8, without the byte-order mark and any padding at the end.
std::string as_text(std::string bytes);

bool has_utf16_mark(std::string_view bytes);
std::string_view without_utf8_mark(std::string_view bytes);

constexpr bool is_space(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
std::string percent_decoded(std::string_view text);
std::string from_base64(std::string text);

/// Removes the first word from `text` and returns it. It is empty if none is left.
inline std::string_view take_word(std::string_view& text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  std::size_t size = 0;
  while (size < text.size() && !is_space(text[size])) ++size;
  return std::exchange(text, text.substr(size)).substr(0, size);
}

/// The value of a word that is wholly a number, in any locale. A comma stands for the decimal point.
std::optional<double> to_number(std::string_view word);

/// The value of each word, or NaN.
std::vector<double> numbers_in(std::string_view text);

/// Puts a file's own words into a message: in quotes, and cut short if they are long.
std::string in_quotes(std::string_view text);

std::string index_out_of_range(std::int64_t index, std::size_t count, const std::string& things = "vertices");

/// `list[number]`, or an error that calls its entries `things`.
template <class List>
auto& entry_at(List& list, std::size_t number, const char* things) {
  if (number >= list.size()) throw error{index_out_of_range(static_cast<std::int64_t>(number), list.size(), things)};
  return list[number];
}

[[noreturn]] void fail_at_line(std::size_t line, const std::string& cause);

/// The number, from 1, of the line that holds `text[offset]`.
std::size_t line_at(std::string_view text, std::size_t offset);

/// Steps through the lines that are not blank, whether they end in LF, CR LF or CR.
class line_reader {
 public:
  explicit line_reader(std::string_view text) : rest_{text} {}

  /// The next line without the space around it, or an empty one at the end of the text.
  std::string_view next();

  std::size_t number() const { return number_; }
  std::string_view rest() const { return rest_; }

  /// Whether the file stops within the latest line.
  bool lacks_line_end() const { return lacks_line_end_; }

  [[noreturn]] void fail(const std::string& cause) const { fail_at_line(number_, cause); }

  /// Takes a word from `line` and gives its value. Fails if it is missing or is not a number.
  double take_number(std::string_view& line) const;

 private:
  std::string_view rest_;
  std::string_view to_line_feed_;  ///< Ends at the next LF, which may be many lines ahead.
  std::size_t number_ = 0;
  bool lacks_line_end_ = false;
};

}  // namespace l3d::io
