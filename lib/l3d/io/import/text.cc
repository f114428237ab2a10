#include <iconv.h>
#include <l3d/io/import/text.h>
#include <resolv.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <memory>

namespace l3d::io {
namespace {

std::string from_utf16(std::string bytes) {
  const std::unique_ptr<void, decltype(&iconv_close)> converter{iconv_open("UTF-8", "UTF-16"), iconv_close};
  std::string text(bytes.size() * 2, '\0');
  char *in = bytes.data(), *out = text.data();
  std::size_t in_left = bytes.size(), out_left = text.size();
  iconv(converter.get(), &in, &in_left, &out, &out_left);
  if (in_left > 1) throw error{"its UTF-16 text is corrupt"};
  text.resize(text.size() - out_left);
  return text;
}

/// Takes a word from the front of `text` if it is wholly a number.
bool take_plain_number(std::string_view& text, double& value) {
  const char* const last = text.data() + text.size();

  // Most numbers of a mesh are indices, which are read several times as fast as fractions.
  std::uint32_t whole = 0;
  if (const auto as_whole = std::from_chars(text.begin(), last, whole);
      as_whole.ec == std::errc{} && (as_whole.ptr == last || is_space(*as_whole.ptr))) {
    value = whole;
    text = {as_whole.ptr, last};
    return true;
  }
  const auto [end, failure] = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), last, value);
  if (failure == std::errc::invalid_argument || (end != last && !is_space(*end))) return false;
  if (failure == std::errc::result_out_of_range) value = std::string_view{text.data() + 1, end}.contains('-') ? 0 : NAN;
  text = {end, last};
  return true;
}

}  // namespace

bool has_utf16_mark(std::string_view bytes) { return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff"); }

std::string_view without_utf8_mark(std::string_view bytes) {
  return bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

std::string as_text(std::string bytes) {
  if (has_utf16_mark(bytes)) bytes = from_utf16(std::move(bytes));
  bytes.erase(0, bytes.size() - without_utf8_mark(bytes).size());
  constexpr std::string_view padding_or_space{"\0\x1a \t\r\n", 6}, padding = padding_or_space.substr(0, 2);
  const std::size_t end = bytes.find_first_of(padding, bytes.find_last_not_of(padding_or_space) + 1);
  bytes.resize(std::min(end, bytes.size()));
  return bytes;
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower{text};
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lower;
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char byte = text[i];
    if (byte == '%' && i + 2 < text.size()) {
      const char* const end = text.data() + i + 3;
      unsigned char value = 0;
      if (std::from_chars(end - 2, end, value, 16).ptr == end) {
        byte = value;
        i += 2;
      }
    }
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

std::string from_base64(std::string text) {
  constexpr std::size_t letters_per_group = 4;
  std::erase_if(text, is_space);
  text.append(-text.size() % letters_per_group, '=');
  std::string bytes(text.size(), '\0');
  const int size = b64_pton(text.c_str(), reinterpret_cast<unsigned char*>(bytes.data()), bytes.size());
  if (size < 0) throw error{"its base64 data is corrupt"};
  bytes.resize(size);
  return bytes;
}

std::vector<double> numbers_in(std::string_view text) {
  std::vector<double> numbers;
  while (!(text = trimmed(text)).empty()) {
    double& value = numbers.emplace_back();
    if (!take_plain_number(text, value)) value = to_number(take_word(text)).value_or(NAN);
  }
  return numbers;
}

std::optional<double> to_number(std::string_view word) {
  if (double value = 0; take_plain_number(word, value)) return word.empty() ? std::optional{value} : std::nullopt;
  if (!word.contains(',')) return std::nullopt;
  std::string with_point{word};
  std::ranges::replace(with_point, ',', '.');
  return to_number(with_point);
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 200;
  std::string shown{text.substr(0, longest)};
  std::ranges::replace(shown, '\0', '?');
  return "'" + shown + (text.size() > longest ? "...'" : "'");
}

std::string index_out_of_range(std::int64_t index, std::size_t count, const std::string& things) {
  return "the index " + std::to_string(index) + " is out of range; there are " + std::to_string(count) + " " + things;
}

void fail_at_line(std::size_t line, const std::string& cause) {
  throw error{"line " + std::to_string(line) + ": " + cause};
}

std::size_t line_at(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  return 1 + std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
}

std::string_view line_reader::next() {
  while (!rest_.empty()) {
    // Seeking one letter is much quicker than seeking either of two.
    if (to_line_feed_.data() == nullptr || to_line_feed_.end() < rest_.begin())
      to_line_feed_ = rest_.substr(0, rest_.find('\n'));
    const std::string_view ahead{rest_.begin(), to_line_feed_.end()}, whole = ahead.substr(0, ahead.find('\r'));
    const std::string_view line = trimmed(whole);
    rest_.remove_prefix(whole.size());
    lacks_line_end_ = rest_.empty();
    if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
    ++number_;
    if (!line.empty()) return line;
  }
  return {};
}

double line_reader::take_number(std::string_view& line) const {
  line = trimmed(line);
  if (double plain = 0; take_plain_number(line, plain)) return plain;

  const std::string_view word = take_word(line);
  if (word.empty()) fail(lacks_line_end_ ? "a number is missing; the file is cut off" : "a number is missing");
  const std::optional<double> value = to_number(word);
  if (!value) fail(in_quotes(word) + " is not a number");
  return *value;
}

}  // namespace l3d::io
